#include "runner/git/changes.hpp"

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/packages.hpp"

namespace animaudit::runner::git {
namespace {

bool has_any_under(const std::set<std::string>& paths, const std::string& folder) {
  const std::string prefix = folder.ends_with('/') ? folder : folder + '/';
  const auto next = paths.lower_bound(prefix);
  return next != paths.end() && next->starts_with(prefix);
}

std::string outermost(const std::string& path) {
  const auto packaged = split_packaged(path);
  return packaged ? packaged->first : path;
}

}  // namespace

Since::Since(const Comparison& comparison, const std::string& folder, const io::ListingCache& listings)
    : repository(comparison.repository()), with_submodules(comparison.repositories()), commit(comparison.commit()) {
  const std::string prefix = folder == repository.root() ? "" : path::relative(folder, repository.root()) + '/';
  differences = comparison.differences([&](std::string_view path) {
    return path.starts_with(prefix) ? listings.listed_stamp(path.substr(prefix.size())) : std::nullopt;
  });
}

Changes::Changes(const io::Source& files, const Repository& repository, const std::vector<Difference>& differences)
    : files_(files), root_(repository.root()) {
  for (const Difference& difference : differences)
    add(path::join(root_, difference.path), difference.is_added_or_removed);
}

Changes::Changes(const io::Source& files, const std::vector<std::string>& named) : files_(files) {
  const std::optional<Repository> repository = Repository::find(working_directory_);
  const auto is_gone = [&](const std::string& path) { return files_.stat(path).type == io::EntryType::missing; };
  // One slip, such as paths from another folder, spoils them all, so the first is enough to ask about.
  if (const auto gone = std::find_if(named.begin(), named.end(), is_gone); gone != named.end()) {
    const std::string absolute = path::join(working_directory_, *gone);
    if (!repository || !path::is_within(absolute, repository->root()) ||
        repository->never_had(path::relative(absolute, repository->root())))
      throw UserError(
          *gone +
          " does not exist, and git knows of no such file that was removed; paths start at the working directory");
  }
  for (const std::string& path : named) add(path, true);
  // A hook is not told of removals.
  const std::string head = repository ? repository->head() : "";
  if (head.empty()) return;
  for (const Difference& difference : Comparison(*repository, head).differences())
    if (const std::string path = path::join(repository->root(), difference.path); is_gone(path)) add(path, true);
}

void Changes::add(const std::string& path, bool is_added_or_removed) {
  const std::string absolute = path::join(working_directory_, path);
  paths_.insert(path::relative(absolute, working_directory_));
  absolute_.insert(absolute);
  if (is_added_or_removed) added_or_removed_.insert(absolute);
  // Another link may lead through this one, and only where it ends is compared.
  if (files_.stat(absolute).is_link) absolute_.insert(files_.identity(absolute));
}

bool Changes::has_absolute(std::string path) const {
  for (; path.find('/') != std::string::npos; path.resize(path.rfind('/')))
    if (absolute_.contains(path)) return true;
  return false;
}

std::string Changes::real_path_of(const std::string& absolute) const {
  if (const io::Entry entry = files_.stat(absolute); entry.is_link || entry.type != io::EntryType::file)
    return files_.identity(absolute);
  const std::scoped_lock lock(real_folders_->mutex);
  const auto [folder, is_new] = real_folders_->by_path.try_emplace(path::parent(absolute));
  if (is_new) folder->second = files_.identity(folder->first);
  return path::join(folder->second, path::file_name(absolute));
}

bool Changes::has_or_cannot_see(const std::string& absolute) const {
  return has_absolute(absolute) || (!root_.empty() && !path::is_within(absolute, root_));
}

bool Changes::has(const std::string& path) const { return has_or_cannot_see(path::join(working_directory_, path)); }

bool Changes::touch_real(const std::string& path) const {
  const std::string absolute = path::join(working_directory_, path);
  return has_or_cannot_see(absolute) || has_any_under(absolute_, absolute);
}

bool Changes::touch(const std::string& path) const {
  const std::string absolute = path::join(working_directory_, outermost(path));
  if (touch_real(absolute)) return true;
  const std::string real = real_path_of(absolute);
  return real != absolute && touch_real(real);
}

bool Changes::reach(const std::string& path) const {
  return has_absolute(path::join(working_directory_, path)) || has_absolute(files_.identity(path));
}

bool Changes::touch(const io::Observations& observed) const {
  return std::any_of(observed.begin(), observed.end(), [&](const auto& observation) {
    const auto& [path, asked] = observation;
    const std::string absolute = path::join(working_directory_, outermost(path));
    return (asked.content && touch(path)) || ((asked.entry || asked.listing) && has_absolute(absolute)) ||
           (asked.listing && has_any_under(added_or_removed_, absolute));
  });
}

}  // namespace animaudit::runner::git
