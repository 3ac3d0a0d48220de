#include "runner/surveys/lost_names.hpp"

#include <algorithm>
#include <utility>

#include "oracles/code/strings.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/players/players.hpp"
#include "oracles/project/repository/shipped.hpp"
#include "runner/surveys/app_scope.hpp"

namespace animaudit::runner {
namespace {

bool may_be_played(const std::string& path) {
  return std::any_of(project::players().begin(), project::players().end(),
                     [&](const project::Player* player) { return player->is_path(path); });
}

/// Empty for an asset, for a file that is no text, and for what animaudit itself keeps or writes.
std::string searched_text(const Workspace& workspace, const io::Source& source, const std::string& path) {
  constexpr std::size_t head_size = 512;
  if (path == workspace.config().path || path == workspace.config().baseline || project::is_image_or_font(path) ||
      (format_by_extension(path) != nullptr && path::extension(path) != ".csv"))
    return {};
  const std::string head = io::peek(source, path, head_size);
  const bool is_utf16 = head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
  const bool is_ours = code::is_own_page(head) ||
                       (head.find("\"animaudit\"") != std::string::npos && path::file_name(path) != "package.json");
  const auto is_played = [&](const project::Player* player) {
    return player->is_path(path) && player->is_file(source, path);
  };
  if ((head.find('\0') != std::string::npos && !is_utf16) || is_ours ||
      std::any_of(project::players().begin(), project::players().end(), is_played))
    return {};
  return io::text_if_any(source, path);
}

/// Whether a string that named a removed file leads to one that is still there, such as the same file in a new place.
bool names_a_file(std::string_view string, const std::vector<std::string>& files) {
  string = string.substr(0, string.find('?'));
  while (string.starts_with('.') || string.starts_with('/')) string.remove_prefix(1);
  return std::any_of(files.begin(), files.end(), [&](const std::string& file) {
    return path::stem(file) == string || ("/" + file).ends_with("/" + std::string(string));
  });
}

}  // namespace

void add_losses(const History& history, const std::vector<FoundFile>& files, const SummaryOf& summary_of,
                std::vector<checks::Losses>& losses) {
  const auto add = [&](std::optional<checks::Losses> lost) {
    const auto is_known = [&](const checks::Losses& each) {
      return each.asset == lost->asset && each.names == lost->names;
    };
    if (lost && std::none_of(losses.begin(), losses.end(), is_known)) losses.push_back(std::move(*lost));
  };
  std::vector<const FoundFile*> added;
  for (const FoundFile& found : files) {
    if (player_of(found.format) == nullptr || split_packaged(found.path)) continue;
    bool is_new = !history.is_unchanged || !history.is_unchanged(found.path);
    history.read(found.path, [&](const Views& views) {
      const checks::FileSummary now = summary_of(found);
      add(losses_between(checks::FileSummary::of(found.path, views), &now, history.name));
      is_new = false;
    });
    if (is_new) added.push_back(&found);
  }
  std::vector<checks::FileSummary> newcomers;
  for (const std::string& path : history.removed) {
    if (!may_be_played(path)) continue;
    history.read(path, [&](const Views& views) {
      const checks::FileSummary then = checks::FileSummary::of(path, views);
      add(losses_between(then, nullptr, history.name));
      for (const FoundFile* found : std::exchange(added, {})) newcomers.push_back(summary_of(*found));
      add(losses_to_successor(then, newcomers, history.name));
    });
  }
}

std::vector<checks::LostNames::Sighting> sightings_of(const std::vector<checks::Losses>& losses,
                                                      const Workspace& workspace, const project::Tree& tree,
                                                      const std::vector<std::string>& roots) {
  std::set<std::string> shipped;
  for (const std::string& root : roots)
    for (const std::string& file : shipped_files(tree, root)) shipped.insert(workspace.normalise(file));
  std::vector<std::string> played;
  std::copy_if(shipped.begin(), shipped.end(), std::back_inserter(played), may_be_played);

  const auto is_lost = [&](std::string_view string) {
    return std::any_of(losses.begin(), losses.end(),
                       [&](const checks::Losses& each) { return !each.held_by(string).empty(); });
  };
  std::vector<checks::LostNames::Sighting> sightings;
  for (const std::string& path : shipped) {
    const std::string text = searched_text(workspace, tree.source, path);
    std::vector<code::WrittenString> strings = code::strings_in(path, text, is_lost);
    code::drop_spent_strings(path, text, strings);
    const bool mentions_player =
        !strings.empty() && std::any_of(project::players().begin(), project::players().end(),
                                        [&](const project::Player* player) { return player->is_mentioned(text); });
    for (const code::WrittenString& string : strings)
      for (const checks::Losses& each : losses)
        if (!each.held_by(string.text).empty() && !(each.is_removed && names_a_file(string.text, played)))
          sightings.push_back({&each, string.text, path, string.line,
                               mentions_player || text.find(path::file_name(each.asset)) != std::string::npos});
  }
  return sightings;
}

}  // namespace animaudit::runner
