#include "runner/surveys/app_scope.hpp"

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/project/players/players.hpp"
#include "runner/surveys/surveys.hpp"
#include "runner/workspace/golden_store.hpp"
#include "runner/workspace/skipped_folders.hpp"

namespace animaudit::runner {
namespace {

/// An animation file or an image that is excluded is not audited, and the code may still name it.
bool is_left_out_of_projects(const Workspace& workspace, const std::string& path) {
  const std::vector<std::string>& patterns = workspace.config().exclude;
  const auto covers = [&](const std::string& pattern) {
    return pattern::covers(pattern, workspace.policy().in_project(path));
  };
  const auto plays = [&](const project::Player* player) { return player->is_path(path); };
  return is_golden_file(workspace.source(), path) ||
         (std::any_of(patterns.begin(), patterns.end(), covers) && !project::is_image_or_font(path) &&
          std::none_of(project::players().begin(), project::players().end(), plays));
}

}  // namespace

const project::Player* player_of(const Format* format) {
  return format != nullptr ? project::player_of(format->kind) : nullptr;
}

std::string top_above(const Workspace& workspace, const std::string& folder, bool stops_at_config) {
  const std::string configured = workspace.config().path.empty() ? "" : workspace.absolute(workspace.policy().root);
  std::string top;
  for (std::string above = workspace.absolute(folder);; above = path::parent(above)) {
    const bool is_checkout = project::has_entry(workspace.source(), above, ".git");
    if (is_checkout || above == configured) top = path::relative(above, workspace.policy().working_directory);
    if (is_checkout || (stops_at_config && !top.empty()) || above == path::parent(above)) return top;
  }
}

project::Repository repository_of(const Workspace& workspace, const io::Source& source, const Discovery& audited,
                                  const std::string& left_out) {
  project::Scope scope{.working_directory = workspace.policy().working_directory,
                       .folders = audited.folders,
                       .markers = audited.sighted.at(&app_survey)};
  for (const FoundFile& found : audited.files)
    if (const project::Player* player = player_of(found.format); player != nullptr && !split_packaged(found.path))
      scope.assets.push_back({found.path, player});
  if (!scope.assets.empty() || !scope.markers.empty())
    scope.top = top_above(
        workspace, path::parent(scope.assets.empty() ? scope.markers.front() : scope.assets.front().path), false);
  const auto is_excluded = [&workspace, left_out](const std::string& path) {
    return (!left_out.empty() && workspace.absolute(path) == workspace.absolute(left_out)) ||
           is_left_out_of_projects(workspace, path);
  };
  const auto is_skipped = [skipped = audited.skipped](const std::string& folder, const std::vector<io::Entry>& beside) {
    return skipped->why(folder, beside) != SkippedFolders::Reason::none;
  };
  return {{source, is_excluded, is_skipped}, std::move(scope)};
}

}  // namespace animaudit::runner
