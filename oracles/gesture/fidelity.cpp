#include "oracles/gesture/fidelity.hpp"

#include <cmath>
#include <numeric>

#include "oracles/gesture/keys.hpp"

namespace animaudit::gesture {
namespace {

double mean_of(const Signal& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Lin's concordance. `slack` is a difference that nobody would see; it keeps two nearly flat curves in agreement.
double concordance(const Signal& a, const Signal& b, double slack) {
  const double mean_a = mean_of(a);
  const double mean_b = mean_of(b);
  double shared = 0;
  double spread = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    shared += 2 * (a[i] - mean_a) * (b[i] - mean_b);
    spread += (a[i] - mean_a) * (a[i] - mean_a) + (b[i] - mean_b) * (b[i] - mean_b);
  }
  const auto count = static_cast<double>(a.size());
  return (shared / count + slack * slack) / (spread / count + (mean_a - mean_b) * (mean_a - mean_b) + slack * slack);
}

/// How far the values move in a tenth of a second.
Signal speeds_of(const Signal& values, double fps) {
  const auto lag = static_cast<std::size_t>(std::clamp(fps / 10, 1.0, 100.0));
  Signal speeds(values.size());
  for (std::size_t i = lag; i < values.size(); ++i) speeds[i] = values[i] - values[i - lag];
  return speeds;
}

/// A track as a function of the seconds since its animation began.
class PlayedCurve {
 public:
  PlayedCurve(const Rig& rig, const rive::Animation& animation, const std::string& channel)
      : loop_(animation.loop()),
        frames_per_second_(animation.fps() * std::abs(animation.object->number(rive::Key::LinearAnimation_speed))) {
    const Played played = rig.play(animation, channel).value_or(Played{{0}, {0}});
    for (std::size_t i = 0; i < played.frames.size(); ++i)
      keys_.push_back({std::abs(played.frames[i] - played.frames.front()), played.values[i]});
  }

  double seconds() const { return keys_.back()[0] / frames_per_second_; }
  bool repeats() const { return loop_ != rive::Loop::one_shot; }

  double at(double time) const {
    const double length = keys_.back()[0];
    const double frame = time * frames_per_second_;
    if (!repeats() || length == 0 || frame < 0) return value_at(keys_, frame);
    return value_at(keys_,
                    loop_ == rive::Loop::loop ? std::fmod(frame, length) : std::abs(std::remainder(frame, 2 * length)));
  }

 private:
  Keys keys_;
  rive::Loop loop_;
  double frames_per_second_;
};

Fidelity compare_curves(const Signal& recorded, double fps, const PlayedCurve& played,
                        const std::optional<double>& period) {
  constexpr double unseen_share = 0.1;
  constexpr double swing_share = 0.2;
  constexpr int delays_tried = 12;
  const auto sampled = [&](double delay) {
    Signal values(recorded.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = played.at(static_cast<double>(i) / fps + delay);
    return values;
  };
  const Signal on_time = sampled(0);
  Fidelity fidelity{.peak = std::max(peak_of(recorded), peak_of(on_time))};
  const double slack = std::max(unseen_share * fidelity.peak, 1e-6);
  fidelity.shape = fidelity.agreement = concordance(recorded, on_time, slack);
  const double furthest = (period ? *period : static_cast<double>(recorded.size())) / fps / 2;
  for (int step = -delays_tried; step <= delays_tried; ++step) {
    const double delay = furthest * step / delays_tried;
    if (const double shape = concordance(recorded, sampled(delay), slack); shape > fidelity.shape)
      std::tie(fidelity.shape, fidelity.delay) = std::pair(shape, delay);
  }
  fidelity.rhythm = concordance(speeds_of(recorded, fps), speeds_of(on_time, fps), slack / 2);
  fidelity.recorded_swings = count_swings(recorded, swing_share * fidelity.peak);
  // Half the size, so that a swing which the reduction of keys made a little smaller still counts.
  fidelity.played_swings = count_swings(on_time, swing_share * fidelity.peak / 2);
  return fidelity;
}

}  // namespace

ByChannel<Fidelity> fidelity_of(const Inputs& inputs, const ByChannel<Spec>& specs, const Rig& rig) {
  ByChannel<Fidelity> all;
  for (const auto& [gesture, tracks] : specs) {
    const rive::Animation* animation = find_named(rig.artboard.animations, gesture);
    for (const auto& [channel, spec] : tracks) {
      const Claims claims(inputs, gesture, channel);
      const Measurement* source = claims.shaping();
      if (animation == nullptr || source == nullptr || !rig.property_of(channel)) continue;
      const PlayedCurve played(rig, *animation, channel);
      if (!std::isfinite(played.seconds())) continue;
      // MoCap that only adds to a video ends with it. A pattern's one cycle stands for all, and is compared with two.
      double frames = HUGE_VAL;
      if (source != claims.video && inputs.evidence.at(gesture).video && !spec.keys.empty())
        frames = played.seconds() * source->fps;
      if (spec.keys.empty() && source->period) frames = 2 * *source->period;
      Signal recorded = source->smooth;
      recorded.resize(static_cast<std::size_t>(std::clamp(frames, 1.0, static_cast<double>(recorded.size()))));
      const Range limit = limit_of(inputs.defaults.limits, channel);
      for (double& value : recorded)
        value = limit.clamp(claims.within_cap().clamp(value * claims.gain_for(claims.magnitude())));
      all[gesture][channel] = compare_curves(recorded, source->fps, played, source->period);
    }
  }
  return all;
}

double overall_fidelity(const std::map<std::string, Fidelity>& channels) {
  double sum = 0;
  double weights = 0;
  for (const auto& [channel, fidelity] : channels) {
    sum += fidelity.peak * fidelity.agreement;
    weights += fidelity.peak;
  }
  return weights > 0 ? sum / weights : 1;
}

}  // namespace animaudit::gesture
