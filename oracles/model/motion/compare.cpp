#include "oracles/model/motion/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "oracles/io/text.hpp"

namespace animaudit::motion {
namespace {

using Matches = std::vector<std::optional<std::size_t>>;

std::string parent_name(const std::vector<Joint>& joints, std::size_t j) {
  return joints[j].is_root() ? "nothing" : text::quoted(joints[joints[j].parent_index()].name);
}

/// Changes of one kind are told as one, under the first joint concerned.
struct Tally {
  std::vector<std::string> items;
  std::vector<std::string> joints;
  const Joint* first = nullptr;

  void add(const Joint& joint, std::string item) {
    if (first == nullptr) first = &joint;
    items.push_back(std::move(item));
    joints.push_back(joint.name);
  }
  void tell(std::string_view what, bool has_line, std::vector<StructureChange>& changes) const {
    if (first == nullptr) return;
    changes.push_back({first->name,
                       fmt::format("{} {}: {}", text::count_of(items.size(), "joint"), what, text::listing(items, 3)),
                       has_line ? first->place.line : 0, std::nullopt, joints});
  }
};

double tip_distance(const Joint& a, const Joint& b, double unit) {
  const auto tips = [](const Joint& joint) {
    std::vector<Vec3> real = joint.end_sites;
    std::erase(real, Vec3{});
    return real;
  };
  std::vector<Vec3> before = tips(a);
  std::vector<Vec3> after = tips(b);
  before.resize(std::max(before.size(), after.size()));
  after.resize(before.size());
  double furthest = 0;
  for (std::size_t i = 0; i < before.size(); ++i)
    furthest = std::max(furthest, length(before[i] - after[i] * (1 / unit)));
  return furthest;
}

}  // namespace

Matches match_by_name(const std::vector<Joint>& from, const std::vector<Joint>& to) {
  std::map<std::string_view, std::vector<std::size_t>> unused;
  for (std::size_t j = to.size(); j-- > 0;) unused[to[j].name].push_back(j);
  Matches matches(from.size());
  for (std::size_t j = 0; j < from.size(); ++j) {
    std::vector<std::size_t>& candidates = unused[from[j].name];
    if (candidates.empty()) continue;
    matches[j] = candidates.back();
    candidates.pop_back();
  }
  return matches;
}

std::vector<StructureChange> topology_changes(const Clip& before, const Clip& after) {
  const std::vector<Joint>& old_joints = before.joints();
  const std::vector<Joint>& new_joints = after.joints();
  Matches was = match_by_name(new_joints, old_joints);
  Matches became = match_by_name(old_joints, new_joints);
  const auto keeps_parent = [&](std::size_t old_index, std::size_t new_index) {
    if (old_joints[old_index].is_root() || new_joints[new_index].is_root())
      return old_joints[old_index].is_root() == new_joints[new_index].is_root();
    return was[new_joints[new_index].parent_index()] == old_joints[old_index].parent_index();
  };

  Tally renamed, added, removed, moved, reordered;
  std::size_t latest = 0;
  for (std::size_t j = 0; j < new_joints.size(); ++j) {
    const Joint& joint = new_joints[j];
    const std::string name = text::quoted(joint.name);
    if (!was[j] && j < old_joints.size() && !became[j] && keeps_parent(j, j)) {
      was[j] = became[j] = j;
      renamed.add(joint, fmt::format("{} to {}", text::quoted(old_joints[j].name), name));
    } else if (!was[j]) {
      added.add(joint, name);
    } else if (!keeps_parent(*was[j], j)) {
      moved.add(joint,
                fmt::format("{} from {} to {}", name, parent_name(old_joints, *was[j]), parent_name(new_joints, j)));
    } else if (*was[j] < latest) {
      reordered.add(joint, name);
    } else {
      latest = *was[j];
    }
  }
  for (std::size_t j = 0; j < old_joints.size(); ++j)
    if (!became[j]) removed.add(old_joints[j], text::quoted(old_joints[j].name));

  std::vector<StructureChange> changes;
  renamed.tell("renamed", true, changes);
  removed.tell("missing", false, changes);
  added.tell("added", true, changes);
  moved.tell("re-parented", true, changes);
  reordered.tell("out of order", true, changes);
  return changes;
}

std::vector<StructureChange> offset_changes(const Clip& before, const Clip& after, double tolerance, double unit) {
  const Matches was = match_by_name(after.joints(), before.joints());
  std::vector<StructureChange> changes;
  const auto tell_worst = [&](std::string_view what, auto distance) {
    const Joint* worst = nullptr;
    double furthest = tolerance;
    std::size_t count = 0;
    for (std::size_t j = 0; j < was.size(); ++j) {
      const double moved = was[j] ? distance(before.joints()[*was[j]], after.joints()[j]) / before.size() : 0;
      count += moved > tolerance ? 1 : 0;
      if (moved > furthest) worst = &after.joints()[j];
      furthest = std::max(furthest, moved);
    }
    if (worst == nullptr) return;
    changes.push_back(
        {worst->name,
         fmt::format("the {} of {} moved by {} S (limit {} S){}", what, worst->name, text::figure(furthest),
                     text::figure(tolerance), count > 1 ? fmt::format("; {} in all", count) : ""),
         worst->place.line, furthest});
  };
  tell_worst("offset", [&](const Joint& a, const Joint& b) {
    return length(a.rest.translation - b.rest.translation * (1 / unit));
  });
  tell_worst("End Site", [&](const Joint& a, const Joint& b) { return tip_distance(a, b, unit); });
  return changes;
}

bool is_same_frame_time(double a, double b) { return std::abs(a - b) <= std::min(5e-5, 0.01 * a); }

std::vector<StructureChange> timing_changes(const Clip& before, const Clip& after) {
  std::vector<StructureChange> changes;
  if (before.frame_count() != after.frame_count())
    changes.push_back(
        {"frame count", fmt::format("the frame count went from {} to {}", before.frame_count(), after.frame_count())});
  if (!is_same_frame_time(before.motion().frame_time(), after.motion().frame_time()))
    changes.push_back({"frame time", fmt::format("the frame rate went from {} to {} fps", text::figure(before.fps(), 5),
                                                 text::figure(after.fps(), 5))});
  const double frames_apart = std::abs(after.motion().duration() - before.motion().duration()) /
                              std::max(before.motion().frame_time(), after.motion().frame_time());
  for (StructureChange& change : changes) change.rank = frames_apart <= 1.01 ? 1 : HUGE_VAL;
  return changes;
}

std::optional<PoseComparison> compare_poses(const Clip& before, const Clip& after, PoseTolerance tolerance) {
  const Matches was = match_by_name(after.joints(), before.joints());
  const std::size_t frames = after.frame_count();
  if (frames != before.frame_count() || was.size() != before.joints().size() ||
      std::find(was.begin(), was.end(), std::nullopt) != was.end())
    return std::nullopt;

  // Unit quaternions an angle apart lie 2 sin(angle / 4) from each other, which saves an atan2 a frame.
  const double chord_limit = 2 * std::sin(std::min(tolerance.turn, 180.0) * radians_per_degree / 4);
  const double move_limit = tolerance.move * before.size();
  constexpr double float_noise = 8 * std::numeric_limits<float>::epsilon();
  PoseComparison result;
  std::vector<bool> changed(frames);
  for (std::size_t j = 0; j < was.size(); ++j) {
    const auto a = before.motion().tracks().in<4>(before.motion().rotation_row(*was[j]));
    const auto b = after.motion().tracks().in<4>(after.motion().rotation_row(j));
    const Tracks& old_positions = before.positions();
    const Tracks& new_positions = after.positions();
    bool turned = false;
    for (std::size_t frame = 0; frame < frames; ++frame) {
      float apart = 0;
      float opposed = 0;
      for (std::size_t c = 0; c < 4; ++c) {
        apart += (a[c][frame] - b[c][frame]) * (a[c][frame] - b[c][frame]);
        opposed += (a[c][frame] + b[c][frame]) * (a[c][frame] + b[c][frame]);
      }
      const double chord = std::sqrt(std::min(apart, opposed));
      const Vec3 old_position = old_positions.vec3(3 * *was[j], frame);
      const double move = length(new_positions.vec3(3 * j, frame) - old_position);
      if (chord > result.turn.size) result.turn = {j, frame, chord};
      // Joints that ride along with a moved parent differ from it only by rounding; the parent is the one to name.
      if (move > result.move.size * 1.001) result.move = {j, frame, move};
      turned |= chord > chord_limit;
      if (chord > chord_limit || (move > move_limit && move > move_limit + float_noise * length(old_position)))
        changed[frame] = true;
    }
    result.turned_joints += turned ? 1 : 0;
  }
  result.turn.size = 4 * std::asin(result.turn.size / 2) / radians_per_degree;
  result.move.size /= before.size();
  result.changed = runs_where(0, frames, [&](std::size_t frame) { return changed[frame]; });
  return result;
}

}  // namespace animaudit::motion
