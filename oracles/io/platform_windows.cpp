// Windows.
#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <shellapi.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "oracles/io/platform.hpp"

namespace animaudit::platform {
namespace {

// A path that begins with one of these may be longer than 260 characters.
constexpr std::wstring_view long_start = LR"(\\?\)";
constexpr std::wstring_view long_share_start = LR"(\\?\UNC\)";
constexpr std::wstring_view share_start = LR"(\\)";
constexpr std::wstring_view device_start = LR"(\\.\)";

std::wstring widened(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string narrowed(std::wstring_view wide) {
  constexpr std::size_t most_bytes_a_unit = 3;
  std::string text(wide.size() * most_bytes_a_unit, '\0');
  text.resize(
      static_cast<std::size_t>(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                                   static_cast<int>(text.size()), nullptr, nullptr)));
  return text;
}

/// In its short form, with forward slashes and a capital for the drive.
std::string plain_path(std::wstring path) {
  std::replace(path.begin(), path.end(), L'/', L'\\');
  if (path.starts_with(long_share_start)) path.replace(0, long_share_start.size(), share_start);
  if (path.starts_with(long_start)) path.erase(0, long_start.size());
  std::replace(path.begin(), path.end(), L'\\', L'/');
  if (path.size() > 1 && path[1] == L':') CharUpperBuffW(path.data(), 1);
  return narrowed(path);
}

}  // namespace

std::filesystem::path native_path(std::string_view path) {
  const std::wstring given = widened(path);
  std::wstring whole(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
  whole.resize(GetFullPathNameW(given.c_str(), static_cast<DWORD>(whole.size()), whole.data(), nullptr));
  if (whole.empty() || whole.starts_with(long_start) || whole.starts_with(device_start)) return whole;
  return whole.starts_with(share_start) ? whole.replace(0, share_start.size(), long_share_start)
                                        : whole.insert(0, long_start);
}

std::string portable_path(const std::filesystem::path& path) { return plain_path(path.native()); }
std::string typed_path(std::string_view path) { return plain_path(widened(path)); }

std::optional<std::string> environment(const char* name) {
  const wchar_t* value = _wgetenv(widened(name).c_str());
  if (value == nullptr) return std::nullopt;
  return narrowed(value);
}

std::vector<std::string> start_process(int, char**) {
  // The console belongs to the shell, so it gets its code page back.
  static const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(code_page); });
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    DWORD mode = 0;
    if (GetConsoleMode(GetStdHandle(stream), &mode))
      SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(narrowed(wide[i]));
  LocalFree(wide);
  return arguments;
}

std::FILE* open_file(std::string_view path, const char* mode) {
  // With N, a child process does not inherit the file, and so cannot keep it from being replaced.
  return _wfopen(native_path(path).c_str(), (widened(mode) + L'N').c_str());
}

bool seek(std::FILE* file, std::uint64_t position) {
  return _fseeki64(file, static_cast<std::int64_t>(position), SEEK_SET) == 0;
}
bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

bool is_terminal(std::FILE* stream) {
  // _isatty would also say so of NUL, and of an old console that shows escapes as text.
  DWORD mode = 0;
  return GetConsoleMode(std::bit_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) &&
         (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::shared_ptr<void> lock_folder(std::string_view folder) {
  constexpr DWORD pause_ms = 20;
  const std::filesystem::path file = native_path(folder) / ".animaudit.lock";
  for (;; Sleep(pause_ms)) {
    const HANDLE handle =
        CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    if (handle != INVALID_HANDLE_VALUE) return {handle, CloseHandle};
    if (GetLastError() != ERROR_SHARING_VIOLATION) return nullptr;
  }
}

io::Stamp stamp_of(std::string_view path) {
  // Windows counts ticks of 100 ns from the year 1601.
  constexpr std::int64_t tick = 100;
  constexpr std::int64_t ticks_before_1970 = 11'644'473'600 * (io::Stamp::second / tick);
  constexpr std::int64_t most_ticks = std::numeric_limits<std::int64_t>::max() / tick;
  WIN32_FILE_ATTRIBUTE_DATA facts{};
  if (!GetFileAttributesExW(native_path(path).c_str(), GetFileExInfoStandard, &facts)) return {};
  const std::int64_t ticks = std::bit_cast<std::int64_t>(facts.ftLastWriteTime) - ticks_before_1970;
  return {std::clamp(ticks, -most_ticks, most_ticks) * tick,
          std::uint64_t{facts.nFileSizeHigh} << 32U | facts.nFileSizeLow};
}

bool is_root() { return false; }

void* map_large_pages(std::size_t) { return nullptr; }
void unmap_pages(void*, std::size_t) {}

}  // namespace animaudit::platform

#endif
