#include "oracles/model/motion/contacts.hpp"

#include <algorithm>
#include <utility>

#include "oracles/model/motion/humanoid_names.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::motion {
namespace {

constexpr double contact_band = 0.02;    // S over the floor
constexpr double fastest_rise = 0.3;     // S a second
constexpr double slowest_swing = 0.2;    // S a second
constexpr std::size_t floor_reach = 15;  // samples each way; one less than a power of two

/// The foot's own joint, and its ankle if that is a toe. A foot rolls over one while the other moves.
std::vector<TracksIn<3>> paths_of(const Clip& clip, std::size_t foot) {
  const Joint& joint = clip.joints()[foot];
  if (joint.is_root() || !Words(clip.joints()[joint.parent_index()].part_name()).is_foot()) return {clip.path(foot)};
  return {clip.path(foot), clip.path(joint.parent_index())};
}

/// One foot between two samples.
struct Footstep {
  std::array<double, 2> velocity{};  ///< over the ground
  double speed = 0;
  double rise = 0;
  double height = 0;
};

class ContactFinder {
 public:
  ContactFinder(const Clip& clip, const Footing& footing)
      : clip_(clip),
        footing_(footing),
        per_step_(clip.fps() / static_cast<double>(clip.frames_per_tick()) / clip.size()) {
    const std::size_t tick = clip.frames_per_tick();
    frames_.reserve(clip.frame_count() / tick + 1);
    lowest_.reserve(frames_.capacity());
    for (std::size_t frame = std::max<std::size_t>(clip.lead_in(), 1); frame < clip.frame_count(); frame += tick)
      frames_.push_back(frame);
    for (const std::size_t foot : footing.feet) paths_.push_back(paths_of(clip, foot));
    for (const std::size_t frame : frames_) lowest_.push_back(lowest_foot(clip, footing, frame));
    // Each pass doubles the stretch that a sample has seen.
    lowest_ahead_ = lowest_;
    for (std::size_t seen = 1; seen <= floor_reach; seen *= 2)
      for (std::size_t i = 0; i + seen < lowest_.size(); ++i)
        lowest_ahead_[i] = std::min(lowest_ahead_[i], lowest_ahead_[i + seen]);
  }

  std::vector<Contact> find() {
    for (std::size_t i = 1; i < frames_.size(); ++i) {
      const double ceiling = floor_near(i) + contact_band * clip_.size();
      std::optional<std::pair<std::size_t, Footstep>> stillest;
      double least_rank = HUGE_VAL;
      bool is_any_still = false;
      for (std::size_t foot = 0; foot < paths_.size(); ++foot) {
        const Footstep step = step_of(foot, i);
        const bool is_down = step.height <= ceiling && std::abs(step.rise) < fastest_rise;
        // A foot that stands still higher up, as on a step or on its toes, bears the body while the other one swings
        // low.
        constexpr double still = 0.05;
        is_any_still |= !is_down && step.speed + std::abs(step.rise) < still;
        // Two feet that drift together would otherwise take turns, and neither would seem to go far.
        constexpr double favour = 0.9;
        const double rank = step.speed * (foot == foot_ ? favour : 1);
        if (!is_down || rank >= least_rank) continue;
        stillest = {foot, step};
        least_rank = rank;
      }
      if (stillest && is_any_still && stillest->second.speed > slowest_swing) stillest.reset();
      if (!stillest || stillest->first != foot_) close(i - 1);
      if (!stillest) continue;
      foot_ = stillest->first;
      steps_.push_back(stillest->second);
    }
    if (!frames_.empty()) close(frames_.size() - 1);
    return std::move(contacts_);
  }

 private:
  double floor_near(std::size_t i) const {
    // The higher of the two sides, so that a floor that rises or sinks is followed.
    const double earlier =
        i >= floor_reach ? lowest_ahead_[i - floor_reach] : *std::min_element(lowest_.data(), &lowest_[i] + 1);
    const double later = lowest_ahead_[i];
    return i < floor_reach || i + floor_reach >= lowest_.size() ? std::min(earlier, later) : std::max(earlier, later);
  }

  Footstep step_of(std::size_t foot, std::size_t i) const {
    Footstep best{.speed = HUGE_VAL, .height = HUGE_VAL};
    for (const TracksIn<3>& path : paths_[foot]) {
      const auto pace = [&](const float* row) { return (double{row[frames_[i]]} - row[frames_[i - 1]]) * per_step_; };
      const float* heights = path[footing_.up_axis];
      const std::array<double, 2> velocity{pace(path[ground_axes_[0]]), pace(path[ground_axes_[1]])};
      const double rise = pace(heights);
      best.height = std::min<double>(best.height, std::max(heights[frames_[i - 1]], heights[frames_[i]]));
      const double speed = length(Vec3{velocity[0], velocity[1], 0});
      if (speed + std::abs(rise) < best.speed + std::abs(best.rise)) best = {velocity, speed, rise, best.height};
    }
    return best;
  }

  Vec3 velocity_of(const Footstep& step) const {
    Vec3 velocity;
    for (const std::size_t axis : {0U, 1U}) velocity[ground_axes_[axis]] = step.velocity[axis];
    return velocity;
  }

  /// Legs that hang far above the floor swing to and fro, and stand on nothing.
  bool is_dangling() const {
    constexpr double far_above = 0.3;  // S
    Vec3 travel;
    double path = 0;
    for (const Footstep& step : steps_) {
      if (step.height < footing_.rest_height + far_above * clip_.size()) return false;
      travel = travel + velocity_of(step);
      path += step.speed;
    }
    return path > slowest_swing * static_cast<double>(steps_.size()) && 2 * length(travel) < path;
  }

  /// Ends the contact in hand at that sample.
  void close(std::size_t last) {
    if (is_dangling()) steps_.clear();
    if (steps_.empty()) return;
    std::vector<double> rises;
    std::vector<double> heights;
    rises.reserve(steps_.size());
    heights.reserve(steps_.size());
    for (const Footstep& step : steps_) {
      rises.push_back(step.rise);
      heights.push_back(step.height);
    }
    std::sort(steps_.begin(), steps_.end(), [](const Footstep& a, const Footstep& b) { return a.speed < b.speed; });
    constexpr std::size_t landing_and_leaving = 4;
    const std::size_t slower = steps_.size() - std::min(steps_.size() / 2, landing_and_leaving);
    double path = 0;
    for (std::size_t i = 0; i < slower; ++i) path += steps_[i].speed;
    const FrameRange frames{frames_[last - steps_.size()], frames_[last]};
    contacts_.push_back({footing_.feet[foot_], frames, static_cast<double>(frames.count() - 1) / clip_.fps(),
                         velocity_of(steps_[steps_.size() / 2]), path / static_cast<double>(slower),
                         median(std::move(rises)), median(std::move(heights))});
    steps_.clear();
  }

  const Clip& clip_;
  const Footing& footing_;
  double per_step_;
  std::vector<std::size_t> frames_;  ///< near 30 a second, so that a fast capture's noise is not taken for speed
  std::vector<std::vector<TracksIn<3>>> paths_;  ///< by foot
  std::array<std::size_t, 2> ground_axes_ = footing_.ground_axes();
  std::vector<double> lowest_;
  std::vector<double> lowest_ahead_;  ///< the least of each sample and the `floor_reach` after it
  std::size_t foot_ = 0;
  std::vector<Footstep> steps_;
  std::vector<Contact> contacts_;
};

}  // namespace

double lowest_foot(const Clip& clip, const Footing& footing, std::size_t frame) {
  double lowest = HUGE_VAL;
  for (const std::size_t foot : footing.feet)
    lowest = std::min<double>(lowest, clip.path(foot)[footing.up_axis][frame]);
  return lowest;
}

std::vector<Contact> find_contacts(const Clip& clip, const Footing& footing) {
  return ContactFinder(clip, footing).find();
}

}  // namespace animaudit::motion
