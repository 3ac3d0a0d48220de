#include "oracles/project/godot/scene_index.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/model/skin/affine.hpp"
#include "oracles/project/godot/scene_tree.hpp"

namespace animaudit::godot {
namespace {

/// `Transform3D(...)` has the rows of its basis, and then its origin.
motion::Trs trs_of(Held transform) {
  constexpr std::size_t numbers_in_one = 12;
  if (transform.value == nullptr || transform.value->numbers.size() != numbers_in_one) return {};
  const std::vector<double>& m = transform.value->numbers;
  return skin::Affine{{{{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}}}, {m[9], m[10], m[11]}}
      .decomposed();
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
  std::vector<std::string> numbers{"-1"};
  for (std::size_t parent = 0; parent < skeleton.size(); ++parent) {
    for (auto [at, end] = by_parent.equal_range(numbers[parent]); at != end; ++at) {
      const std::string& name = node[fmt::format("bones/{}/name", at->second)].value->text;
      skeleton.push_back(
          {name, static_cast<int>(parent), trs_of(node[fmt::format("bones/{}/rest", at->second)]), name});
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

  /// Retargeting changes the rest pose of every bone, in ways that are not followed.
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
      if (const auto map = files.bone_map(model); map && map->empty() && files.model(model))
        skeletons.push_back(files.model(model).value().nodes);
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
