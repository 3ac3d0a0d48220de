#include "runner/workspace/skipped_folders.hpp"

#include <algorithm>
#include <deque>

#include "oracles/io/path.hpp"
#include "oracles/project/tree.hpp"

namespace animaudit::runner {
SkippedFolders::Checkout* SkippedFolders::checkout_around(const std::string& absolute_folder) {
  if (const auto known = by_folder_.find(absolute_folder); known != by_folder_.end()) return known->second.get();
  std::shared_ptr<Checkout> checkout;
  if (project::has_entry(workspace_.source(), absolute_folder, ".git")) {
    try {
      checkout = std::make_shared<Checkout>(Checkout{git::Repository::at(absolute_folder)});
    } catch (const UserError&) {
      if (git::Repository::find(absolute_folder)) throw;
    }
  } else if (const std::string above = path::parent(absolute_folder); above.size() < absolute_folder.size()) {
    checkout_around(above);
    checkout = by_folder_[above];
  }
  return (by_folder_[absolute_folder] = std::move(checkout)).get();
}

SkippedFolders::Reason SkippedFolders::why(const std::string& folder, const std::vector<io::Entry>& beside) {
  const std::string_view name = path::file_name(folder);
  if (name == ".git") return Reason::written_by_a_tool;
  if (workspace_.is_commit()) return Reason::none;
  const std::string holder = workspace_.source().identity(path::parent(folder));
  const std::string absolute = path::join(holder, name);
  Checkout* checkout = checkout_around(holder);
  const bool is_ignored = checkout != nullptr && checkout->ignored_folders.contains(absolute);
  if (!project::is_written_by_a_tool(name, beside)) return is_ignored ? Reason::ignored_by_git : Reason::none;
  if (checkout == nullptr || is_ignored) return Reason::written_by_a_tool;
  // Git lists a folder as a whole only if it tracks nothing there.
  if (std::ranges::count(checkout->ignored, path::relative(absolute, checkout->repository.root()) + '/') > 0)
    return Reason::written_by_a_tool;
  if (!checkout->tracked) checkout->tracked = checkout->repository.tracked();
  return path::has_any_within(*checkout->tracked, absolute) ? Reason::none : Reason::written_by_a_tool;
}

std::vector<std::string> SkippedFolders::ignored_in(const git::Repository& repository) {
  const auto known = by_folder_.find(repository.root());
  const bool is_known = known != by_folder_.end() && known->second && known->second->repository.root() == known->first;
  return is_known ? known->second->ignored : repository.ignored();
}

bool seems_to_hold_assets(const io::Source& source, const std::string& folder) {
  constexpr std::size_t most_seen = 2000;
  std::size_t seen = 0;
  for (std::deque<std::string> due{folder}; !due.empty() && seen < most_seen; due.pop_front()) {
    for (const io::Entry& entry : project::entries_of(source, due.front())) {
      ++seen;
      if (entry.type == io::EntryType::folder) due.push_back(path::join(due.front(), entry.name));
      if (is_named_as_animation(entry.name)) return true;
    }
  }
  return false;
}

}  // namespace animaudit::runner
