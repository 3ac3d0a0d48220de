// The games of a run, each followed as a whole.

#include <algorithm>
#include <mutex>

#include "checks/engines/unplayed.hpp"
#include "oracles/formats.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "runner/gate/selection.hpp"
#include "runner/surveys/game_losses.hpp"
#include "runner/surveys/surveys.hpp"
#include "runner/workspace/auditor.hpp"

namespace animaudit::runner {
namespace {

using engine::Engine;

bool is_model(const Format* format) { return format != nullptr && (format->kind == "gltf" || format->kind == "fbx"); }

Json to_note(const std::string& path, const engine::Model& model) {
  Json note{{"path", path}, {"clips", model.clips}, {"nodes", Json::array()}};
  for (const engine::Bone& node : model.nodes) note["nodes"].push_back(Json::array({node.name, node.parent}));
  return note;
}

engine::Model model_in(const Json& note) {
  engine::Model model{note.at("clips")};
  for (const Json& node : note.at("nodes")) model.nodes.push_back({node.at(0), node.at(1)});
  return model;
}

std::shared_ptr<const checks::CodeCoverage> code_behind(const std::set<engine::Reference>& references) {
  auto coverage = std::make_shared<checks::CodeCoverage>();
  for (const auto& [path, line, name] : references)
    coverage->names.insert({"name", name, path + ":" + std::to_string(line)});
  return coverage;
}

class GameSurvey final : public Survey {
 public:
  GameSurvey(const Workspace& workspace, const Discovery& discovery, const std::vector<std::string>& sighted)
      : workspace_(workspace), discovery_(discovery), source_(workspace.source()) {
    for (const Engine* engine : engine::engines()) {
      for (const std::string& marker : sighted)
        if (path::file_name(marker) == engine->marker && engine->is_at(source_, path::parent(marker)))
          roots_[{path::parent(marker), engine->name}] = engine;
      for (const FoundFile& found : discovery.files)
        if (found.format != nullptr && found.format->kind == engine->kind) add_root_above(found.path, *engine);
    }
  }

  /// A model is judged by its import settings, and a skeletal clip on a skeleton from a scene or a model.
  void select(Selection& selection, Notes& /*notes*/) override {
    bool may_have_new_skeleton = false;
    for (const std::string& changed : roots_.empty() ? std::set<std::string>{} : selection.changes().paths()) {
      const std::string owner = changed.substr(0, changed.rfind('.'));
      if ((changed.ends_with(".meta") || changed.ends_with(".import")) && index_of(discovery_.files, owner) &&
          is_model(format_by_extension(owner)))
        selection.require(owner);
      may_have_new_skeleton |= is_model(format_by_extension(changed)) || changed.ends_with(".tscn") ||
                               changed.ends_with(".prefab") || changed.ends_with(".unity");
    }
    for (const FoundFile& found : discovery_.files)
      if (may_have_new_skeleton && found.format != nullptr && is_engines_own(*found.format))
        selection.require_if_it_reads_a_change(found.path);
  }

  Json note(const FoundFile& found, const LoadedFile& file, const io::Observations& /*read*/) override {
    if (found.format == nullptr || (!is_model(found.format) && !is_engines_own(*found.format))) return {};
    const Views views = file.views();
    if (!is_damaged(views)) {
      const std::scoped_lock lock(mutex_);
      names_[found.path] = engine::names_offered_by(views);
    }
    const auto model = engine::model_of(views);
    return model ? to_note(found.path, *model) : Json();
  }

  void look_back(const History& history) override {
    has_history_ = true;
    for (const auto& [root, engine] : roots_) {
      const auto is_of_game = [&, &folder = root.first, own = engine](const std::string& path) {
        return path::is_within(workspace_.absolute(path), workspace_.absolute(folder)) && may_offer_names(*own, path);
      };
      add_game_losses(history, discovery_.files, is_of_game, std::bind_front(&GameSurvey::names_of, this),
                      losses_[root]);
    }
  }

  Views finish(Notes& notes) override {
    std::map<std::string, engine::Model> models;
    follow([&](const std::string& path) {
      if (!models.contains(path) && index_of(discovery_.files, path))
        notes.for_each([&](const FoundFile& found) { return found.path == path; },
                       [&](const Json& note) { models[note.at("path")] = model_in(note); });
      return models.contains(path) ? std::optional(models.at(path)) : read_model(path);
    });
    for (auto* remarks : {&references_.broken, &references_.unchecked, &references_.stuck})
      std::erase_if(*remarks, [&](const engine::References::Remark& each) { return !is_audited(each.reference.path); });
    const auto is_of_an_engine = [](const auto& root) { return !root.second->kind.empty(); };
    if (references_.unchecked.empty() && references_.checked.empty() && lost_.sightings.empty() &&
        std::ranges::none_of(roots_, is_of_an_engine))
      return {};
    return has_history_ ? Views{View::of(references_), View::of(lost_)} : Views{View::of(references_)};
  }

  void reconsider(reports::Report& report) override {
    for (const engine::Reference& each : references_.checked)
      report.names_in_code.checked += is_audited_script(each.path) ? 1U : 0U;
    for (const auto& each : references_.unchecked)
      report.names_in_code.unchecked += is_audited_script(each.reference.path) ? 1U : 0U;
    for (reports::Entry& entry : report.entries) {
      lower_unplayed(references_, workspace_.policy(), entry.path, entry.outcome.findings);
      if (const auto answered = references_.answered.find(entry.path); answered != references_.answered.end())
        entry.code = code_behind(answered->second);
    }
  }

  io::UnreadFiles unread() const override { return source_.unread(); }
  io::Observations observed() const override { return source_.observed(); }

  /// For a command that has no notes. The games are followed only if something was lost.
  const engine::LostNames& lost_names(const History& history) {
    look_back(history);
    if (std::ranges::any_of(losses_, [](const auto& each) { return !each.second.empty(); }))
      follow(std::bind_front(&GameSurvey::read_model, this));
    return lost_;
  }

 private:
  using Root = std::pair<std::string, std::string_view>;

  static bool is_engines_own(const Format& format) {
    return std::ranges::count(engine::engines(), format.kind, &Engine::kind) > 0;
  }

  static bool may_offer_names(const Engine& engine, const std::string& path) {
    static const std::set<std::string> endings{".controller", ".tscn", ".escn", ".tres", ".res"};
    return is_model(format_by_extension(path)) ? engine.names_takes
                                               : !engine.kind.empty() && endings.contains(path::extension(path));
  }

  /// Nothing for a file that cannot be read, which has lost nothing that is known.
  std::optional<engine::OfferedNames> names_of(const FoundFile& found) {
    if (names_.contains(found.path)) return names_.at(found.path);
    const LoadedFile file(workspace_.source(), found.path, *found.format,
                          {.is_compared = false, .tree = workspace_.tree_of(found.path)});
    return is_damaged(file.views()) ? std::nullopt : std::optional(engine::names_offered_by(file.views()));
  }

  /// For a model that is not among the audited files.
  std::optional<engine::Model> read_model(const std::string& path) {
    const Format* format = format_by_extension(path);
    if (!is_model(format) || source_.stat(path).type != io::EntryType::file) return std::nullopt;
    return engine::model_of(
        LoadedFile(source_, path, *format, {.is_compared = false, .tree = workspace_.tree_of(path)}).views());
  }

  void follow(const std::function<std::optional<engine::Model>(const std::string&)>& model_at) {
    for (const auto& [root, engine] : roots_) {
      const engine::Game game{source_, root.first, model_at};
      engine::Tally tally;
      engine->follow(game, tally);
      tally.add_to(references_);
      if (!losses_[root].empty()) find_lost_names(*engine, game, losses_[root], references_, lost_);
    }
  }

  void add_root_above(const std::string& asset, const Engine& engine) {
    const auto [entry, is_new] = root_by_folder_.try_emplace({path::parent(asset), engine.name});
    if (is_new) entry->second = engine.root_above(source_, path::parent(asset));
    if (const auto& root = entry->second) {
      roots_[{*root, engine.name}] = &engine;
    } else {
      references_.unchecked.push_back({{asset}, "no folder above it has " + std::string(engine.marker)});
    }
  }

  /// The whole project is followed, and a run on a part of it reports on that part.
  bool is_audited(const std::string& path) const {
    const auto holds_it = [&](const std::string& folder) {
      return path::is_within(workspace_.absolute(path), workspace_.absolute(folder));
    };
    return index_of(discovery_.files, path) ||
           (std::ranges::any_of(discovery_.folders, holds_it) && !is_excluded(workspace_, path));
  }

  bool is_audited_script(const std::string& path) const {
    const auto has_ending = [&](const Engine* each) {
      return std::ranges::count(each->script_endings, path::extension(path)) > 0;
    };
    return std::ranges::any_of(engine::engines(), has_ending) && is_audited(path);
  }

  const Workspace& workspace_;
  const Discovery& discovery_;
  io::RecordingSource source_;
  std::map<Root, const Engine*> roots_;
  std::map<Root, std::optional<std::string>> root_by_folder_;
  engine::References references_;
  std::mutex mutex_;
  std::map<std::string, engine::OfferedNames> names_;  ///< of the assets that this run has read
  bool has_history_ = false;
  std::map<Root, GameLosses> losses_;
  engine::LostNames lost_;
};

checks::Outcome judge_game_losses(const Workspace& workspace, const std::vector<FoundFile>& files,
                                  const History& history) {
  std::set<std::string> folders;
  for (const FoundFile& found : files)
    if (is_model(found.format)) folders.insert(path::parent(found.path));
  for (const std::string& removed : history.removed) folders.insert(path::parent(removed));
  std::vector<std::string> markers;
  for (const Engine* engine : engine::engines())
    for (const std::string& folder : folders)
      if (const auto root = engine->root_above(workspace.source(), folder))
        markers.push_back(path::join(*root, engine->marker));
  const Discovery discovery{.files = files};
  GameSurvey survey(workspace, discovery, markers);
  const engine::LostNames& lost = survey.lost_names(history);
  return lost.sightings.empty() ? checks::Outcome{} : Auditor(workspace).engine().audit_project({View::of(lost)});
}

}  // namespace

const SurveyKind game_survey{.make = [](const Workspace& workspace, const Discovery& discovery,
                                        const std::vector<std::string>& sighted) -> std::unique_ptr<Survey> {
                               return std::make_unique<GameSurvey>(workspace, discovery, sighted);
                             },
                             .looks_for =
                                 [](const SearchEntry& seen) {
                                   return std::ranges::count(engine::engines(), seen.entry.name, &Engine::marker) > 0;
                                 },
                             .judge_changes = judge_game_losses};

}  // namespace animaudit::runner
