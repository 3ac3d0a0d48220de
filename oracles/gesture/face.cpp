#include "oracles/gesture/face.hpp"

#include <algorithm>

namespace animaudit::gesture {

using namespace landmarks;
using motion::Vec3;

namespace {

/// All is measured in eye distances, along and across the eye line, so that a tilt of the head plays no part.
constexpr double arms_per_eye_distance = 0.11;

struct Expression {
  const char* channel;
  double least;  ///< in eye distances; anything smaller is not meant
  double gain;   ///< the channel's units for one eye distance
};

/// A stylised character has a large head and a plain face, so each movement is played larger than life.
constexpr Expression head_turn{"face.x", 0.2, 2 * arms_per_eye_distance};
constexpr Expression head_nod{"face.y", 0.2, 2 * arms_per_eye_distance};
constexpr Expression brow_lift{"brows.y", 0.04, 5 * arms_per_eye_distance};
constexpr Expression mouth_gape{"mouth.open", 0.08, 200};

Vec3 between(const Pose& pose, Part left_part) { return (pose[left_part] + pose[on_side(left_part, right)]) * 0.5; }

bool is_mostly_seen(const Signal& values) {
  const auto lost = std::count_if(values.begin(), values.end(), [](double value) { return std::isnan(value); });
  return 2 * static_cast<std::size_t>(lost) < values.size();
}

bool stands_out(const Signal& changes, double least) {
  constexpr double least_over_noise = 4;
  Signal steps;
  for (std::size_t i = 2; i < changes.size(); ++i)
    steps.push_back(std::abs(changes[i] - 2 * changes[i - 1] + changes[i - 2]));
  return is_mostly_seen(changes) && magnitude_of(changes) > std::max(least, least_over_noise * median_of(steps));
}

}  // namespace

Channels face_channels(const Poses& poses, double body_size, const std::function<double(const Signal&)>& at_rest) {
  // A face that is smaller than this is seen from the side, where its eye line says nothing.
  constexpr double least_eye_distance = 0.04;
  const double eye_distance =
      percentile_of(over(poses, [](const Pose& pose) { return length(pose[left_eye] - pose[right_eye]); }), 75);
  if (!(eye_distance > least_eye_distance * body_size)) return {};
  const auto in_head = [&](bool is_across, auto offset) {
    return over(poses, [&](const Pose& pose) {
      Vec3 across = pose[left_eye] - pose[right_eye];
      across = across * (std::copysign(1.0, across.x) / length(across));
      return dot(offset(pose), is_across ? across : Vec3{-across.y, across.x, 0}) / eye_distance;
    });
  };
  Channels channels;
  const auto add = [&](const Expression& expression, Signal values, double rest) {
    for (double& value : values) value -= rest;
    if (!stands_out(values, expression.least)) return;
    for (double& value : values) value *= expression.gain;
    channels[expression.channel] = std::move(values);
  };

  for (const bool is_across : {true, false}) {
    Signal values = in_head(is_across, [](const Pose& pose) { return pose[nose] - between(pose, left_ear); });
    // The nose stands three times as far before the ears as before the eyes.
    if (!is_mostly_seen(values))
      values = in_head(is_across, [](const Pose& pose) { return (pose[nose] - between(pose, left_eye)) * 3; });
    // A take that begins with the head turned looks more to the front on the whole than at its start.
    const double start = at_rest(values);
    const bool starts_turned = is_across && std::abs(start) > std::abs(median_of(values)) + head_turn.least;
    add(is_across ? head_turn : head_nod, values, starts_turned ? median_of(values) : start);
  }
  const Signal brows =
      in_head(false, [](const Pose& pose) { return between(pose, left_brow) - between(pose, left_eye_corner); });
  add(brow_lift, brows, at_rest(brows));
  const Signal lips = in_head(false, [](const Pose& pose) { return pose[lower_lip] - pose[upper_lip]; });
  add(mouth_gape, lips, percentile_of(lips, 5));  // A mouth rests closed.
  return channels;
}

}  // namespace animaudit::gesture
