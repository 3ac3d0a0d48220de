// The Unity and Godot projects of a run, each followed as a whole.

#include <algorithm>
#include <array>

#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/model/skin/character.hpp"
#include "oracles/project/engine/engine.hpp"
#include "oracles/project/tree.hpp"
#include "runner/surveys/surveys.hpp"

namespace animaudit::runner {
namespace {

constexpr std::array engines{&engine::godot_engine, &engine::unity_engine};

class GameSurvey final : public Survey {
 public:
  GameSurvey(const Workspace& workspace, const Discovery& discovery, const std::vector<std::string>& sighted)
      : workspace_(workspace), discovery_(discovery), source_(workspace.source()) {
    for (const engine::Engine* engine : engines) {
      for (const std::string& marker : sighted)
        if (path::file_name(marker) == engine->marker) roots_[{path::parent(marker), engine->kind}] = engine;
      for (const FoundFile& found : discovery.files)
        if (found.format != nullptr && found.format->kind == engine->kind) add_root_above(found.path, *engine);
    }
  }

  Json note(const FoundFile& found, const LoadedFile& file, const io::Observations& /*read*/) override {
    const auto* character = find_view<skin::Character>(file.views());
    if (character == nullptr) return {};
    Json note{{"path", found.path}, {"clips", Json::array()}, {"nodes", Json::array()}};
    for (const skin::Animation& animation : character->animations) note["clips"].push_back(animation.name);
    for (const skin::Node& node : character->nodes) note["nodes"].push_back(node.name);
    return note;
  }

  Views finish(Notes& notes) override {
    std::map<std::string, engine::Model> models;
    const auto model_at = [&](const std::string& path) {
      if (!models.contains(path) && index_of(discovery_.files, path))
        notes.for_each([&](const FoundFile& found) { return found.path == path; },
                       [&](const Json& note) { models[note.at("path")] = {note.at("clips"), note.at("nodes")}; });
      return models.contains(path) ? std::optional(models.at(path)) : std::nullopt;
    };
    for (const auto& [root, engine] : roots_) {
      engine::Tally tally;
      engine->follow({source_, root.first, model_at}, tally);
      tally.add_to(references_);
    }
    for (auto* remarks : {&references_.broken, &references_.unchecked})
      std::erase_if(*remarks, [&](const engine::References::Remark& each) { return !is_audited(each.reference.path); });
    return roots_.empty() && references_.unchecked.empty() ? Views{} : Views{View::of(references_)};
  }

  io::Observations observed() const override { return source_.observed(); }

 private:
  void add_root_above(const std::string& asset, const engine::Engine& engine) {
    for (std::string folder = path::parent(asset);; folder = path::join(folder, "..")) {
      if (roots_.contains({folder, engine.kind}) || project::has_entry(source_, folder, engine.marker)) {
        roots_[{folder, engine.kind}] = &engine;
        return;
      }
      const std::string absolute = workspace_.absolute(folder);
      if (path::parent(absolute) == absolute || project::has_entry(source_, folder, ".git")) break;
    }
    references_.unchecked.push_back({{asset}, "no folder above it has " + std::string(engine.marker)});
  }

  /// The whole project is followed, and a run on a part of it reports on that part.
  bool is_audited(const std::string& path) const {
    const auto holds_it = [&](const std::string& folder) {
      return path::is_within(workspace_.absolute(path), workspace_.absolute(folder));
    };
    const auto covers_it = [&](const std::string& pattern) {
      return pattern::covers(pattern, workspace_.policy().in_project(path));
    };
    return index_of(discovery_.files, path) || (std::ranges::any_of(discovery_.folders, holds_it) &&
                                                std::ranges::none_of(workspace_.config().exclude, covers_it));
  }

  const Workspace& workspace_;
  const Discovery& discovery_;
  io::RecordingSource source_;
  std::map<std::pair<std::string, std::string_view>, const engine::Engine*> roots_;
  engine::References references_;
};

}  // namespace

const SurveyKind game_survey{.make = [](const Workspace& workspace, const Discovery& discovery,
                                        const std::vector<std::string>& sighted) -> std::unique_ptr<Survey> {
                               return std::make_unique<GameSurvey>(workspace, discovery, sighted);
                             },
                             .looks_for =
                                 [](const SearchEntry& seen) {
                                   return std::ranges::any_of(engines, [&](const engine::Engine* engine) {
                                     return seen.entry.name == engine->marker;
                                   });
                                 }};

}  // namespace animaudit::runner
