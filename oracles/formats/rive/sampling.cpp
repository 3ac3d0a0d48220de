#include "oracles/formats/rive/sampling.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <set>

#include "oracles/formats/rive/choosing.hpp"
#include "oracles/formats/rive/influences.hpp"
#include "oracles/formats/rive/playback.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

constexpr std::uint32_t most_frames_by_default = 10'000;

std::vector<double> frames_to_sample(const SampleRequest& request, const Animation* animation) {
  for (const double frame : request.frames)
    if (!(frame >= 0 && frame <= no_id))
      throw UserError(fmt::format("there is no frame {}; frames count from 0", frame));
  if (!request.frames.empty()) return request.frames;
  const std::uint32_t last = animation != nullptr ? animation->duration() : 0;
  if (last > most_frames_by_default)
    throw UserError(fmt::format("the animation has {} frames; choose some with --frames", last));
  std::vector<double> frames(last + 1);
  std::iota(frames.begin(), frames.end(), 0.0);
  return frames;
}

double as_played(double value) {
  return io::shortest(static_cast<float>(std::abs(value) < 1e38 ? value : value * HUGE_VAL));
}

void add_pose(const Pose& pose, const Object& component, std::uint32_t id, Json& node) {
  const auto add = [&](const char* name, Key key) { node[name].push_back(as_played(pose.value(id, key))); };
  if (const auto keys = position_keys(component)) {
    add("x", keys->first);
    add("y", keys->second);
  }
  add("rotation", Key::TransformComponent_rotation);
  add("scale_x", Key::TransformComponent_scaleX);
  add("scale_y", Key::TransformComponent_scaleY);
  if (component.is(Type::Bone)) add("length", Key::Bone_length);
  Matrix world = pose.world(id);
  for (double& value : world.m) value = as_played(value);
  node["world"].push_back(world.m);
}

}  // namespace

void sample(const Scene& scene, const SampleRequest& request, Json& out) {
  const Artboard* artboard = choose(scene.artboards, request.artboard, "artboard");
  if (artboard == nullptr) return;
  const Animation* animation = choose(artboard->animations, request.animation, "animation");
  const std::vector<double> frames = frames_to_sample(request, animation);
  const auto influences = unevaluated_influences(*artboard, animation);

  std::set<std::string_view> partial;
  std::vector<std::uint32_t> ids;
  Json nodes = Json::array();
  for (std::uint32_t id = 1; id < artboard->components.size(); ++id) {
    const Object* component = artboard->components[id];
    if (!is_a(component, Type::TransformComponent)) continue;
    ids.push_back(id);
    nodes.push_back({{"index", id},
                     {"name", component->name()},
                     {"type", name_of(component->type)},
                     {"parent", artboard->parent_of(id)}});
    if (!influences[id].empty()) nodes.back()["partial"] = influences[id];
    partial.insert(influences[id].begin(), influences[id].end());
  }
  for (const double frame : frames) {
    const Pose pose = animation != nullptr ? Pose(*artboard, *animation, frame) : Pose(*artboard);
    for (std::size_t i = 0; i < ids.size(); ++i) add_pose(pose, *artboard->components[ids[i]], ids[i], nodes[i]);
  }
  out.erase("nodes");
  out["artboard"] = artboard->name();
  if (animation != nullptr) out["animation"] = animation->name();
  out["frames"] = frames;
  out["partial"] = partial;
  out["nodes"] = std::move(nodes);
}

}  // namespace animaudit::rive
