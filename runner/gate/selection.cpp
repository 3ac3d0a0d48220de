#include "runner/gate/selection.hpp"

#include <algorithm>

#include "checks/registry.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::runner {
namespace {

bool changes_settings(const git::Changes& changes, const Workspace& workspace) {
  const Config& config = workspace.config();
  const std::string& here = workspace.policy().working_directory;
  std::set<std::string> files;
  for (const std::string& file : {config.path, config.baseline})
    if (!file.empty()) files.insert({file, path::relative(workspace.source().identity(file), here)});
  const auto is_ours = [&](const std::string& changed) {
    // One that was removed is no longer found, and may have been the one in force.
    const bool is_config =
        path::file_name(changed) == config_name && path::is_within(here, path::join(here, path::parent(changed)));
    return is_config || files.contains(changed);
  };
  return std::any_of(changes.paths().begin(), changes.paths().end(), is_ours);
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

std::optional<git::Changes> Selection::changes_for(const Workspace& workspace, const GoldenStore* goldens) {
  const Request& request = workspace.request();
  if (!request.since && !request.changed_files) return std::nullopt;
  std::optional<git::Changes> changes;
  if (request.since) {
    const git::Repository repository(workspace.policy().working_directory);
    changes.emplace(workspace.source(), repository, repository.fork_point(*request.since));
  } else {
    changes.emplace(workspace.source(), *request.changed_files);
  }
  if (changes_settings(*changes, workspace)) {
    request.tell("the configuration or the baseline changed, so everything is audited");
    return std::nullopt;
  }
  for (const std::string& file : workspace.settings_files())
    if (changes->touch(file)) return std::nullopt;
  for (const std::string& changed : std::set(changes->paths()))
    if (const auto asset = goldens != nullptr ? goldens->asset_of(changed) : std::nullopt) changes->add(*asset, false);
  return changes;
}

Selection::Selection(git::Changes changes, const Workspace& workspace, const std::vector<Found>& files,
                     const std::vector<Task>& tasks, const std::vector<checks::Unpaired::File>& unpaired)
    : changes_(std::move(changes)), files_(files), task_of_(files.size()), needs_(tasks.size(), Need::none) {
  std::set<std::string> busy_folders;
  for (const std::string& changed : changes_.paths()) {
    has_other_files_ |= !index_of(files, changed);
    has_removals_ |= workspace.source().stat(changed).type == io::EntryType::missing;
    busy_folders.insert(path::parent(changed));
  }
  const bool is_reference_changed = names_changed_file(workspace);
  const auto may_read_a_change = [&](const Found& found) {
    if (is_reference_changed) return true;
    if (found.format == nullptr || found.format->looks_around == nullptr) return false;
    // A bundle's inputs may be assets themselves.
    return (found.format->is_folder != nullptr ? !changes_.paths().empty() : has_other_files_) &&
           found.format->looks_around(workspace.source(), found.path);
  };
  for (std::size_t task = 0; task < tasks.size(); ++task) {
    const auto raise = [&](bool applies, Need need) {
      needs_[task] = std::max(needs_[task], applies ? need : Need::none);
    };
    for (const std::size_t file : tasks[task].files) {
      task_of_[file] = task;
      raise(changes_.touch(files[file].path), Need::sure);
      raise(needs_[task] == Need::none && may_read_a_change(files[file]), Need::if_it_reads_a_change);
    }
    for (const Pairing& pairing : tasks[task].pairings) {
      raise(changes_.touch(pairing.old_path) || changes_.touch(pairing.new_path), Need::sure);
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

void Selection::require(const std::string& path) {
  const auto file = index_of(files_, path);
  if (!file) return;
  needs_[task_of_[*file]] = Need::sure;
  concern_project();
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
        if (changes_.touch(value.text) || (has_other_files_ && format != nullptr && format->looks_around != nullptr &&
                                           format->looks_around(workspace.source(), value.text)))
          return true;
      }
    }
  }
  return false;
}

}  // namespace animaudit::runner
