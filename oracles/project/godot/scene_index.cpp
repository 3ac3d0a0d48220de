#include "oracles/project/godot/scene_index.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/project/godot/retargeting.hpp"
#include "oracles/project/godot/scene_tree.hpp"

namespace animaudit::godot {
namespace {

motion::Trs trs_of(Held transform) {
  return transform.value != nullptr ? transform_of(transform.value->numbers).decomposed() : motion::Trs{};
}

/// The bones that a node lists, under one root that places them as the scene does. Empty if a parent is not among them.
engine::Skeleton skeleton_of(const SceneNode& node) {
  skin::Affine placement;
  for (const SceneNode* above = &node; above->parent != nullptr; above = above->parent)
    placement = skin::Affine::of(trs_of((*above)["transform"])) * placement;
  std::multimap<std::string, std::size_t> by_parent;
  for (std::size_t bone = 0; node.properties.contains(fmt::format("bones/{}/name", bone)); ++bone) {
    const Held parent = node[fmt::format("bones/{}/parent", bone)];
    by_parent.emplace(parent.value != nullptr ? parent.value->text : "-1", bone);
  }
  engine::Skeleton skeleton{{.name = node.name, .rest = placement.decomposed()}};
  const Held scale = node["motion_scale"];
  const double motion_scale = scale.value != nullptr ? io::parse_number(scale.value->text).value_or(1) : 1;
  std::vector<std::string> numbers{"-1"};
  for (std::size_t parent = 0; parent < skeleton.size(); ++parent) {
    for (auto [at, end] = by_parent.equal_range(numbers[parent]); at != end; ++at) {
      const std::string& name = node[fmt::format("bones/{}/name", at->second)].value->text;
      skeleton.push_back(
          {name, static_cast<int>(parent), trs_of(node[fmt::format("bones/{}/rest", at->second)]), name, motion_scale});
      numbers.push_back(std::to_string(at->second));
    }
  }
  return skeleton.size() == by_parent.size() + 1 && !by_parent.empty() ? skeleton : engine::Skeleton{};
}

class GodotIndex final : public engine::SceneIndex {
 public:
  explicit GodotIndex(const engine::Game& game) {
    engine::Tally unused;
    Files files(game, unused);
    files.index_project();
    for (const auto& [user, used] : files.links_between_files()) users_[used].push_back(user);
  }

  std::vector<std::string> users_of(const std::string& path) const override {
    return users_.contains(path) ? users_.at(path) : std::vector<std::string>{};
  }

  bool is_scene(const std::string& path) const override { return is_text_scene(path); }

  std::vector<engine::Skeleton> skeletons_in(const engine::Game& game, const std::string& path) const override {
    engine::Tally unused;
    Files files(game, unused);
    const ProjectFile* scene = files.at(path);
    std::vector<engine::Skeleton> skeletons;
    std::set<std::string> models;
    for (const SceneNode& node : scene != nullptr ? expand_scene(files, *scene) : std::deque<SceneNode>{}) {
      if (engine::Skeleton own = skeleton_of(node); !own.empty()) skeletons.push_back(std::move(own));
      const std::string& model = node.imported_from;
      if (model.empty() || !models.insert(model).second) continue;
      const auto map = files.bone_map(model);
      if (const auto& read = files.model(model); map && read)
        skeletons.push_back(map->empty() ? read->nodes : retargeted(*read, *map, files.import_of(model)));
    }
    return skeletons;
  }

 private:
  std::map<std::string, std::vector<std::string>> users_;
};

}  // namespace

std::unique_ptr<engine::SceneIndex> index_scenes(const engine::Game& game) {
  return std::make_unique<GodotIndex>(game);
}

}  // namespace animaudit::godot
