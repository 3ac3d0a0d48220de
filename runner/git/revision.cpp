#include "runner/git/revision.hpp"

#include <algorithm>
#include <filesystem>

#include "oracles/asset/format.hpp"
#include "oracles/io/platform.hpp"

namespace animaudit::runner::git {

Revision::Revision(const std::string& name)
    : commit_(name.ends_with("...") ? repository_.fork_point(name.substr(0, name.size() - 3))
                                    : repository_.resolve(name)),
      changes_(repository_, commit_),
      tree_(repository_.tree(commit_)) {}

void Revision::prefetch(const std::vector<std::string>& roots) const {
  std::vector<std::string> due;
  for (const std::string& changed : changes_.paths()) {
    const std::string place = path::relative(identity(changed), repository_.root());
    const auto is_under = [&](const std::string& root) { return path::is_within(identity(changed), identity(root)); };
    if (tree_.contains(place) && std::any_of(roots.begin(), roots.end(), is_under) &&
        (format_by_extension(place) != nullptr || path::extension(place) == ".json"))
      due.push_back(place);
  }
  const std::scoped_lock lock(mutex_);
  if (!due.empty()) repository_.extract(commit_, due, scratch_.root());
  extracted_.insert(due.begin(), due.end());
}

std::string Revision::file_of(const std::string& place) const {
  std::string in_work_tree = path::join(repository_.root(), place);
  // A sparse checkout lacks files that git does not call changed.
  if (!changes_.has(in_work_tree) && disk_.stat(in_work_tree).type != io::EntryType::missing) return in_work_tree;
  const std::scoped_lock lock(mutex_);
  if (!extracted_.contains(place)) repository_.extract(commit_, {place}, scratch_.root());
  extracted_.insert(place);
  return scratch_.root() + "/tree/" + place;
}

std::string Revision::place_of(const std::string& path) const {
  constexpr int most_links = 40;
  std::string place = path::relative(identity(path), repository_.root());
  for (int links = 0; links < most_links; ++links) {
    const auto item = tree_.find(place);
    if (item == tree_.end() || !item->second.is_link) break;
    std::error_code code;
    const auto target = std::filesystem::read_symlink(platform::native_path(file_of(place)), code);
    if (code) break;
    place = path::join(path::parent(place), platform::portable_path(target));
  }
  return place;
}

bool Revision::is_folder(const std::string& place) const {
  const auto next = tree_.lower_bound(place + '/');
  return place == "." || (next != tree_.end() && next->first.starts_with(place + '/'));
}

io::Entry Revision::stat(const std::string& path) const {
  const std::string place = place_of(path);
  const auto item = tree_.find(place);
  io::Entry entry;
  if (item != tree_.end() && !item->second.is_submodule) {
    entry = disk_.stat(file_of(place));
  } else if (is_folder(place)) {
    entry.type = io::EntryType::folder;
  }
  entry.name = path::file_name(path);
  return entry;
}

std::vector<io::Entry> Revision::list(const std::string& folder) const {
  const std::string place = place_of(folder);
  const std::string prefix = place == "." ? "" : place + '/';
  std::vector<io::Entry> entries;
  for (auto item = tree_.lower_bound(prefix); item != tree_.end() && item->first.starts_with(prefix);) {
    const std::size_t slash = item->first.find('/', prefix.size());
    const std::string name = item->first.substr(prefix.size(), slash - prefix.size());
    if (slash != std::string::npos) {
      entries.push_back({name, io::EntryType::folder});
      item = tree_.lower_bound(prefix + name + static_cast<char>('/' + 1));
      continue;
    }
    if (!item->second.is_submodule)
      entries.push_back({name, io::EntryType::file, item->second.size, item->second.is_link});
    ++item;
  }
  std::sort(entries.begin(), entries.end(), [](const io::Entry& a, const io::Entry& b) { return a.name < b.name; });
  return entries;
}

std::unique_ptr<io::Stream> Revision::open(const std::string& path) const {
  const std::string place = place_of(path);
  if (!tree_.contains(place)) throw io::ReadError(io::Fault::unreadable, "is not in that commit");
  return disk_.open(file_of(place));
}

}  // namespace animaudit::runner::git
