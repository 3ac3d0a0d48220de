#include "runner/git/revision.hpp"

#include <algorithm>
#include <filesystem>

#include "oracles/asset/format.hpp"
#include "oracles/formats.hpp"
#include "oracles/io/platform.hpp"

namespace animaudit::runner::git {
namespace {

/// The item at a place, or the link or submodule that the place lies under.
auto item_above(const std::map<std::string, TreeItem>& tree, std::string place) {
  while (!tree.contains(place) && place.find('/') != std::string::npos) place.resize(place.rfind('/'));
  return tree.find(place);
}

}  // namespace

Revision::Revision(const std::string& name, const std::string& repository)
    : repository_(repository),
      commit_(name.ends_with("...") ? repository_.fork_point(name) : repository_.resolve(name)),
      changes_(disk_, repository_, Comparison(repository_, commit_).differences()),
      tree_(repository_.tree(commit_)) {}

void Revision::prefetch(const std::vector<std::string>& roots) const {
  std::vector<std::string> due;
  for (const std::string& changed : changes_.paths()) {
    const std::string place = as_written(changed);
    const auto is_under = [&](const std::string& root) { return path::is_within(place, as_written(root)); };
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
  std::string place = as_written(path);
  for (int links = 0; links < most_links; ++links) {
    const auto item = item_above(tree_, place);
    if (item == tree_.end() || !item->second.is_link) break;
    std::error_code code;
    const auto target = std::filesystem::read_symlink(platform::native_path(file_of(item->first)), code);
    if (code) break;
    const std::string folder = path::join(repository_.root(), path::parent(item->first));
    place = as_written(path::join(folder, platform::portable_path(target)) + place.substr(item->first.size()));
  }
  return place;
}

const Revision* Revision::submodule_of(const std::string& place) const {
  const auto item = item_above(tree_, place);
  if (item == tree_.end() || item->second.submodule_commit.empty()) return nullptr;
  const std::string folder = path::join(repository_.root(), item->first);
  if (disk_.stat(folder + "/.git").type == io::EntryType::missing) return nullptr;
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<Revision>& inner = submodules_[item->first];
  if (!inner) inner = std::make_unique<Revision>(item->second.submodule_commit, folder);
  return inner.get();
}

bool Revision::is_folder(const std::string& place) const {
  const auto next = tree_.lower_bound(place + '/');
  return place == "." || (next != tree_.end() && next->first.starts_with(place + '/'));
}

io::Entry Revision::stat(const std::string& path) const {
  const std::string place = place_of(path);
  const auto item = tree_.find(place);
  io::Entry entry;
  if (const Revision* inner = submodule_of(place)) {
    entry = inner->stat(identity(path));
  } else if (item != tree_.end() && item->second.submodule_commit.empty()) {
    entry = disk_.stat(file_of(place));
  } else if (is_folder(place)) {
    entry.type = io::EntryType::folder;
  }
  entry.name = path::file_name(path);
  return entry;
}

std::vector<io::Entry> Revision::list(const std::string& folder) const {
  const std::string place = place_of(folder);
  if (const Revision* inner = submodule_of(place)) return inner->list(identity(folder));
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
    const auto& [size, is_link, submodule_commit] = item->second;
    const io::EntryType type =
        is_link || !submodule_commit.empty() ? stat(path::join(folder, name)).type : io::EntryType::file;
    if (type != io::EntryType::missing) entries.push_back({name, type, size, is_link});
    ++item;
  }
  std::sort(entries.begin(), entries.end(), [](const io::Entry& a, const io::Entry& b) { return a.name < b.name; });
  return entries;
}

std::unique_ptr<io::Stream> Revision::open(const std::string& path) const {
  const std::string place = place_of(path);
  if (const Revision* inner = submodule_of(place)) return inner->open(identity(path));
  if (!tree_.contains(place)) throw io::ReadError(io::Fault::unreadable, "is not in that commit");
  return disk_.open(file_of(place));
}

}  // namespace animaudit::runner::git
