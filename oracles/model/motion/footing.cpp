#include "oracles/model/motion/footing.hpp"

#include <limits>

#include "oracles/model/motion/clip.hpp"
#include "oracles/model/motion/kernels.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::motion {
namespace {

constexpr double floor_band = 0.025;  // S above the resting height within which a foot is down

/// Near 30 fps, so that a fast capture's noise is not taken for speed. Frame 0 is often a calibration pose.
std::vector<std::size_t> sampled_frames(const Clip& clip) {
  const auto stride = static_cast<std::size_t>(std::clamp(std::round(clip.fps() / 30), 1.0, 1e6));
  std::vector<std::size_t> frames;
  frames.reserve(clip.frame_count() / stride + 1);
  for (std::size_t frame = clip.frame_count() > 2 ? 1 : 0; frame < clip.frame_count(); frame += stride)
    frames.push_back(frame);
  return frames;
}

double resting_height(const Clip& clip, const std::vector<std::size_t>& feet, std::size_t axis,
                      const std::vector<std::size_t>& frames) {
  std::vector<double> heights;
  heights.reserve(feet.size() * frames.size());
  for (const std::size_t foot : feet) {
    const float* row = clip.path(foot)[axis];
    for (const std::size_t frame : frames) heights.push_back(row[frame]);
  }
  return percentile(std::move(heights), 5);
}

std::optional<std::size_t> dominant_axis(Vec3 direction) {
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (direction[axis] > 0 && direction[axis] > 0.8 * length(direction)) return axis;
  return std::nullopt;
}

/// Tells which way is up from how a body is placed.
class Uprightness {
 public:
  Uprightness(const Clip& clip, const std::vector<std::size_t>& feet, const std::vector<std::size_t>& frames)
      : clip_(clip), feet_(feet), frames_(frames), hips_(common_ancestor(clip.joints(), feet)) {
    for (const std::size_t frame : frames) {
      const Vec3 middle = middle_at(frame);
      Vec3 upward;
      for (const std::size_t foot : feet) upward = upward + middle - clip.position(foot, frame);
      upward_ = upward_ + upward;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        lowest_[axis] = std::min(lowest_[axis], middle[axis]);
        highest_[axis] = std::max(highest_[axis], middle[axis]);
      }
      if (const auto axis = dominant_axis(upward * -1)) ++frames_down_[*axis];
    }
  }

  /// Someone lying in a Y-up world looks like someone standing in a Z-up one, so any axis but Y needs a second witness:
  /// the rest pose, feet that rest at zero, or that the body does not lie on Y's floor.
  std::optional<std::size_t> axis() const {
    const auto axis = dominant_axis(upward_);
    if (!axis || *axis == 1 || axis == axis_at_rest()) return axis;
    const bool stands_on_zero = std::abs(resting_height(clip_, feet_, *axis, frames_)) < 0.05 * clip_.size();
    return *axis == 2 && (stands_on_zero || (has_floor_near_zero() && !lies_on_floor(1))) ? axis : std::nullopt;
  }

  bool is_upside_down() const {
    if (const auto up = clip_.motion().world.up_axis) return points_down(*up);
    if (axis_at_rest() == 2 && !has_floor_near_zero()) return points_down(2);
    return (points_down(1) && !lies_on_floor(2)) || (has_floor_near_zero() && points_down(2) && !lies_on_floor(1));
  }

 private:
  /// The hips. Loose points have none, and their mean serves.
  Vec3 middle_at(std::size_t frame) const {
    if (!clip_.joints()[feet_.front()].is_free) return clip_.position(hips_, frame);
    Vec3 sum;
    for (std::size_t j = 0; j < clip_.joints().size(); ++j) sum = sum + clip_.position(j, frame);
    return sum * (1 / static_cast<double>(clip_.joints().size()));
  }

  std::optional<std::size_t> axis_at_rest() const {
    Vec3 upward;
    for (const std::size_t foot : feet_)
      for (std::size_t j = foot; j != hips_ && !clip_.joints()[j].is_root(); j = clip_.joints()[j].parent_index())
        upward = upward - clip_.joints()[j].rest.translation;
    return dominant_axis(upward);
  }

  /// So it is for SMPL's parameters, whose rest pose is Y-up in any world. Other files may have their origin anywhere.
  bool has_floor_near_zero() const { return clip_.motion().bones_are_typical; }

  bool lies_on_floor(std::size_t axis) const {
    constexpr double lowest = -0.05;
    constexpr double highest = 0.25;
    return lowest_[axis] > lowest * clip_.size() && highest_[axis] < highest * clip_.size();
  }

  bool points_down(std::size_t axis) const {
    constexpr double nearly_all = 0.9;
    return static_cast<double>(frames_down_[axis]) > nearly_all * static_cast<double>(frames_.size());
  }

  const Clip& clip_;
  const std::vector<std::size_t>& feet_;
  const std::vector<std::size_t>& frames_;
  std::size_t hips_;
  Vec3 lowest_{HUGE_VAL, HUGE_VAL, HUGE_VAL};  ///< these two bound the body's middle
  Vec3 highest_ = lowest_ * -1;
  Vec3 upward_;                               ///< from the feet to there, summed over the frames
  std::array<std::size_t, 3> frames_down_{};  ///< by axis
};

/// How far a joint gets over the ground between two frames.
[[gnu::always_inline]] inline double ground_distance(const TracksIn<3>& path, std::size_t from, std::size_t to,
                                                     const Footing& footing) {
  const float* first = path[footing.ground_axes()[0]];
  const float* second = path[footing.ground_axes()[1]];
  return length(Vec3{double{first[to]} - first[from], double{second[to]} - second[from], 0});
}

/// Its speed in S a second, and the foot. The speed is infinite if no foot is down.
std::pair<double, std::size_t> slowest_foot(const Clip& clip, const Footing& footing, std::size_t from,
                                            std::size_t to) {
  const double per_step = clip.fps() / static_cast<double>(to - from) / clip.size();
  std::pair<double, std::size_t> slowest{std::numeric_limits<double>::infinity(), 0};
  for (const std::size_t foot : footing.feet) {
    if (!footing.is_down(clip, foot, to)) continue;
    const double speed = ground_distance(clip.path(foot), from, to, footing) * per_step;
    if (speed < slowest.first) slowest = {speed, foot};
  }
  return slowest;
}

std::optional<Slide> measure_slide(const Clip& clip, const Footing& footing, std::size_t hips,
                                   const std::vector<std::size_t>& frames) {
  if (frames.size() < 4) return std::nullopt;

  Slide slide;
  std::vector<double> speeds;
  std::vector<std::size_t> ends;  // of the steps that have a speed, among the frames
  speeds.reserve(frames.size());
  ends.reserve(frames.size());
  std::vector<double> slid(clip.joints().size());
  const TracksIn<3> hips_path = clip.path(hips);
  double travel = 0;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    travel = std::max(travel, ground_distance(hips_path, frames[0], frames[i], footing));
    const auto [slowest, planted] = slowest_foot(clip, footing, frames[i - 1], frames[i]);
    if (!std::isfinite(slowest)) continue;
    speeds.push_back(slowest);
    ends.push_back(i);
    slid[planted] += slowest;
  }
  if (speeds.empty()) return std::nullopt;

  slide.hip_travel = travel / clip.size();
  slide.speed = median(speeds);
  slide.share_down = static_cast<double>(speeds.size()) / static_cast<double>(frames.size() - 1);
  slide.foot = *std::max_element(footing.feet.begin(), footing.feet.end(),
                                 [&](std::size_t a, std::size_t b) { return slid[a] < slid[b]; });
  const auto is_fast = [&](double speed) { return speed >= slide.speed; };
  const auto first = std::ranges::find_if(speeds, is_fast) - speeds.begin();
  const auto after_last = std::find_if(speeds.rbegin(), speeds.rend(), is_fast) - speeds.rbegin();
  slide.frames = {frames[ends.begin()[first] - 1], frames[ends.rbegin()[after_last]]};
  return slide;
}

}  // namespace

bool Footing::is_down(const Clip& clip, std::size_t foot, std::size_t frame) const {
  return clip.positions().row(3 * foot + up_axis)[frame] <= rest_height + floor_band * clip.size();
}

std::vector<double> planted_speeds(const Clip& clip, const Footing& footing) {
  const std::vector<std::size_t> frames = sampled_frames(clip);
  std::vector<double> speeds(clip.frame_count(), NAN);
  for (std::size_t i = 1; i < frames.size(); ++i)
    if (const double speed = slowest_foot(clip, footing, frames[i - 1], frames[i]).first; std::isfinite(speed))
      for (std::size_t frame = frames[i - 1] + 1; frame <= frames[i]; ++frame) speeds[frame] = speed;
  return speeds;
}

FootingResult find_footing(const Clip& clip, std::vector<std::size_t> feet, std::optional<std::size_t> up_axis) {
  if (clip.frame_count() == 0) return {.why_not = "the clip has no frame"};
  if (clip.motion().bones_are_assumed)
    return {.why_not = "the file has no bone lengths or root positions to place the feet by"};
  if (feet.empty()) return {.why_not = "no foot was found by its name or by the skeleton's shape (set `feet`)"};
  for (const std::size_t foot : feet)
    for (const float* row : clip.path(foot))
      if (!kernels::all_finite(row, clip.frame_count()))
        return {.why_not = "a foot's position is too large to compute"};
  const std::vector<std::size_t> frames = sampled_frames(clip);
  const std::size_t hips = common_ancestor(clip.joints(), feet);
  const World& world = clip.motion().world;
  if (!up_axis && world.floor == World::Floor::none) return {.why_not = "a camera's coordinates have no floor"};
  if (!up_axis) {
    const Uprightness uprightness(clip, feet, frames);
    if (uprightness.is_upside_down()) return {.why_not = "the body is upside down", .is_upside_down = true};
    up_axis = world.up_axis ? world.up_axis : uprightness.axis();
  }
  if (!up_axis) return {.why_not = "the body is not upright along one axis (set `up`)", .is_lying = true};

  Footing footing{.feet = std::move(feet), .up_axis = *up_axis};
  footing.rest_height = resting_height(clip, footing.feet, *up_axis, frames);
  if (world.floor == World::Floor::anywhere) footing.floor = footing.rest_height;
  std::vector<double> lowest(frames.size(), std::numeric_limits<double>::infinity());
  for (const std::size_t foot : footing.feet)
    for (std::size_t i = 0; i < frames.size(); ++i)
      lowest[i] = std::min<double>(lowest[i], clip.positions().row(3 * foot + *up_axis)[frames[i]]);
  footing.stance_height = median(std::move(lowest));
  footing.slide = measure_slide(clip, footing, hips, frames);
  return {.footing = std::move(footing)};
}

}  // namespace animaudit::motion
