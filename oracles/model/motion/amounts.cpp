#include "oracles/model/motion/amounts.hpp"

#include <algorithm>
#include <map>

#include "oracles/io/number.hpp"
#include "oracles/model/motion/human.hpp"
#include "oracles/model/motion/travel.hpp"

namespace animaudit::motion {
namespace {

constexpr int amount_digits = 4;

/// The mean of `value` over each of `count` stretches of the clip. Taking means keeps jitter from passing for motion.
template <class Value>
std::vector<Vec3> stretch_means(const Clip& clip, std::size_t count, Value value) {
  std::vector<Vec3> means(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = i * clip.frame_count() / count;
    const std::size_t end = std::max(first + 1, (i + 1) * clip.frame_count() / count);
    for (std::size_t frame = first; frame < end; ++frame)
      means[i] = means[i] + value(frame) * (1 / static_cast<double>(end - first));
  }
  return means;
}

/// In degrees from `neutral`. For a loose point it is its place, where a move of S counts as a radian.
std::vector<Vec3> poses_of(const Clip& clip, std::size_t joint, std::size_t count, Quat neutral) {
  return stretch_means(clip, count, [&](std::size_t frame) {
    return clip.joints()[joint].is_free
               ? clip.motion().translation(joint, frame) * (1 / clip.size() / radians_per_degree)
               : rotation_vector(inverse(neutral) * clip.motion().rotation(joint, frame));
  });
}

double variance_of(const std::vector<Vec3>& values) {
  const double share = 1 / static_cast<double>(values.size());
  Vec3 mean;
  for (const Vec3& value : values) mean = mean + value * share;
  double variance = 0;
  for (const Vec3& value : values) variance += dot(value - mean, value - mean) * share;
  return variance;
}

bool is_posed(const Clip& clip, std::size_t joint) {
  const Joint& own = clip.joints()[joint];
  return !own.is_root() && !own.is_helper && !clip.anatomy().is_detail[joint] &&
         (own.is_free || !clip.anatomy().carries_travel[joint]);
}

/// By joint.
std::vector<std::string_view> part_figures(const Clip& clip) {
  const Human* human = clip.human();
  std::vector<std::string_view> parts(clip.joints().size(), human != nullptr ? "motion_trunk" : "motion_body");
  for (std::size_t j = 0; human != nullptr && j < parts.size(); ++j) {
    if (!clip.joints()[j].is_root()) parts[j] = parts[clip.joints()[j].parent_index()];
    if (j == human->arms[0].upper) parts[j] = "motion_left_arm";
    if (j == human->arms[1].upper) parts[j] = "motion_right_arm";
    if (j == human->legs[0].upper) parts[j] = "motion_left_leg";
    if (j == human->legs[1].upper) parts[j] = "motion_right_leg";
  }
  return parts;
}

}  // namespace

Metrics amounts_of(const Clip& clip) {
  constexpr double stretch_seconds = 0.15;
  constexpr double least_turn = 1;
  constexpr double least_travel = 0.02;
  if (clip.frame_count() == 0) return {};
  const auto frames = static_cast<double>(clip.frame_count());
  const double seconds = (frames - 1) / clip.fps();
  const auto count = static_cast<std::size_t>(std::clamp(seconds / stretch_seconds, 1.0, frames));
  const std::size_t root = traveller(clip);
  const double travel =
      std::sqrt(variance_of(stretch_means(clip, count, [&](std::size_t frame) { return clip.position(root, frame); })));
  Metrics amounts{{"length", io::rounded(seconds, amount_digits), "s", 1 / clip.fps()},
                  {"motion_travel", io::rounded(travel / clip.size(), amount_digits), "S", least_travel}};

  // Summed, so that a rig with more joints to a limb measures about the same.
  std::map<std::string_view, double> variances;
  const std::vector<std::string_view> parts = part_figures(clip);
  for (std::size_t j = 0; j < parts.size(); ++j)
    if (is_posed(clip, j))
      variances[parts[j]] += variance_of(poses_of(clip, j, count, clip.motion().rotation(j, clip.frame_count() / 2)));
  for (const auto& [name, variance] : variances)
    amounts.push_back({std::string(name), std::round(std::sqrt(variance) * 100) / 100, "°", least_turn});
  std::erase_if(amounts, [](const Metric& amount) { return !std::isfinite(amount.value); });
  return amounts;
}

std::vector<double> sketch_of(const Clip& clip) {
  constexpr std::size_t moments = 16;
  std::vector<double> sketch;
  for (std::size_t j = 0; j < clip.joints().size() && clip.frame_count() > 0; ++j)
    if (is_posed(clip, j))
      for (const Vec3& pose : poses_of(clip, j, moments, clip.joints()[j].rest.rotation))
        sketch.insert(sketch.end(), {pose.x, pose.y, pose.z});
  return sketch;
}

}  // namespace animaudit::motion
