#include "oracles/io/output.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <random>
#include <thread>

#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/platform.hpp"

namespace animaudit::io {
namespace {

namespace fs = std::filesystem;

std::error_code write_directly(const std::string& path, const Producer& produce, bool durable) {
  const auto close = [](std::FILE* opened) { return std::fclose(opened); };
  std::unique_ptr<std::FILE, decltype(close)> file(platform::open_file(path, "wb"), close);
  std::error_code code;
  const auto require = [&](bool has_worked) {
    if (!has_worked && !code) code = {errno, std::generic_category()};
  };
  require(file != nullptr);
  if (code) return code;
  produce([&](std::string_view piece) {
    if (!code && !piece.empty()) require(std::fwrite(piece.data(), 1, piece.size(), file.get()) == piece.size());
  });
  require(std::fflush(file.get()) == 0 && (!durable || platform::sync_to_disk(file.get())));
  require(close(file.release()) == 0);
  return code;
}

/// Removes a draft that was not renamed, even if its producer throws.
struct Draft {
  fs::path path;

  ~Draft() {
    std::error_code ignored;
    if (!path.empty()) fs::remove(path, ignored);
  }
};

/// A process id would not do: containers and cluster nodes that share a folder repeat them.
std::string unique_name() {
  static std::atomic<std::uint64_t> serial = [] {
    std::random_device device;
    return std::uint64_t{device()} << 32U | device();
  }();
  return fmt::format("animaudit-{:016x}", serial++);
}

std::error_code rename_patiently(const fs::path& from, const fs::path& to) {
  // Windows refuses while a virus scanner, an editor or another run has the file open, which is seldom for long.
  constexpr int most_tries = platform::is_windows ? 40 : 1;
  constexpr std::chrono::milliseconds pause{50};
  std::error_code code;
  for (int tries = 1;; ++tries) {
    fs::rename(from, to, code);
    if (code != std::errc::permission_denied || tries == most_tries) return code;
    std::this_thread::sleep_for(pause);
  }
}

std::error_code replace(const fs::path& target, const Producer& produce, bool durable) {
  std::error_code code;
  if (target.has_parent_path()) fs::create_directories(target.parent_path(), code);
  if (code) return code;
  Draft draft{target.parent_path() / fmt::format(".{}.tmp", unique_name())};
  const std::string draft_name = platform::portable_path(draft.path);
  // The new file takes the old one's permissions, and a private one is never open to others on the way.
  const fs::file_status old = fs::status(target, code);
  const bool is_replacing = fs::is_regular_file(old) && !platform::is_windows;
  code = is_replacing ? write_directly(draft_name, [](const Sink&) {}, false) : std::error_code();
  std::error_code unsupported;
  if (is_replacing) fs::permissions(draft.path, old.permissions() | fs::perms::owner_write, unsupported);
  if (!code) code = write_directly(draft_name, produce, durable);
  if (is_replacing) fs::permissions(draft.path, old.permissions(), unsupported);
  if (!code) code = rename_patiently(draft.path, target);
  if (!code) draft.path.clear();
  return code;
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  std::error_code code;
  const fs::path folder = fs::temp_directory_path(code) / unique_name();
  if (!code && !fs::create_directory(folder, code) && !code) code = std::make_error_code(std::errc::file_exists);
  if (!code) fs::permissions(folder, fs::perms::owner_all, code);
  if (code) throw UserError(fmt::format("cannot make a temporary folder: {}", code.message()));
  root_ = platform::portable_path(fs::absolute(folder));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(platform::native_path(root_), ignored);
}

void write_atomically(const std::string& path, std::string_view bytes, bool durable) {
  write_atomically(path, [&](const Sink& sink) { sink(bytes); }, durable);
}

void write_atomically(const std::string& path, const Producer& produce, bool durable) {
  const fs::path target = platform::native_path(path);
  std::error_code code;
  // A device or a pipe, such as /dev/stdout, must be written to and never replaced.
  code = fs::is_other(target, code) ? write_directly(path, produce, false) : replace(target, produce, durable);
  // Another run took our draft for a leftover.
  if (code == std::errc::no_such_file_or_directory) code = replace(target, produce, durable);
  if (code) throw UserError(fmt::format("cannot write {}: {}", path, code.message()));
}

bool is_draft(std::string_view name) { return name.starts_with(".animaudit-") && name.ends_with(".tmp"); }

FolderLock::FolderLock(const std::string& folder) {
  std::error_code reported_by_the_write;
  fs::create_directories(platform::native_path(folder), reported_by_the_write);
  held_ = platform::lock_folder(folder);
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
