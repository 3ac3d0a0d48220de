#include "runner/git/restorable.hpp"

#include "oracles/io/path.hpp"
#include "runner/git/comparison.hpp"

namespace animaudit::runner::git {

const Restorable::Files* Restorable::files_around(const std::string& folder) {
  const auto [known, is_new_folder] = by_folder_.try_emplace(folder);
  const auto repository = is_new_folder ? Repository::find(folder) : std::nullopt;
  if (!repository) return known->second;
  const auto [files, is_new] = by_root_.try_emplace(repository->root());
  if (const std::string head = is_new ? repository->head() : ""; !head.empty()) {
    files->second.tracked = repository->tracked();
    for (const Difference& each : Comparison(*repository, head).differences())
      files->second.changed.insert(path::join(repository->root(), each.path));
  }
  return known->second = &files->second;
}

std::string Restorable::why_not(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  const Files* files = files_around(path::parent(path));
  const std::string name(path::file_name(path));
  if (files == nullptr || !files->tracked.contains(path))
    return "git does not track " + name + ", so it could not restore it; commit it, or give --out";
  return files->changed.contains(path) ? name + " has a change that is not committed; commit it, or give --out" : "";
}

}  // namespace animaudit::runner::git
