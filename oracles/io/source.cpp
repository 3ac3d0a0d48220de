#include "oracles/io/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "oracles/io/errors.hpp"
#include "oracles/io/platform.hpp"

namespace animaudit::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const std::error_code& code) {
  throw ReadError(Fault::unreadable, fmt::format("cannot be {}: {}", action, code.default_error_condition().message()));
}

class FileStream final : public Stream {
 public:
  explicit FileStream(const std::string& path) : file_(platform::open_file(path, "rb")) {
    if (file_ == nullptr) fail("opened", {errno, std::generic_category()});
    std::setvbuf(file_, nullptr, _IONBF, 0);
  }
  FileStream(const FileStream&) = delete;
  FileStream& operator=(const FileStream&) = delete;
  ~FileStream() override { std::fclose(file_); }

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file_);
    if (std::ferror(file_) != 0) fail("read", {errno, std::generic_category()});
    return count;
  }

  void seek(std::uint64_t position) override {
    if (!platform::seek(file_, position)) fail("read", {errno, std::generic_category()});
  }

 private:
  std::FILE* file_;
};

Entry describe(const fs::directory_entry& item) {
  std::error_code code;
  Entry entry{.name = platform::portable_path(item.path().filename()), .is_link = item.is_symlink(code)};
  if (item.is_directory(code)) {
    entry.type = EntryType::folder;
  } else if (item.is_regular_file(code)) {
    entry.type = EntryType::file;
    // A listing on Windows has the size already. Elsewhere it takes a call, which gives the whole stamp.
    if (!platform::is_windows) entry.stamp = platform::stamp_of(platform::portable_path(item.path()));
    const auto size = entry.stamp ? entry.stamp->size : item.file_size(code);
    entry.size = code ? 0 : size;
  } else if (entry.is_link || item.exists(code)) {
    entry.type = EntryType::other;
  }
  return entry;
}

/// To the standard library, a junction of Windows is a plain folder. It may close a loop as a link does.
bool is_junction(const fs::path& folder) {
  if constexpr (!platform::is_windows) return false;
  std::error_code code;
  const fs::path real = fs::canonical(folder, code);
  return !code && real != fs::canonical(folder.parent_path(), code) / folder.filename();
}

}  // namespace

void Stream::seek(std::uint64_t /*position*/) { throw ReadError(Fault::unreadable, "cannot be read out of order"); }

std::size_t MemoryStream::read(std::span<char> buffer) {
  const std::size_t count = rest_.copy(buffer.data(), buffer.size());
  rest_.remove_prefix(count);
  return count;
}

void MemoryStream::seek(std::uint64_t position) {
  rest_ = bytes_.substr(std::min<std::uint64_t>(position, bytes_.size()));
}

Entry DiskSource::stat(const std::string& path) const {
  std::error_code code;
  return describe(fs::directory_entry(platform::native_path(path), code));
}

std::vector<Entry> DiskSource::list(const std::string& folder) const {
  std::vector<Entry> entries;
  std::error_code code;
  for (fs::directory_iterator item(platform::native_path(folder), code), end; !code && item != end;
       item.increment(code)) {
    Entry& entry = entries.emplace_back(describe(*item));
    entry.is_link |= entry.type == EntryType::folder && is_junction(item->path());
  }
  if (code) fail("listed", code);
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.name < b.name; });
  return entries;
}

std::unique_ptr<Stream> DiskSource::open(const std::string& path) const { return std::make_unique<FileStream>(path); }

std::string DiskSource::identity(const std::string& path) const {
  std::error_code code;
  const fs::path whole = fs::absolute(platform::native_path(path), code);
  const fs::path resolved = fs::weakly_canonical(whole, code);
  if (code) return path;
  // libc++ gives an empty path, and no error, for one that it cannot resolve. Two such files must not be taken for one.
  return platform::portable_path(resolved.has_root_path() ? resolved : whole);
}

std::vector<Entry> ListingCache::list(const std::string& folder) const {
  const auto known = listings_.find(folder);
  return known != listings_.end() ? known->second : listings_.emplace(folder, inner_.list(folder)).first->second;
}

std::optional<Stamp> ListingCache::listed_stamp(std::string_view path) const {
  const std::size_t slash = path.rfind('/');
  const auto listing = listings_.find(slash == std::string_view::npos ? "." : path.substr(0, slash));
  if (listing == listings_.end()) return std::nullopt;
  const std::string_view name = path.substr(slash + 1);
  const auto entry = std::ranges::lower_bound(listing->second, name, std::less<>(), &Entry::name);
  return entry != listing->second.end() && entry->name == name ? entry->stamp : std::nullopt;
}

void absorb(Observations& all, const Observations& more) {
  auto next = all.begin();
  for (const auto& [path, asked] : more) {
    // Both are in order, so a path mostly belongs right after the last one.
    const auto entry = all.try_emplace(next, path);
    next = std::next(entry);
    Asked& sum = entry->second;
    sum = {sum.entry || asked.entry, sum.listing || asked.listing, sum.content || asked.content,
           sum.identity || asked.identity};
  }
}

Entry RecordingSource::stat(const std::string& path) const {
  observed_[path].entry = true;
  return inner_.stat(path);
}

std::string RecordingSource::identity(const std::string& path) const {
  observed_[path].identity = true;
  return inner_.identity(path);
}

const Observations& RecordingSource::observed() const {
  for (const Observations* earlier : std::exchange(shared_, {})) absorb(observed_, *earlier);
  return observed_;
}

std::set<std::string> RecordingSource::paths() const {
  std::set<std::string> read;
  const auto add = [&](const Observations& observed) {
    for (const auto& [path, asked] : observed)
      if (asked.listing || asked.content) read.insert(read.end(), path);
  };
  add(observed_);
  for (const Observations* earlier : shared_) add(*earlier);
  return read;
}

std::vector<Entry> RecordingSource::list(const std::string& folder) const {
  observed_[folder].listing = true;
  return inner_.list(folder);
}

std::unique_ptr<Stream> RecordingSource::open(const std::string& path) const {
  observed_[path].content = true;
  return inner_.open(path);
}

}  // namespace animaudit::io
