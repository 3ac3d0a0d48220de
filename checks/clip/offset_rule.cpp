// Whether a clip plays where the file's other clips do.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/statistics.hpp"
#include "oracles/model/skin/rig.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::checks {
namespace {

using motion::Vec3;

constexpr Option max_offset{.key = "max_offset",
                            .unit = "S",
                            .fallback = 0.2,
                            .doc =
                                "How far the whole body may stay from where the other clips begin. S is the skeleton's "
                                "size: its longest path, hand to foot."};

/// Where the body stands at the start of most clips. Only the joints that carry skin count as the body, since a
/// root stays at the origin whatever the hips do.
class Stage {
 public:
  explicit Stage(const skin::Character& character) : character_(character), size_(skin::Rig(character).size()) {
    for (const skin::Surface& surface : character.surfaces) {
      const std::vector<std::size_t>& joints = character.skins[surface.skin].joints;
      std::vector<bool> has_weight(joints.size());
      for (std::size_t i = 0; i < surface.weights.size(); ++i)
        if (surface.weights[i] > 0 && surface.joints[i] >= 0 && surface.joints[i] < static_cast<float>(joints.size()))
          has_weight[static_cast<std::size_t>(surface.joints[i])] = true;
      for (std::size_t j = 0; j < joints.size(); ++j)
        if (has_weight[j]) body_.insert(joints[j]);
    }
    if (body_.empty()) return;
    std::vector<Vec3> starts{centre(nullptr)};
    for (const skin::Animation& animation : character.animations)
      if (const Vec3 start = animation.is_playable ? centre(&animation) : starts.front(); is_finite(start))
        starts.push_back(start);
    // The rest pose has a vote, which decides between two clips.
    constexpr std::size_t fewest_votes = 3;
    constexpr double same_place = 0.1;
    Vec3 middle;
    for (std::size_t axis = 0; axis < 3 && is_finite(starts.front()); ++axis) {
      std::vector<double> values;
      values.reserve(starts.size());
      for (const Vec3& start : starts) values.push_back(start[axis]);
      middle[axis] = motion::percentile(values, 50);
    }
    const auto votes =
        std::count_if(starts.begin(), starts.end(), [&](Vec3 start) { return length(start - middle) < same_place; });
    if (starts.size() >= fewest_votes && 2 * static_cast<std::size_t>(votes) > starts.size()) home_ = middle;
  }

  /// In S, how near any joint comes to that place in the clip, and how far the body's centre begins from it. Nothing
  /// if the clips have no place in common.
  std::optional<std::pair<double, double>> distances(const skin::Animation& animation, double near_enough) const {
    if (!home_) return std::nullopt;
    constexpr int steps = 16;
    double nearest = HUGE_VAL;
    for (int step = 0; step <= steps && nearest > near_enough; ++step) {
      const skin::Pose pose = pose_at(character_, &animation, animation.duration * step / steps);
      for (const std::size_t joint : body_)
        nearest = std::min(nearest, length(on_ground(pose.world[joint].origin) - *home_));
    }
    return std::pair(nearest, length(centre(&animation) - *home_));
  }

 private:
  /// Height is left out, since clips swim, climb and fly.
  Vec3 on_ground(Vec3 point) const {
    const Vec3 up = rotate(character_.basis, {0, 1, 0});
    return (point - up * dot(point, up)) * (1 / size_);
  }

  Vec3 centre(const skin::Animation* animation) const {
    const skin::Pose pose = pose_at(character_, animation, 0);
    Vec3 sum;
    for (const std::size_t joint : body_) sum = sum + pose.world[joint].origin;
    return on_ground(sum * (1 / static_cast<double>(body_.size())));
  }

  const skin::Character& character_;
  double size_;
  std::set<std::size_t> body_;
  std::optional<Vec3> home_;
};

void check_offset(const skin::KeyedClip& clip, Context& context) {
  if (clip.character->animations.size() < 2 || clip.character->surfaces.empty())
    return context.skip("the file has no skinned body with two clips");
  const auto& stage = context.once<Stage>([&] { return std::make_shared<Stage>(*clip.character); });
  const double limit = context.number(max_offset);
  const auto distances = stage.distances(*clip.animation, limit);
  if (!distances) return context.skip("the clips have no place in common");
  const auto [nearest, start] = *distances;
  if (nearest > limit && std::isfinite(nearest + start))
    context.report(
        {.message = fmt::format("the body begins {} S from where the other clips do, and stays {} S away (limit {} S)",
                                text::figure(start), text::figure(nearest), limit),
         .frames = FrameRange{0, 0},
         .measured = nearest,
         .limit = limit,
         .unit = "S"});
}

}  // namespace

const Rule clip_offset{
    .id = "clip.offset",
    .severity = Severity::warning,
    .summary = "A clip plays away from where the file's other clips do.",
    .why = "The character leaves its collider and its shadow, and slides there and back in every blend.",
    .fix = "Move the clip's root keys to the origin.",
    .details =
        "The common starting place is the spot on the ground where most of the file's clips, and its rest pose, begin. "
        "A clip is reported if none of the joints that move the skin comes within `max_offset` of that place at any "
        "time.",
    .options = {&max_offset},
    .checks = {on<check_offset>()}};

}  // namespace animaudit::checks
