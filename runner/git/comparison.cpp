#include "runner/git/comparison.hpp"

#include <algorithm>
#include <map>

#include "oracles/io/path.hpp"
#include "oracles/io/platform.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::runner::git {

Comparison::Comparison(Repository repository, std::string commit)
    : repository_(std::move(repository)),
      commit_(std::move(commit)),
      index_(repository_.index(true)),
      staged_(repository_.staged_differences(commit_)) {
  for (const Staged& file : index_.files)
    if (file.is_submodule) add_submodule(file);
}

void Comparison::add_submodule(const Staged& link) {
  const std::string folder = path::join(repository_.root(), link.path);
  if (io::DiskSource().stat(folder + "/.git").type == io::EntryType::missing) return;
  const std::optional<Repository> inner = Repository::find(folder);
  if (inner && inner->root() == folder && inner->head() == link.id) {
    submodules_.emplace_back(*inner, link.id);
  } else {
    moved_submodules_.push_back(link.path);
  }
}

std::vector<Repository> Comparison::repositories() const {
  std::vector<Repository> all{repository_};
  for (const Comparison& inner : submodules_) std::ranges::move(inner.repositories(), std::back_inserter(all));
  return all;
}

std::vector<Difference> Comparison::differences(const KnownStamp& known) const {
  const Files touched = touched_files(known);
  std::vector<Difference> all = tracked_differences(touched);
  for (std::string& path : edits_that_git_misses(touched, all)) all.push_back({std::move(path)});
  for (const std::string& path : index_.untracked) all.push_back({path, true});
  for (const std::string& path : moved_submodules_) all.push_back({path});
  for (const Comparison& inner : submodules_)
    if (!inner.differences().empty()) all.push_back({path::relative(inner.repository_.root(), repository_.root())});
  return all;
}

Comparison::Files Comparison::touched_files(const KnownStamp& known) const {
  Files touched;
  for (const Staged& file : index_.files) {
    const std::optional<io::Stamp> seen = known ? known(file.path) : std::nullopt;
    if (!index_.is_untouched(file, seen ? *seen : platform::stamp_of(repository_.root() + '/' + file.path)))
      touched.push_back(&file);
  }
  return touched;
}

/// `git diff` looks at every file again, and starts Git LFS to read one whose times have changed, which takes longer
/// than all else. So the index speaks for the files that are untouched, and a file of another size for itself.
std::vector<Difference> Comparison::tracked_differences(const Files& touched) const {
  constexpr std::size_t most_named = 50;
  std::map<std::string, bool> found;
  for (const Difference& each : staged_) found.emplace(each.path, each.is_added_or_removed);
  std::vector<std::string> doubtful;
  for (const Staged* file : touched) {
    if (file->is_unwatched) continue;
    const io::Entry now = io::DiskSource().stat(path::join(repository_.root(), file->path));
    const bool is_file = file->is_regular && now.type == io::EntryType::file && !now.is_link;
    const bool was_staged = found.erase(file->path) > 0;
    if (is_file && !was_staged && !file->has_size(0) && !file->has_size(now.size)) {
      found.emplace(file->path, false);
    } else {
      doubtful.push_back(file->path);
    }
    if (doubtful.size() > most_named) return repository_.seen_differences(commit_);
  }
  std::vector<Difference> all =
      doubtful.empty() ? std::vector<Difference>{} : repository_.seen_differences(commit_, doubtful);
  for (const auto& [path, is_added_or_removed] : found) all.push_back({path, is_added_or_removed});
  return all;
}

/// Git compares a file's times to the second, so it misses an edit of the same size in the second of `git add`.
std::vector<std::string> Comparison::edits_that_git_misses(const Files& touched,
                                                           const std::vector<Difference>& known) const {
  std::map<std::string, std::string> doubtful;
  for (const Staged* file : touched)
    if (file->is_regular &&
        io::DiskSource().stat(path::join(repository_.root(), file->path)).type == io::EntryType::file)
      doubtful.emplace(file->path, file->id);
  for (const Difference& each : known) doubtful.erase(each.path);
  if (doubtful.empty()) return {};
  // These git reads by itself.
  for (const std::string& path : repository_.unstaged()) doubtful.erase(path);

  std::vector<std::string> paths;
  paths.reserve(doubtful.size());
  for (const auto& [path, id] : doubtful) paths.push_back(path);
  const std::vector<std::string> hashes = repository_.hashes_of(paths);
  std::vector<std::string> edited;
  for (std::size_t i = 0; i < paths.size(); ++i)
    if (hashes.at(i) != doubtful[paths[i]]) edited.push_back(paths[i]);
  return edited;
}

}  // namespace animaudit::runner::git
