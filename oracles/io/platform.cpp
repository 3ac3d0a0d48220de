#include "oracles/io/platform.hpp"

#include <sys/stat.h>

#include <bit>
#include <cstdint>
#include <cstdlib>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <shellapi.h>
#else
#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif
#endif

namespace animaudit::platform {

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

#ifdef _WIN32

std::filesystem::path native_path(std::string_view path) { return std::u8string(path.begin(), path.end()); }

std::string portable_path(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::vector<std::string> start_process(int, char**) {
  SetConsoleOutputCP(CP_UTF8);
  _setmode(_fileno(stdout), _O_BINARY);
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    DWORD mode = 0;
    if (GetConsoleMode(GetStdHandle(stream), &mode))
      SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) {
    const std::u8string text = std::filesystem::path(wide[i]).u8string();
    arguments.emplace_back(text.begin(), text.end());
  }
  LocalFree(wide);
  return arguments;
}

std::FILE* open_file(std::string_view path, const char* mode) {
  return _wfopen(native_path(path).c_str(), std::filesystem::path(mode).c_str());
}

bool seek(std::FILE* file, std::uint64_t position) {
  return _fseeki64(file, static_cast<__int64>(position), SEEK_SET) == 0;
}
bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
bool is_terminal(std::FILE* stream) { return _isatty(_fileno(stream)) != 0; }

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

std::optional<std::chrono::system_clock::time_point> changed_at(std::string_view path) {
  // Windows counts ticks of 100 ns from the year 1601.
  using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
  constexpr std::chrono::seconds before_1970{11'644'473'600};
  WIN32_FILE_ATTRIBUTE_DATA facts{};
  if (!GetFileAttributesExW(native_path(path).c_str(), GetFileExInfoStandard, &facts)) return std::nullopt;
  const Ticks written{std::bit_cast<std::int64_t>(facts.ftLastWriteTime)};
  return std::chrono::system_clock::time_point(written - before_1970);
}

bool is_root() { return false; }

#else

std::filesystem::path native_path(std::string_view path) { return path; }
std::string portable_path(const std::filesystem::path& path) { return path.string(); }

std::vector<std::string> start_process(int argc, char** argv) {
  // A closed pipe or a file-size limit then fails the write, so that reports and the exit status survive it.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return {argv + (argc > 0 ? 1 : 0), argv + argc};
}

std::FILE* open_file(std::string_view path, const char* mode) { return std::fopen(std::string(path).c_str(), mode); }
bool seek(std::FILE* file, std::uint64_t position) { return fseeko(file, static_cast<off_t>(position), SEEK_SET) == 0; }
bool sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }
bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::shared_ptr<void> lock_folder(std::string_view folder) {
  DIR* const opened = opendir(std::string(folder).c_str());
  if (opened == nullptr) return nullptr;
  std::shared_ptr<void> lock(opened, closedir);
  return flock(dirfd(opened), LOCK_EX) == 0 ? lock : nullptr;
}

std::optional<std::chrono::system_clock::time_point> changed_at(std::string_view path) {
  namespace time = std::chrono;
  struct stat status{};
  if (stat(std::string(path).c_str(), &status) != 0) return std::nullopt;
  return time::system_clock::from_time_t(status.st_ctim.tv_sec) +
         time::duration_cast<time::system_clock::duration>(time::nanoseconds(status.st_ctim.tv_nsec));
}

bool is_root() { return geteuid() == 0; }

#endif

void* map_large_pages([[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
#else
  return nullptr;
#endif
}

void unmap_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  munmap(memory, bytes);
#endif
}

}  // namespace animaudit::platform
