#include "oracles/io/output.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/platform.hpp"

namespace animaudit::io {
namespace {

namespace fs = std::filesystem;

std::error_code write_directly(const std::string& path, const char* mode, std::string_view bytes, bool durable) {
  std::FILE* file = platform::open_file(path, mode);
  if (file == nullptr) return {errno, std::generic_category()};
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0 &&
                       (!durable || platform::sync_to_disk(file));
  const int cause = errno;
  const bool closed = std::fclose(file) == 0;
  if (written && closed) return {};
  return {written ? errno : cause, std::generic_category()};
}

std::error_code replace(const fs::path& target, std::string_view bytes) {
  static std::atomic<unsigned> serial;
  std::error_code code;
  if (target.has_parent_path()) fs::create_directories(target.parent_path(), code);
  if (code) return code;
  const fs::path draft = target.parent_path() / fmt::format(".animaudit-{}-{}.tmp", platform::process_id(), serial++);
  code = write_directly(platform::portable_path(draft), "wb", bytes, true);
  if (!code) fs::rename(draft, target, code);
  std::error_code ignored;
  if (code) fs::remove(draft, ignored);
  return code;
}

}  // namespace

void write_atomically(const std::string& path, std::string_view bytes) {
  const fs::path target = platform::native_path(path);
  std::error_code code;
  // A device or a pipe, such as /dev/stdout, must be written to and never replaced.
  code = fs::is_other(target, code) ? write_directly(path, "wb", bytes, false) : replace(target, bytes);
  if (code) throw UserError(fmt::format("cannot write {}: {}", path, code.message()));
}

void remove_file(const std::string& path, const std::string& keep) {
  std::error_code code;
  fs::remove(platform::native_path(path), code);
  if (code) throw UserError(fmt::format("cannot remove {}: {}", path, code.message()));
  for (std::string folder = path::parent(path); folder != keep && path::is_within(folder, keep);
       folder = path::parent(folder)) {
    const fs::path native = platform::native_path(folder);
    if (fs::is_symlink(native, code) || !fs::remove(native, code)) break;
  }
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code code;
  return fs::equivalent(platform::native_path(a), platform::native_path(b), code);
}

}  // namespace animaudit::io
