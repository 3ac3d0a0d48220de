#include "runner/gate/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/registry.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/text.hpp"
#include "oracles/packages.hpp"
#include "runner/workspace/skipped_folders.hpp"

namespace animaudit::runner {
namespace {

bool changes_settings(const git::Changes& changes, const Workspace& workspace) {
  const Config& config = workspace.config();
  const std::string& here = workspace.policy().working_directory;
  for (const std::string& file : {config.path, config.baseline})
    if (!file.empty() && changes.reach(file)) return true;
  const auto is_ours = [&](const std::string& changed) {
    // One that was removed is no longer found, and may have been the one in force.
    return path::file_name(changed) == config_name && path::is_within(here, path::join(here, path::parent(changed)));
  };
  return std::any_of(changes.paths().begin(), changes.paths().end(), is_ours);
}

/// Git cannot tell whether what it ignores has changed. A path that was named, such as a built package, is audited.
void account_for_ignored(const git::Since& since, const Workspace& workspace, const Discovery& discovery,
                         git::Changes& changes) {
  const std::vector<FoundFile>& files = discovery.files;
  git::Changes ignored(workspace.source());
  for (const git::Repository& repository : since.with_submodules)
    for (const std::string& path : discovery.skipped->ignored_in(repository))
      ignored.add(path::join(repository.root(), path), false);
  if (ignored.paths().empty()) return;
  for (const std::string& named : workspace.request().paths)
    if (ignored.has(workspace.normalise(named))) changes.add(workspace.normalise(named), false);
  std::vector<std::string> unseen;
  for (const FoundFile& found : files) {
    const auto packaged = split_packaged(found.path);
    if (ignored.has(packaged ? packaged->first : found.path) && !changes.touch(found.path))
      unseen.push_back(found.path);
  }
  // A glTF may keep its data in a file that git ignores.
  for (const std::string& each : ignored.paths())
    if (path::extension(each) == ".bin" && std::any_of(files.begin(), files.end(), [&](const FoundFile& found) {
          return found.format != nullptr && found.format->has_content_elsewhere() &&
                 path::is_within(each, path::parent(found.path));
        }))
      unseen.push_back(each);
  if (!unseen.empty())
    workspace.request().tell(
        fmt::format("git ignores {}, so --since cannot tell what changed there; name a path to audit it",
                    text::listing(unseen, 3)));
}

bool is_path_option(const checks::Tuning& tuning, const checks::Setting& value) {
  return std::any_of(checks::registry().begin(), checks::registry().end(), [&](const checks::Rule* rule) {
    return rule->answers_to(tuning.selector) &&
           std::any_of(rule->options.begin(), rule->options.end(), [&](const checks::Option* option) {
             return option->key == value.key && option->type == checks::OptionType::path;
           });
  });
}

}  // namespace

std::optional<git::Changes> Selection::changes_for(const Workspace& workspace, const Discovery& discovery,
                                                   const GoldenStore* goldens, const git::Since* since) {
  const Request& request = workspace.request();
  if (since == nullptr && !request.changed_files) return std::nullopt;
  std::optional<git::Changes> changes;
  if (since != nullptr) {
    changes.emplace(workspace.source(), since->repository, since->differences);
    account_for_ignored(*since, workspace, discovery, *changes);
  } else {
    changes.emplace(workspace.source(), *request.changed_files);
  }
  if (changes_settings(*changes, workspace)) {
    request.tell("the configuration or the baseline changed, so everything is audited");
    return std::nullopt;
  }
  for (const std::string& file : workspace.settings_files())
    if (changes->touch(file)) return std::nullopt;
  for (const std::string& changed : goldens != nullptr ? changes->paths() : std::set<std::string>{}) {
    if (const auto asset = goldens->asset_of(changed)) {
      changes->add(*asset, false);
    } else if (goldens->may_lie_behind(changed)) {
      request.tell(fmt::format("goldens lie behind {}, which changed, so everything is audited", changed));
      return std::nullopt;
    }
  }
  return changes;
}

Selection::Selection(git::Changes changes, const Workspace& workspace, const std::vector<FoundFile>& files,
                     const std::vector<Task>& tasks, const std::vector<checks::Unpaired::File>& unpaired)
    : workspace_(workspace),
      changes_(std::move(changes)),
      files_(files),
      task_of_(files.size()),
      needs_(tasks.size(), Need::none) {
  std::set<std::string> busy_folders;
  for (const std::string& changed : changes_.paths()) {
    has_other_files_ |= !index_of(files, changed);
    const bool is_gone = workspace.source().stat(changed).type != io::EntryType::file;
    has_removals_ |= !index_of(files, changed) && (is_gone || may_be_asset(changed));
    busy_folders.insert(path::parent(changed));
  }
  for (const Waiver& waiver : workspace.config().waivers)
    if (waiver.has_expired()) unwaived_.push_back(waiver.path);
  const bool is_reference_changed = names_changed_file(workspace);
  const auto may_read_a_change = [&](const FoundFile& found) {
    if (is_reference_changed) return true;
    if (found.format == nullptr || !found.format->other_files) return false;
    // A bundle's inputs may be assets themselves.
    return (found.format->folder ? !changes_.paths().empty() : has_other_files_) &&
           found.format->other_files->are_read(workspace.source(), found.path);
  };
  for (std::size_t task = 0; task < tasks.size(); ++task) {
    const auto raise = [&](bool applies, Need need) {
      needs_[task] = std::max(needs_[task], applies ? need : Need::none);
    };
    for (const std::size_t file : tasks[task].files) {
      task_of_[file] = task;
      const std::string& path = files[file].path;
      raise(files[file].is_real ? changes_.touch_real(path) || is_unwaived(path) : is_due(path), Need::sure);
      // A link leads nowhere once its target is gone.
      raise(has_removals_ && workspace.source().stat(path).type == io::EntryType::other, Need::sure);
      // A bundle reports the faults of its inputs under their own paths, which is where a waiver names them.
      raise(!unwaived_.empty() && files[file].format != nullptr && files[file].format->folder &&
                files[file].format->other_files,
            Need::sure);
      raise(needs_[task] == Need::none && may_read_a_change(files[file]), Need::if_it_reads_a_change);
    }
    for (const Pairing& pairing : tasks[task].pairings) {
      raise(is_due(pairing.old_path) || is_due(pairing.new_path), Need::sure);
      // For the contacts that lie beside a pair.
      raise(busy_folders.contains(path::parent(pairing.new_path)) ||
                busy_folders.contains(path::parent(pairing.old_path)),
            Need::if_it_reads_a_change);
    }
  }
  for (const auto& file : unpaired)
    if (changes_.touch(file.missing_partner)) require(file.path);
  concerns_project_ |= has_removals_ || std::find(needs_.begin(), needs_.end(), Need::sure) != needs_.end();
}

bool Selection::is_due(const std::string& path) const { return changes_.touch(path) || is_unwaived(path); }

bool Selection::is_unwaived(const std::string& path) const {
  return std::any_of(unwaived_.begin(), unwaived_.end(), [&](const std::string& pattern) {
    return pattern::covers(pattern, workspace_.policy().place_of(path));
  });
}

void Selection::require_if_it_reads_a_change(const std::string& path) {
  if (const auto file = index_of(files_, path))
    needs_[task_of_[*file]] = std::max(needs_[task_of_[*file]], Need::if_it_reads_a_change);
}

void Selection::require(const std::string& path) {
  const auto file = index_of(files_, path);
  if (!file) return;
  needs_[task_of_[*file]] = Need::sure;
  concerns_project_ = true;
}

bool Selection::is_required(const std::string& path) const {
  const auto file = index_of(files_, path);
  return file && needs_[task_of_[*file]] == Need::sure;
}

bool Selection::names_changed_file(const Workspace& workspace) const {
  for (const checks::Layer& layer : workspace.policy().layers) {
    for (const checks::Tuning& tuning : layer.tunings) {
      for (const checks::Setting& value : tuning.options) {
        if (!is_path_option(tuning, value)) continue;
        const Format* format = format_by_extension(value.text);
        if (changes_.touch(value.text) || (has_other_files_ && format != nullptr && format->other_files &&
                                           format->other_files->are_read(workspace.source(), value.text)))
          return true;
      }
    }
  }
  return false;
}

}  // namespace animaudit::runner
