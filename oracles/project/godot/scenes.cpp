// Follows what the players, sprites and trees of a Godot project's scenes refer to.

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "oracles/formats/godot/import.hpp"
#include "oracles/formats/godot/state_graph.hpp"
#include "oracles/formats/godot/tracks.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/engine/states.hpp"
#include "oracles/project/godot/playables.hpp"
#include "oracles/project/godot/player_calls.hpp"
#include "oracles/project/godot/scene_index.hpp"
#include "oracles/project/godot/track_targets.hpp"

namespace animaudit::godot {
namespace {

using engine::Reference;

class SceneCheck {
 public:
  SceneCheck(Files& files, engine::Tally& tally) : files_(files), tally_(tally) {}

  /// Of the state machines in the trees that it has seen.
  std::map<const Section*, engine::StateGraph> graphs;

  void run(const SceneNode& node) {
    if (!is_player(node) && !is_sprite(node) && !is_tree(node)) return;
    const Clips clips(files_, node);
    for (const SceneNode* user : {&node, static_cast<const SceneNode*>(node.owner)})
      if (user != nullptr) files_.require_files((*user)["script"]);
    if (const Resource frames = is_sprite(node) ? frames_of(files_, node) : Resource{}; frames.section != nullptr)
      files_.require_files(frames["animations"]);
    for (const auto& [key, held] : node.properties) {
      const bool names_clip = key == "autoplay" || key.starts_with("next/") || (key == "animation" && is_sprite(node));
      if (names_clip && !text_of(*held.value).empty()) clips.check(held.reference(), key + " names", tally_);
    }
    if (is_tree(node)) check_tree(node, clips);
    // A tree with a player plays from that player's root.
    if (is_sprite(node) || (is_tree(node) && node.properties.contains("anim_player"))) return;
    const Held root_path = node["root_node"];
    const Destination root = follow_path(node, root_path.value != nullptr ? text_of(*root_path.value) : "..");
    for (const auto& [name, clip] : clips.all)
      if (clip.section != nullptr) check_tracks(files_, clip, root.node, tally_);
  }

 private:
  void check_root_motion(const Reference& path, const Clips& clips) {
    bool are_all_read = clips.doubt.empty();
    for (const auto& [name, clip] : clips.all) {
      are_all_read &= clip.section != nullptr;
      for (const Track& track : clip.section != nullptr ? tracks_of(*clip.section) : std::vector<Track>{})
        if (text_of(field_of(track, "path")) == path.name) return tally_.sound(path);
    }
    if (!are_all_read) return tally_.unknown(path, "the tracks of its clips are not all known");
    tally_.broken({path,
                   fmt::format("root motion is taken from {}, which no clip has a track for", text::quoted(path.name)),
                   true});
  }

  void check_tree(const SceneNode& tree, const Clips& clips) {
    if (const Held player = tree["anim_player"]; player.value != nullptr) {
      const Reference path = player.reference();
      follow_path(tree, path.name).is_absent
          ? tally_.broken({path, fmt::format("the player of {} is {}, which is not there", text::quoted(tree.name),
                                             text::quoted(path.name))},
                          tree.origin)
          : tally_.sound(path, tree.origin);
    }
    if (const Held track = tree["root_motion_track"]; track.value != nullptr && !text_of(*track.value).empty())
      check_root_motion(track.reference(), clips);
    std::set<const Section*> seen;
    for (std::vector pending{files_.resource(tree["tree_root"])}; !pending.empty();) {
      const Resource part = pending.back();
      pending.pop_back();
      if (part.section == nullptr || !seen.insert(part.section).second) continue;
      if (const Held clip = part["animation"];
          part.section->type() == "AnimationNodeAnimation" && !text_of(*clip.value).empty())
        clips.check(clip.reference(), "a tree plays", tally_);
      const std::map<std::string, Resource> inner_parts = parts_of(files_, part);
      for (const auto& [name, inner] : inner_parts) pending.push_back(inner);
      if (auto graph = graphs.contains(part.section) ? std::nullopt : graph_of(part.file->path, *part.section))
        graphs[part.section] = std::move(*graph);
      if (const Reference start = part["start_node"].reference(); !start.name.empty())
        inner_parts.contains(start.name)
            ? tally_.sound(start)
            : tally_.broken(
                  {start, fmt::format("a state machine starts in {}, which it lacks", text::quoted(start.name))});
    }
  }

  Files& files_;
  engine::Tally& tally_;
};

/// A model's clip is played only by its name, or by the file to which its import saves it.
void note_unplayed(const engine::Game& game, Files& files, bool has_computed_clip, engine::Tally& tally) {
  static const RE2 string(R"re("([^"\n]{1,200})")re", RE2::Latin1);
  static const RE2 unknown_player(
      R"re((?:save_to_file/enabled": true|animation/storage=(?:true|[12])|_script(?:/path)?="[^"]))re");
  if (has_computed_clip || files.model_paths.empty() ||
      std::ranges::any_of(files.resources, [](const std::string& each) { return !each.ends_with(".tres"); }))
    return;
  std::set<std::string> words;
  for (const auto* group : {&files.scenes, &files.resources, &files.script_paths}) {
    for (const std::string& path : *group) {
      const std::string text = io::text_if_any(game.source, path);
      std::string word;
      for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, string, &word);)
        words.insert(word.substr(word.rfind('/') + 1));
    }
  }
  std::set<std::string> names;
  for (const std::string& word : words) names.insert(as_imported(word));
  for (const std::string& path : files.model_paths) {
    const std::string& settings = files.import_of(path);
    if (settings.empty() || RE2::PartialMatch(settings, unknown_player) || !files.model(path)) continue;
    const std::vector<std::string>& clips = files.model(path).value().clips;
    for (const std::string& clip : clips)
      if (!clip.empty() && !names.contains(as_imported(clip))) tally.unplayed(path, clip);
  }
}

void follow_scenes(const engine::Game& game, engine::Tally& tally) {
  Files files(game, tally);
  files.index_project();
  PlayerCalls calls(files, tally);
  SceneCheck check(files, tally);
  for (const std::string& path : files.scenes) {
    try {
      const ProjectFile* scene = files.at(path);
      if (scene == nullptr) continue;
      for (const SceneNode& node : expand_scene(files, *scene)) {
        check.run(node);
        calls.follow(node);
      }
    } catch (const io::ReadError& error) {
      tally.unknown({path}, std::string("the scene ") + error.what());
    }
  }
  calls.count_the_rest();
  const auto may_name = [&](const std::string& state) {
    return !files.scripts.mentioning({state + '"', state + '\''}).empty();
  };
  for (const auto& [machine, graph] : check.graphs)
    find_stuck_states(graph, {may_name, calls.computed.contains(PlayerCalls::Use::Of::state)}, tally);
  note_unplayed(game, files, calls.computed.contains(PlayerCalls::Use::Of::clip), tally);
}

}  // namespace
}  // namespace animaudit::godot

const animaudit::engine::Engine animaudit::engine::godot_engine{.name = "Godot",
                                                                .kind = "godot",
                                                                .marker = "project.godot",
                                                                .script_endings = {".gd", ".cs"},
                                                                .follow = godot::follow_scenes,
                                                                .index = godot::index_scenes};
