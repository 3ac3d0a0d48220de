#pragma once

// A source whose files are in memory.

#include <map>

#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::io {

/// Bytes by path.
using Files = std::map<std::string, std::string>;

/// A tree of files that the caller keeps alive.
class MemorySource final : public Source {
 public:
  explicit MemorySource(const Files& files) : files_(files) {}

  Entry stat(const std::string& path) const override {
    Entry entry{.name = std::string(path::file_name(path))};
    if (const auto file = files_.find(path); file != files_.end()) {
      entry.type = EntryType::file;
      entry.size = file->second.size();
    } else if (const auto inner = files_.lower_bound(prefix_of(path));
               inner != files_.end() && inner->first.starts_with(prefix_of(path))) {
      entry.type = EntryType::folder;
    }
    return entry;
  }

  std::vector<Entry> list(const std::string& folder) const override {
    const std::string prefix = prefix_of(folder);
    std::set<std::string> paths;
    for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix); ++file)
      paths.insert(file->first.substr(0, file->first.find('/', prefix.size())));
    std::vector<Entry> entries;
    entries.reserve(paths.size());
    for (const std::string& path : paths) entries.push_back(stat(path));
    return entries;
  }

  std::unique_ptr<Stream> open(const std::string& path) const override {
    if (!files_.contains(path)) throw ReadError(Fault::unreadable, "does not exist");
    return std::make_unique<MemoryStream>(files_.at(path));
  }

 private:
  static std::string prefix_of(const std::string& folder) { return folder == "." ? "" : folder + "/"; }

  const Files& files_;
};

}  // namespace animaudit::io
