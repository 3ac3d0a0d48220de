#include "oracles/model/motion/conversion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include <utility>
#include "oracles/io/text.hpp"
#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {
namespace {

/// Less than this share of the body's size is the rounding of floats, and no movement.
constexpr double rounding_share = 1e-5;

/// Translations are taken from world positions, so that the scales that Poses cannot hold end up in them.
/// Rest rotations go into the offsets, since in a BVH no rotation means the rest pose.
Poses poses_of_clip(const Clip& clip) {
  Poses poses = Poses::at_rest(clip.joints(), clip.motion().frame_time(), clip.frame_count());
  poses.bones_are_assumed = clip.motion().bones_are_assumed;
  std::vector<Quat> world(poses.joints.size());
  std::vector<Quat> rest(poses.joints.size());
  for (std::size_t j = 0; j < rest.size(); ++j) {
    Joint& joint = poses.joints[j];
    rest[j] =
        (joint.is_root() ? Quat{} : rest[joint.parent_index()]) * normalised(std::exchange(joint.rest.rotation, {}));
    for (Vec3& tip : joint.end_sites) tip = rotate(rest[j], tip);
  }
  for (std::size_t frame = 0; frame < clip.frame_count(); ++frame) {
    for (std::size_t j = 0; j < poses.joints.size(); ++j) {
      const Joint& joint = poses.joints[j];
      const Quat above = joint.is_root() ? Quat{} : world[joint.parent_index()];
      const Vec3 origin = joint.is_root() ? Vec3{} : clip.position(joint.parent_index(), frame);
      const Quat rest_above = joint.is_root() ? Quat{} : rest[joint.parent_index()];
      const Quat local = rest_above * normalised(clip.motion().rotation(j, frame)) * inverse(rest[j]);
      world[j] = above * local;
      poses.rotations[poses.at(frame, j)] = local;
      poses.translations[poses.at(frame, j)] = rotate(inverse(above), clip.position(j, frame) - origin);
    }
  }
  for (std::size_t j = 0; j < poses.joints.size() && clip.frame_count() > 0; ++j) {
    Joint& joint = poses.joints[j];
    joint.rest.translation = poses.translations[poses.at(0, j)];
    joint.scales = false;
    joint.translates = joint.is_root();
    for (std::size_t frame = 0; frame < clip.frame_count(); ++frame)
      joint.translates |=
          length(poses.translations[poses.at(frame, j)] - joint.rest.translation) > rounding_share * clip.size();
    for (std::size_t frame = 0; !joint.translates && frame < clip.frame_count(); ++frame)
      poses.translations[poses.at(frame, j)] = joint.rest.translation;
  }
  return poses;
}

const View& chosen_clip(const Conversion& conversion) {
  std::vector<const View*> clips;
  std::vector<std::string> names;
  for (const View& view : conversion.views) {
    if (view.type != typeid(Clip)) continue;
    clips.push_back(&view);
    names.push_back(view.clip);
  }
  if (clips.empty()) throw std::invalid_argument("it holds no motion that can be converted");
  if (conversion.clip.empty()) {
    if (clips.size() > 1 && !names.front().empty())
      conversion.tell(fmt::format("the first of {} clips, {}, is converted; --animation names another", clips.size(),
                                  text::quoted(names.front())));
    return *clips.front();
  }
  for (std::size_t i = 0; i < clips.size(); ++i)
    if (conversion.clip == names[i] || conversion.clip == fmt::format("#{}", i)) return *clips[i];
  throw std::invalid_argument(
      fmt::format("it has no clip {}{}", text::quoted(conversion.clip), text::suggestion(conversion.clip, names)));
}

Poses all_poses(const Conversion& conversion) {
  if (!conversion.clip.empty()) chosen_clip(conversion);  // A name that is wrong is refused for every format.
  if (const auto* exact = find_view<ExactPoses>(conversion.views))
    if (auto poses = exact->make()) return std::move(*poses);
  const View& view = chosen_clip(conversion);
  if (view.data == nullptr) throw std::invalid_argument("it holds no motion that can be converted: " + view.why_not);
  return poses_of_clip(*static_cast<const Clip*>(view.data));
}

}  // namespace

Poses poses_to_convert(const Conversion& conversion) {
  Poses poses = all_poses(conversion).thinned(conversion.every, std::max<std::size_t>(conversion.multiple_of, 1));
  if (poses.frame_count() == 0) throw std::invalid_argument("no frame is left");
  if (std::any_of(poses.joints.begin(), poses.joints.end(), [](const Joint& joint) { return joint.scales; }))
    conversion.tell("scale channels are left out");
  if (poses.bones_are_assumed || poses.bones_are_typical)
    conversion.tell("the file has no bone lengths or root positions of its own, so stand-ins are used");
  return poses;
}

}  // namespace animaudit::motion
