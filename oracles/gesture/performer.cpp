#include "oracles/gesture/performer.hpp"

#include <cmath>
#include <stdexcept>

#include "oracles/motion/kinematics.hpp"
#include "oracles/motion/statistics.hpp"
#include "oracles/motion/words.hpp"

namespace animaudit::gesture {
namespace {

using motion::Vec3;

constexpr std::size_t rest_frames = 5;
constexpr double unseen = std::numeric_limits<double>::quiet_NaN();

template <class Measure>
Signal over(const std::vector<Body>& frames, Measure measure) {
  Signal values;
  values.reserve(frames.size());
  for (const Body& body : frames) values.push_back(measure(body));
  return values;
}

double median_of_first(const Signal& values, std::size_t count) {
  Signal usable;
  for (const double value : values)
    if (std::isfinite(value) && usable.size() < count) usable.push_back(value);
  return usable.empty() ? unseen : motion::median(usable);
}

Signal from_rest(Signal values) {
  const double rest = median_of_first(values, rest_frames);
  for (double& value : values) value -= rest;
  return values;
}

/// Clockwise on screen and unwrapped, less `carried`.
Signal turn_of(const std::vector<Body>& frames, Landmark from, Landmark to, const Signal* carried = nullptr) {
  Signal angles = over(frames, [&](const Body& body) {
    const Vec3 line = body[to] - body[from];
    return line.x == 0 && line.y == 0 ? unseen : std::atan2(line.y, line.x) / motion::radians_per_degree;
  });
  double last = 0;
  for (double& angle : angles)
    if (!std::isnan(angle)) last = angle = last + std::remainder(angle - last, 360);
  angles = from_rest(std::move(angles));
  for (std::size_t i = 0; carried != nullptr && i < angles.size(); ++i) angles[i] -= (*carried)[i];
  return angles;
}

double arm_length(const std::vector<Body>& frames) {
  const auto side = [&](Landmark shoulder, Landmark elbow, Landmark wrist) {
    return median_of_first(
        over(frames, [&](const Body& b) { return length(b[elbow] - b[shoulder]) + length(b[wrist] - b[elbow]); }),
        frames.size());
  };
  const double left = side(left_shoulder, left_elbow, left_wrist);
  const double right = side(right_shoulder, right_elbow, right_wrist);
  const double mean = std::isnan(left) ? right : std::isnan(right) ? left : (left + right) / 2;
  return mean > 0 ? mean : unseen;
}

Vec3 between_shoulders(const Body& body) { return (body[left_shoulder] + body[right_shoulder]) * 0.5; }

Channels channels_on_screen(const std::vector<Body>& frames, bool has_depth) {
  const Signal tilt = turn_of(frames, right_shoulder, left_shoulder);
  Channels channels{{"body.rotation", tilt},
                    {"head.rotation", turn_of(frames, head_from, head_to, &tilt)},
                    {"arm_left.rotation", turn_of(frames, left_shoulder, left_wrist, &tilt)},
                    {"arm_right.rotation", turn_of(frames, right_shoulder, right_wrist, &tilt)}};
  const double arm = arm_length(frames);
  const auto add = [&](const char* channel, auto measure) {
    channels[channel] = from_rest(over(frames, [&](const Body& b) { return measure(b) / arm; }));
  };
  add("root.y", [](const Body& b) { return between_shoulders(b).y; });
  if (has_depth) {
    add("root.x", [](const Body& b) { return between_shoulders(b).x; });
    add("arm_left.x", [](const Body& b) { return b[left_wrist].x - b[left_shoulder].x; });
    add("arm_left.y", [](const Body& b) { return b[left_wrist].y - b[left_shoulder].y; });
    add("arm_right.x", [](const Body& b) { return b[right_wrist].x - b[right_shoulder].x; });
    add("arm_right.y", [](const Body& b) { return b[right_wrist].y - b[right_shoulder].y; });
  }
  std::erase_if(channels, [](const auto& channel) { return std::isnan(median_of_first(channel.second, 1)); });
  return channels;
}

template <class Measure>
Vec3 at_rest(const std::vector<Body>& frames, Measure measure) {
  Vec3 rest;
  for (std::size_t axis = 0; axis < 3; ++axis)
    rest[axis] = median_of_first(over(frames, [&](const Body& b) { return measure(b)[axis]; }), rest_frames);
  return rest;
}

std::size_t first_joint(const std::vector<motion::Joint>& joints, const std::string& wanted, auto fits) {
  for (std::size_t j = 0; j < joints.size(); ++j)
    if (const motion::Words words(joints[j].name); fits(words) && !words.is_rig_helper()) return j;
  throw std::invalid_argument("no joint is named as a " + wanted);
}

/// Twist joints, and those with no bone of their own, are no part of the anatomy.
std::size_t joint_above(const std::vector<motion::Joint>& joints, std::size_t joint) {
  do {
    if (joints[joint].is_root()) throw std::invalid_argument("no arm or neck lies above " + joints[joint].name);
    joint = joints[joint].parent_index();
  } while (motion::Words(joints[joint].name).has({"twist", "roll", "virtual"}));
  return joint;
}

}  // namespace

Body unseen_body() {
  Body body;
  body.fill({unseen, unseen, unseen});
  return body;
}

Channels channels_in_video(const std::vector<Body>& frames) { return channels_on_screen(frames, false); }

Channels channels_in_3d(const std::vector<Body>& frames) {
  const Vec3 rise = at_rest(frames, [](const Body& b) { return b[head_to] - between_shoulders(b); });
  std::size_t axis = 1;
  for (const std::size_t other : {0U, 2U})
    if (std::abs(rise[other]) > std::abs(rise[axis])) axis = other;
  Vec3 down;
  down[axis] = rise[axis] > 0 ? -1 : 1;
  Vec3 across = at_rest(frames, [](const Body& b) { return b[left_shoulder] - b[right_shoulder]; });
  across[axis] = 0;
  across = across * (1 / length(across));
  const Vec3 ahead = motion::cross(across, down);
  std::vector<Body> seen = frames;
  for (Body& body : seen)
    for (Vec3& point : body) point = {dot(point, across), dot(point, down), dot(point, ahead)};
  return channels_on_screen(seen, true);
}

std::vector<Body> follow_performer(const std::vector<std::vector<Body>>& people) {
  const auto width = [](const Body& body) { return length(body[left_shoulder] - body[right_shoulder]); };
  std::vector<Body> frames;
  std::optional<Body> last;
  bool has_company = false;
  for (const std::vector<Body>& present : people) {
    has_company |= present.size() > 1;
    const Body* best = nullptr;
    // With others about, someone who is far from where the performer was is not the performer.
    double least = last && has_company ? 1.5 * width(*last) : std::numeric_limits<double>::infinity();
    for (const Body& body : present) {
      const double cost = last ? length(between_shoulders(body) - between_shoulders(*last)) : -width(body);
      if (!(cost < least)) continue;
      best = &body;
      least = cost;
    }
    if (best != nullptr) last = *best;
    frames.push_back(best != nullptr ? *best : unseen_body());
  }
  return frames;
}

std::vector<Body> bodies_of(const motion::Motion& motion) {
  const std::vector<motion::Joint>& joints = motion.joints();
  std::array<std::size_t, landmark_count> index{};
  for (const std::size_t side : {0U, 1U}) {
    const std::string name = side == 0 ? "left" : "right";
    index[left_wrist + side] = first_joint(joints, name + " hand or wrist", [&](const motion::Words& words) {
      return words.is_hand() && words.is_on(name);
    });
    index[left_elbow + side] = joint_above(joints, index[left_wrist + side]);
    index[left_shoulder + side] = joint_above(joints, index[left_elbow + side]);
  }
  index[head_to] = first_joint(joints, "head", [](const motion::Words& words) { return words.has({"head"}); });
  index[head_from] = joint_above(joints, index[head_to]);
  while (!joints[index[head_from]].is_root() &&
         motion::Words(joints[joints[index[head_from]].parent_index()].name).has({"neck"}))
    index[head_from] = joints[index[head_from]].parent_index();

  const motion::Tracks positions = motion::world_positions(motion);
  std::vector<Body> frames(motion.frame_count());
  for (std::size_t frame = 0; frame < frames.size(); ++frame)
    for (std::size_t point = 0; point < landmark_count; ++point)
      frames[frame][point] = positions.vec3(3 * index[point], frame);
  return frames;
}

}  // namespace animaudit::gesture
