// Plain `init`: looks at the working directory, and offers the configuration and the CI job that suit it.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "oracles/io/errors.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/engine/engine.hpp"
#include "reports/console.hpp"
#include "reports/report.hpp"
#include "runner/cli/init.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/surveys/app_scope.hpp"
#include "runner/surveys/surveys.hpp"
#include "runner/workspace/discovery.hpp"

namespace animaudit::runner {
namespace {

constexpr const char* job_path = ".github/workflows/animaudit.yml";
constexpr const char* godot_ignore_path = "golden/.gdignore";

constexpr std::string_view common_settings =
    R"(# `animaudit rules` lists the rules, and `animaudit explain RULE` their options.
version = 1
exclude = []
)";

constexpr std::string_view app_settings = R"(
# The CI job uses the release profile, which is the strictest. To use it everywhere:
# profile = "release"
)";

constexpr std::string_view clip_settings = R"(
# To accept today's faults, run `animaudit check --write-baseline animaudit.baseline.jsonl` and set:
# baseline = "animaudit.baseline.jsonl"
)";

constexpr std::string_view golden_settings = R"(
# `animaudit bless` stores a snapshot of each asset here, and `animaudit check` holds the assets to them.
[golden]
dir = "golden"

[rules]
)";

constexpr std::string_view clip_rules = R"(# "motion.pop" = "error"
# "motion.frame-rate" = { fps = 30 }
)";

constexpr std::string_view game_rules = R"(# To fail on a name that could not be followed to its target:
# "engine.unchecked" = "error"
)";

constexpr std::string_view gesture_rules = R"(# To refuse a bad take, and not only warn of it:
# landmarks = "error"
)";

constexpr std::string_view job_start = R"(name: animations
on: pull_request
permissions:
  contents: read
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          lfs: true
          submodules: true
)";

constexpr std::string_view install_step =
    R"(      # The installed packages give the version of the animation runtime.
      - run: {}
        working-directory: {}
)";

constexpr std::string_view audit_step =
    R"(      - run: npx --yes animaudit@{} check {} --format github --report "markdown=$GITHUB_STEP_SUMMARY"
)";

struct Contents {
  std::vector<std::string> apps;
  /// The root of each, with its engine.
  std::set<std::pair<std::string, const engine::Engine*>> games;
  std::map<std::string_view, std::size_t> assets_by_kind;
  std::size_t unreadable = 0;
  bool has_clips = false;
  bool is_gesture_project = false;
  std::string install_steps;  ///< for the CI job
};

void add_games(const Workspace& workspace, const Discovery& discovery, Contents& contents) {
  for (const engine::Engine* engine : engine::engines()) {
    std::set<std::string> folders;
    for (const FoundFile& found : discovery.files)
      if (found.format != nullptr && found.format->kind == (engine->kind.empty() ? "gltf" : engine->kind))
        folders.insert(path::parent(found.path));
    for (const std::string& folder : folders)
      if (const auto root = engine->root_above(workspace.source(), folder)) contents.games.emplace(*root, engine);
  }
}

Contents look_around(const Workspace& workspace) {
  constexpr std::array<std::string_view, 6> kinds_with_clips{"bvh", "gltf", "fbx", "tensor", "unity", "godot"};
  const Discovery discovery = discover(workspace, {"."}, nullptr, survey_kinds());
  Contents contents;
  std::map<std::string, std::string> installs;  // by folder
  for (const FoundFile& found : discovery.files)
    ++(found.format != nullptr ? contents.assets_by_kind[found.format->kind] : contents.unreadable);
  const project::Repository repository = repository_of(workspace, *discovery.listings, discovery);
  const std::vector<const project::App*> apps = repository.apps();
  std::map<std::pair<std::string, std::string_view>, std::vector<std::string>> files;  // by root and platform
  for (const project::App* app : apps) {
    const project::Project& project = *app->project;
    const auto has_it_as_part = [&](const project::App* other) { return other->project->has_as_part(project); };
    if (!app->is_audited || app->animations.empty() || std::any_of(apps.begin(), apps.end(), has_it_as_part)) continue;
    if (const std::string command = project.install_command(); !command.empty())
      installs.emplace(project.root, command);
    files[{project.root, project.platform.name}].push_back(
        text::count_of(app->animations.size(), fmt::format("{} file", app->player->name)));
  }
  for (const auto& [app, counts] : files)
    contents.apps.push_back(fmt::format("an app: {} in {}, with {}", app.second,
                                        app.first == "." ? "this folder" : app.first, text::listing(counts)));
  for (const auto& [folder, command] : installs)
    contents.install_steps += fmt::format(install_step, command, io::to_line(Json(folder)));
  add_games(workspace, discovery, contents);
  contents.has_clips = std::any_of(kinds_with_clips.begin(), kinds_with_clips.end(),
                                   [&](std::string_view kind) { return contents.assets_by_kind.contains(kind); });
  contents.is_gesture_project =
      contents.assets_by_kind.contains("gesture") ||
      workspace.source().stat("config/animation_defaults.json").type != io::EntryType::missing;
  return contents;
}

std::string account_of(const Contents& contents) {
  std::vector<std::string> lines = contents.apps;
  for (const auto& [root, engine] : contents.games)
    lines.push_back(fmt::format("a game: {} in {}", engine->name, root == "." ? "this folder" : root));
  std::ranges::sort(lines.begin() + std::ssize(contents.apps), lines.end());
  if (contents.is_gesture_project) lines.emplace_back("a gesture project");
  std::vector<std::string> counts;
  counts.reserve(contents.assets_by_kind.size());
  for (const auto& [kind, count] : contents.assets_by_kind) counts.push_back(fmt::format("{} {}", count, kind));
  if (!counts.empty())
    lines.push_back(
        fmt::format("{}: {}", contents.has_clips ? "clips and other assets" : "assets", text::join(counts, ", ")));
  if (contents.unreadable > 0)
    lines.push_back(text::count_of(contents.unreadable, "file") +
                    " that cannot be audited; `animaudit check` says why");
  std::string account = lines.empty() ? "Found no animation assets here yet.\n" : "Found\n";
  for (const std::string& line : lines) account += reports::console_line("  " + line) + '\n';
  return account;
}

/// What would change a verdict is offered as a comment, so that the choice is the user's.
std::string settings_for(const Contents& contents) {
  std::string settings(common_settings);
  if (!contents.apps.empty()) settings += app_settings;
  if (contents.has_clips) settings += clip_settings;
  settings += golden_settings;
  if (contents.has_clips) settings += clip_rules;
  if (!contents.games.empty()) settings += game_rules;
  if (contents.is_gesture_project) settings += gesture_rules;
  return settings;
}

/// What ships is audited whole. A collection of assets may be large, so only its changes are.
std::string job_for(const Contents& contents) {
  const bool ships = !contents.apps.empty() || contents.is_gesture_project;
  return std::string(job_start) + contents.install_steps +
         fmt::format(audit_step, reports::tool_version(),
                     ships ? "--profile release" : R"(--since "origin/$GITHUB_BASE_REF")");
}

}  // namespace

int init_project(bool force, bool writes_job) {
  const io::DiskSource disk;
  const auto exists = [&](const std::string& path) { return disk.stat(path).type != io::EntryType::missing; };
  const std::string config_path(config_name);
  const bool keeps_config = writes_job && exists(config_path);
  for (const std::string& path : {keeps_config ? "" : config_path, std::string(writes_job ? job_path : "")})
    if (!path.empty() && !force && exists(path)) throw UserError(fmt::format("{} exists; --force replaces it", path));

  // A configuration that is about to be replaced may be broken, so it is not read.
  const Contents contents =
      look_around(keeps_config ? Workspace(Request{}, disk) : Workspace(parse_config("", config_path), disk));
  print(account_of(contents));
  if (!keeps_config) {
    io::write_atomically(config_path, settings_for(contents));
    print(fmt::format("Wrote {}. Run `animaudit bless` to store the goldens, and commit both.\n", config_path));
    // Godot would list the goldens among its own files.
    if (contents.games.contains({".", &engine::godot_engine}) && !exists(godot_ignore_path)) {
      io::write_atomically(godot_ignore_path, "");
      print(fmt::format("Wrote {}, so that Godot leaves the goldens alone.\n", godot_ignore_path));
    }
  }
  constexpr std::string_view npm_caveat =
      "It installs this version of animaudit from npm, so use it only if that is published there.";
  if (!writes_job) {
    print(fmt::format("\n`animaudit init --ci` writes this job for GitHub to {}. {}\n\n{}", job_path, npm_caveat,
                      job_for(contents)));
    return 0;
  }
  io::write_atomically(job_path, job_for(contents));
  print(fmt::format("Wrote {}. {}\n", job_path, npm_caveat));
  return 0;
}

}  // namespace animaudit::runner
