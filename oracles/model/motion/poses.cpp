#include "oracles/model/motion/poses.hpp"

#include <algorithm>

#include "oracles/model/motion/statistics.hpp"

namespace animaudit::motion {
namespace {

std::vector<std::vector<std::size_t>> children_of(const std::vector<Joint>& joints) {
  std::vector<std::vector<std::size_t>> children(joints.size());
  for (std::size_t j = 0; j < joints.size(); ++j)
    if (!joints[j].is_root()) children[joints[j].parent_index()].push_back(j);
  return children;
}

Vec3 across(Vec3 v, Vec3 axis) { return v - axis * (dot(v, axis) / dot(axis, axis)); }

/// The direction of the first frame that has one, at the median length.
Vec3 rest_bone(const Poses& poses, std::span<const Vec3> positions, std::size_t joint) {
  std::vector<double> lengths;
  Vec3 first;
  for (std::size_t frame = 0; frame < poses.frame_count(); ++frame) {
    const Vec3 bone =
        positions[poses.at(frame, joint)] - positions[poses.at(frame, poses.joints[joint].parent_index())];
    if (!std::isfinite(length(bone))) continue;
    lengths.push_back(length(bone));
    if (length(first) == 0) first = bone;
  }
  return length(first) > 0 ? first * (median(lengths) / length(first)) : Vec3{};
}

/// Turns world positions into local transforms, a frame at a time. Parents come before their children.
class Aimer {
 public:
  explicit Aimer(const std::vector<Joint>& joints)
      : joints_(joints), aims_(children_of(joints)), world_(joints.size()) {
    double shortest = 0;
    for (const Joint& joint : joints) shortest = std::max(shortest, length(joint.rest.translation) / 50);
    // A tiny bone points wherever rounding sends it, so a joint is aimed by the first real bones below it.
    for (std::size_t j = aims_.size(); j-- > 0;) {
      std::vector<std::size_t> real;
      for (const std::size_t child : aims_[j]) {
        const bool is_real = length(joints[child].rest.translation) > shortest;
        if (is_real || !aims_[child].empty()) real.push_back(is_real ? child : aims_[child].front());
      }
      // Nor does a second bone that is in line with the first tell the twist.
      while (real.size() > 1 && length(across(joints[real[1]].rest.translation, joints[real[0]].rest.translation)) <
                                    0.1 * length(joints[real[1]].rest.translation))
        real.erase(real.begin() + 1);
      aims_[j] = std::move(real);
    }
  }

  void aim(std::span<const Vec3> positions, Quat* rotations, Vec3* translations) {
    for (std::size_t j = 0; j < joints_.size(); ++j) {
      const Joint& joint = joints_[j];
      const std::vector<std::size_t>& aims = aims_[j];
      const Quat parent = joint.is_root() ? Quat{} : world_[joint.parent_index()];
      const auto bone = [&](std::size_t to) { return rotate(inverse(parent), positions[to] - positions[j]); };
      Quat local = aims.empty() ? Quat{} : rotation_between(joints_[aims[0]].rest.translation, bone(aims[0]));
      if (aims.size() > 1 && length(bone(aims[0])) > 0) {
        const Vec3 axis = bone(aims[0]) * (1 / length(bone(aims[0])));
        const Vec3 from = across(rotate(local, joints_[aims[1]].rest.translation), axis);
        const Vec3 to = across(bone(aims[1]), axis);
        local = from_rotation_vector(axis * std::atan2(dot(cross(from, to), axis), dot(from, to))) * local;
      }
      rotations[j] = local;
      world_[j] = parent * local;
      translations[j] =
          joint.is_root() ? positions[j] : rotate(inverse(parent), positions[j] - positions[joint.parent_index()]);
    }
  }

 private:
  const std::vector<Joint>& joints_;
  std::vector<std::vector<std::size_t>> aims_;
  std::vector<Quat> world_;
};

}  // namespace

Quat rotation_between(Vec3 from, Vec3 to) {
  const Vec3 axis = cross(from, to);
  const double scalar = length(from) * length(to) + dot(from, to);
  const double size = std::hypot(scalar, length(axis));
  if (size > 1e-9 * length(from) * length(to)) return {scalar / size, axis.x / size, axis.y / size, axis.z / size};
  if (!(length(from) * length(to) > 0)) return {};
  const Vec3 any = cross(from, std::abs(from.x) < std::abs(from.y) ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
  return from_rotation_vector(any * (std::numbers::pi / length(any)));
}

Quat from_rotation_vector(Vec3 radians) {
  const double angle = length(radians);
  const Vec3 v = angle == 0 ? Vec3{} : radians * (std::sin(angle / 2) / angle);
  return {std::cos(angle / 2), v.x, v.y, v.z};
}

Poses Poses::at_rest(std::vector<Joint> joints, double frame_time, std::size_t frames) {
  Poses poses{std::move(joints), frame_time};
  poses.rotations.resize(frames * poses.joints.size());
  poses.translations.reserve(poses.rotations.size());
  for (std::size_t i = 0; i < poses.rotations.size(); ++i)
    poses.translations.push_back(poses.joints[i % poses.joints.size()].rest.translation);
  return poses;
}

Poses Poses::from_positions(std::vector<Joint> joints, double frame_time, std::span<const Vec3> positions) {
  const std::size_t frames = positions.size() / joints.size();
  Poses poses = at_rest(std::move(joints), frame_time, frames);
  const bool is_ordered = misplaced_joints(poses.joints).empty();
  for (std::size_t j = 0; j < poses.joints.size(); ++j) {
    Joint& joint = poses.joints[j];
    joint.translates = true;
    joint.rest.translation = is_ordered && !joint.is_root() && !joint.is_free ? rest_bone(poses, positions, j) : Vec3{};
  }
  poses.translations.assign(positions.begin(), positions.end());
  if (!is_ordered) return poses;

  Aimer aimer(poses.joints);
  const std::size_t count = poses.joints.size();
  for (std::size_t first = 0; first < positions.size(); first += count)
    aimer.aim(positions.subspan(first, count), &poses.rotations[first], &poses.translations[first]);
  return poses;
}

Motion motion_through(std::vector<Joint> joints, double frame_time, const Tracks& positions, std::size_t frames) {
  constexpr std::size_t frames_for_bones = 256;
  std::vector<Vec3> places;
  for (std::size_t frame = 0; frame < frames; frame += frames / frames_for_bones + 1)
    for (std::size_t j = 0; j < joints.size(); ++j) places.push_back(positions.vec3(3 * j, frame));
  Motion motion(Poses::from_positions(std::move(joints), frame_time, places).joints, frame_time, frames);
  if (!misplaced_joints(motion.joints()).empty()) return motion;
  Aimer aimer(motion.joints());
  places.resize(motion.joints().size());
  std::vector<Quat> rotations(places.size());
  std::vector<Vec3> translations(places.size());
  for (std::size_t frame = 0; frame < frames; ++frame) {
    for (std::size_t j = 0; j < places.size(); ++j) places[j] = positions.vec3(3 * j, frame);
    aimer.aim(places, rotations.data(), translations.data());
    for (std::size_t j = 0; j < places.size(); ++j) {
      motion.set_rotation(j, frame, rotations[j]);
      motion.set_translation(j, frame, translations[j]);
    }
  }
  return motion;
}

Motion Poses::to_motion() const {
  Motion motion(joints, frame_time, frame_count());
  motion.bones_are_assumed = bones_are_assumed;
  motion.bones_are_typical = bones_are_typical;
  motion.metres_per_unit = metres_per_unit;
  motion.world = world;
  for (std::size_t j = 0; j < joints.size(); ++j) {
    for (std::size_t frame = 0; frame < frame_count(); ++frame) {
      motion.set_rotation(j, frame, rotations[at(frame, j)]);
      if (joints[j].translates) motion.set_translation(j, frame, translations[at(frame, j)]);
    }
  }
  return motion;
}

std::vector<Vec3> Poses::world_positions() const {
  std::vector<Vec3> positions = translations;
  std::vector<Quat> turns = rotations;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Joint& joint = joints[i % joints.size()];
    if (joint.is_root()) continue;
    const std::size_t parent = at(i / joints.size(), joint.parent_index());
    positions[i] = positions[parent] + rotate(turns[parent], translations[i]);
    turns[i] = turns[parent] * rotations[i];
  }
  return positions;
}

Poses Poses::in_depth_first_order() const {
  const auto children = children_of(joints);
  std::vector<std::size_t> pending;
  for (std::size_t j = joints.size(); j-- > 0;)
    if (joints[j].is_root()) pending.push_back(j);
  Poses sorted = *this;
  std::vector<int> place(joints.size());
  for (std::size_t next = 0; !pending.empty(); ++next) {
    const std::size_t j = pending.back();
    pending.pop_back();
    pending.insert(pending.end(), children[j].rbegin(), children[j].rend());
    place[j] = static_cast<int>(next);
    sorted.joints[next] = joints[j];
    if (!joints[j].is_root()) sorted.joints[next].parent = place[joints[j].parent_index()];
    for (std::size_t frame = 0; frame < frame_count(); ++frame) {
      sorted.rotations[at(frame, next)] = rotations[at(frame, j)];
      sorted.translations[at(frame, next)] = translations[at(frame, j)];
    }
  }
  return sorted;
}

Poses Poses::thinned(std::size_t every, std::size_t multiple_of) const {
  const std::size_t frames = (frame_count() + every - 1) / every / multiple_of * multiple_of;
  Poses result = at_rest(joints, frame_time * static_cast<double>(every), frames);
  result.bones_are_assumed = bones_are_assumed;
  result.bones_are_typical = bones_are_typical;
  for (std::size_t i = 0; i < result.rotations.size(); ++i) {
    result.rotations[i] = rotations[at(i / joints.size() * every, i % joints.size())];
    result.translations[i] = translations[at(i / joints.size() * every, i % joints.size())];
  }
  return result;
}

}  // namespace animaudit::motion
