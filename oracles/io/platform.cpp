#include "oracles/io/platform.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdlib>

#ifdef _WIN32
#define NOMINMAX
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <shellapi.h>
#else
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#ifdef __APPLE__
#define st_ctim st_ctimespec
extern char** environ;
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
std::optional<std::string> program_path() {
  wchar_t* path = nullptr;
  return _get_wpgmptr(&path) == 0 ? std::optional(portable_path(path)) : std::nullopt;
}

std::optional<std::chrono::system_clock::time_point> changed_at(std::string_view path) {
  std::error_code code;
  const auto time = std::filesystem::last_write_time(native_path(path), code);
  return code ? std::nullopt : std::optional(std::chrono::clock_cast<std::chrono::system_clock>(time));
}

std::optional<int> run_program(std::vector<std::string> command, std::vector<std::string> settings, std::FILE* out,
                               std::FILE* err) {
  std::wstring line;
  for (const std::string& word : command) line += L'"' + native_path(word).wstring() + L"\" ";
  std::wstring variables;
  for (const std::string& setting : settings) variables += native_path(setting).wstring() + L'\0';
  wchar_t* inherited = GetEnvironmentStringsW();
  for (const wchar_t* at = inherited; *at != 0; at += wcslen(at) + 1) variables.append(at, wcslen(at) + 1);
  FreeEnvironmentStringsW(inherited);
  STARTUPINFOW start{.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
  start.hStdOutput = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(out)));
  start.hStdError = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(err)));
  PROCESS_INFORMATION child{};
  if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT, variables.data(),
                      nullptr, &start, &child))
    return std::nullopt;
  DWORD status = 1;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  CloseHandle(child.hProcess);
  CloseHandle(child.hThread);
  return static_cast<int>(status);
}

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
std::optional<std::string> program_path() {
  std::error_code code;
  const std::filesystem::path path = std::filesystem::canonical("/proc/self/exe", code);
  return code ? std::nullopt : std::optional(path.string());
}

std::optional<std::chrono::system_clock::time_point> changed_at(std::string_view path) {
  namespace time = std::chrono;
  struct stat status{};
  if (stat(std::string(path).c_str(), &status) != 0) return std::nullopt;
  return time::system_clock::from_time_t(status.st_ctim.tv_sec) +
         time::duration_cast<time::system_clock::duration>(time::nanoseconds(status.st_ctim.tv_nsec));
}

std::optional<int> run_program(std::vector<std::string> command, std::vector<std::string> settings, std::FILE* out,
                               std::FILE* err) {
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string_view setting = *inherited;
    const std::string_view name = setting.substr(0, setting.find('=') + 1);
    if (std::none_of(settings.begin(), settings.end(), [&](const std::string& own) { return own.starts_with(name); }))
      settings.emplace_back(setting);
  }
  const auto pointers = [](std::vector<std::string>& words) {
    std::vector<char*> list(words.size() + 1);
    std::transform(words.begin(), words.end(), list.begin(), [](std::string& word) { return word.data(); });
    return list;
  };
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&streams, fileno(out), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, fileno(err), STDERR_FILENO);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, command.front().c_str(), &streams, nullptr, pointers(command).data(),
                                   pointers(settings).data());
  posix_spawn_file_actions_destroy(&streams);
  if (failure != 0) return std::nullopt;
  int status = 0;
  while (waitpid(child, &status, 0) < 0)
    if (errno != EINTR) return std::nullopt;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

#endif

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t large_page = std::size_t{2} << 20U;
  if (bytes < 2 * large_page) return;
  const std::size_t lead = (large_page - reinterpret_cast<std::uintptr_t>(memory) % large_page) % large_page;
  madvise(static_cast<char*>(memory) + lead, bytes - lead, MADV_HUGEPAGE);
#endif
}

}  // namespace animaudit::platform
