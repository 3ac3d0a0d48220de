// Linux and macOS.
#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstdlib>

#include "oracles/io/platform.hpp"
#include "oracles/io/spelling.hpp"

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

namespace animaudit::platform {

std::filesystem::path native_path(std::string_view path) { return path; }
std::string portable_path(const std::filesystem::path& path) { return typed_path(path.native()); }

// macOS takes a name in either Unicode form. Git records the composed one there, so that is what other systems get.
std::string typed_path(std::string_view path) { return is_macos ? io::composed(path) : std::string(path); }

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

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

io::Stamp stamp_of(std::string_view path) {
  struct stat status{};
  if (stat(std::string(path).c_str(), &status) != 0) return {};
  return {status.st_ctim.tv_sec * io::Stamp::second + status.st_ctim.tv_nsec,
          static_cast<std::uint64_t>(status.st_size), status.st_ino};
}

bool is_root() { return geteuid() == 0; }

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

#endif
