#include "oracles/gesture/sources.hpp"

#include <fmt/core.h>

#include <cmath>

#include "oracles/formats/landmarks/tracking.hpp"
#include "oracles/gesture/literal_channels.hpp"
#include "oracles/gesture/retarget.hpp"
#include "oracles/gesture/skeleton_poses.hpp"
#include "oracles/io/number.hpp"

namespace animaudit::gesture {
namespace {

FrameRange kept_frames(std::size_t count, const SourceSettings& settings) {
  for (const auto& [name, range] : {std::pair("trim", settings.take.trim), std::pair("rest", settings.take.rest)})
    if (range && range->first >= count)
      throw io::BadFile(settings.path, fmt::format("its {} begins at frame {}, and its last frame is {}", name,
                                                   range->first, count - 1));
  const FrameRange trim = settings.take.trim.value_or(FrameRange{0, count - 1});
  return {trim.first, std::min(trim.last, count - 1)};
}

Channels mirrored(const Channels& channels) {
  Channels mirror;
  for (const auto& [channel, values] : channels)
    for (double& value : mirror[other_side(channel)] = values)
      value *= is_turn(channel) || channel.ends_with(".x") ? -1 : 1;
  return mirror;
}

landmarks::Poses mirrored(landmarks::Poses poses) {
  using namespace landmarks;
  for (Pose& pose : poses) {
    for (motion::Vec3& point : pose) point.x = -point.x;
    for (const Part part : {left_eye, left_ear, left_shoulder, left_elbow, left_wrist, left_finger, left_hip})
      std::swap(pose[part], pose[on_side(part, right)]);
  }
  return poses;
}

/// A swing grows by the whole factor. The pose that it swings about grows the less the nearer it is to `large`, so that
/// a lifted arm does not go round.
void exaggerate(Signal& values, double factor, double large, double fps, bool keeps_pose = false) {
  constexpr double longest_swing_seconds = 1;
  const Signal slow = moving_mean(without_gaps(values), longest_swing_seconds * fps);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double gain = keeps_pose ? 1 : factor / (1 + (factor - 1) * std::min(1.0, std::abs(slow[i]) / large));
    const double swing = values[i] - slow[i];
    values[i] = gain * slow[i] + swing * factor / (1 + (factor - 1) * std::min(1.0, std::abs(swing) / large));
  }
}

Channels in_human_units(Channels in_arms, double human_arm_reach) {
  for (auto& [channel, values] : in_arms)
    for (double& value : values) value *= is_length(channel) ? human_arm_reach : 1;
  return in_arms;
}

/// `seen` are the poses as recorded, and `clean` as we believe them.
void add_segment(Recording& recording, const landmarks::Poses& seen, const landmarks::Poses& clean, bool has_depth,
                 bool is_mirrored, const SourceSettings& settings) {
  const FrameRange kept = kept_frames(clean.size(), settings);
  Segment segment = measure_performer({clean, recording.fps, has_depth, kept, settings.take.rest});
  if (is_mirrored) segment = {mirrored(segment.channels), mirrored(segment.guesses)};
  segment.channels = in_human_units(std::move(segment.channels), settings.human_arm_reach);
  if (kept.last < clean.size()) {
    const auto poses = std::span(clean).subspan(kept.first, kept.count());
    landmarks::Poses body(poses.begin(), poses.end());
    segment.body = std::make_shared<const landmarks::Poses>(is_mirrored ? mirrored(std::move(body)) : std::move(body));
  }
  recording.segments.push_back(std::move(segment));
  recording.is_of_body = true;
  if (!settings.take.trim && !settings.take.rest && !settings.take.mirror)
    recording.literal_segments.push_back({in_human_units(literal_channels(seen, has_depth), settings.human_arm_reach)});
}

/// The segment in which the arms, the head and the body move most, all taken together.
const Segment* strongest_of(const std::vector<Segment>& segments) {
  const auto strength = [](const Segment& segment) {
    double sum = 0;
    for (const auto& [channel, values] : segment.channels) sum += is_turn(channel) ? magnitude_of(values) : 0;
    return sum;
  };
  const Segment* strongest = nullptr;
  for (const Segment& segment : segments)
    if (strongest == nullptr || strength(segment) > strength(*strongest)) strongest = &segment;
  return strongest;
}

/// Each channel's curve is that of `leading` if it has one, and else that of the channel's own strongest segment.
Measurements measure_segments(const std::vector<Segment>& segments, const Segment* leading, double fps,
                              Smoothing smoothing) {
  std::map<std::string, Signal> pooled;
  std::map<std::string, const Segment*> shaping;
  for (const Segment& segment : segments) {
    for (const auto& [channel, values] : segment.channels) {
      pooled[channel].insert(pooled[channel].end(), values.begin(), values.end());
      const Segment*& best = shaping[channel];
      if (best == nullptr || &segment == leading ||
          (best != leading && magnitude_of(values) > magnitude_of(best->channels.at(channel))))
        best = &segment;
    }
  }
  Measurements all;
  for (const auto& [channel, segment] : shaping) {
    Measurement& each =
        all[channel] = {magnitude_of(pooled[channel]), io::rounded(fps, 5), segment->channels.at(channel)};
    const auto guesses = segment->guesses.find(channel);
    for (std::size_t frame = 0; frame < each.raw.size(); ++frame) {
      if (!std::isnan(each.raw[frame])) continue;
      ++each.frames_lost;
      if (guesses != segment->guesses.end()) each.raw[frame] = guesses->second[frame];
    }
    each.raw = without_gaps(std::move(each.raw));
    each.smooth = smoothed(each.raw, smoothing);
    each.period = cycle_period(each.smooth);
  }
  return all;
}

/// The window is in frames, and is chosen for 30 fps or so. On a slow webcam, or in thinned MoCap, it would smooth the
/// gesture away.
Smoothing smoothing_at(double fps, Smoothing smoothing) {
  constexpr double slowest_usual_fps = 20;
  constexpr double usual_fps = 30;
  if (fps < slowest_usual_fps)
    smoothing.window = static_cast<std::size_t>(static_cast<double>(smoothing.window) * fps / usual_fps) | 1U;
  return smoothing;
}

}  // namespace

Recording recording_of(landmarks::Take take, const SourceSettings& settings) {
  Recording video{.fps = take.fps};
  // Cleaning puts the left parts on the picture's right, which gives the mirror image of a take that was flipped.
  const bool is_mirrored = settings.take.mirror.value_or(landmarks::is_flipped(take.kept_poses(), take.size));
  add_segment(video, take.poses, landmarks::cleaned(take.poses, take.size, take.fps), false, is_mirrored, settings);
  if (video.segments.front().channels.empty())
    throw io::BadFile(settings.path, fmt::format("it has no frame in which both shoulders have a confidence of {}",
                                                 landmarks::least_confidence));
  video.take = std::make_shared<landmarks::Take>(std::move(take));
  return video;
}

void add_body_segment(Recording& mocap, const landmarks::Poses& poses, const SourceSettings& settings) {
  const double size = landmarks::body_size(poses);
  // A calibration pose may face anywhere, so it goes before the front is chosen.
  landmarks::Poses moving = poses;
  std::fill_n(moving.begin(), landmarks::false_start(poses, size, mocap.fps), landmarks::unseen_pose());
  add_segment(mocap, seen_from_front(poses),
              landmarks::cleaned(kept_facing(seen_from_front(std::move(moving))), size, mocap.fps), true,
              settings.take.mirror.value_or(false), settings);
}

void add_channel_segment(Recording& mocap, Channels channels, const SourceSettings& settings) {
  for (auto& [channel, values] : channels) {
    const FrameRange kept = kept_frames(values.size(), settings);
    if (const auto& frames = settings.take.rest) {
      const double rest = landmarks::median_of(
          std::span(values).subspan(frames->first, std::min(frames->count(), values.size() - frames->first)));
      for (double& value : values) value -= rest;
    }
    const auto part = std::span(values).subspan(kept.first, kept.count());
    values = Signal(part.begin(), part.end());
  }
  mocap.segments.push_back({settings.take.mirror.value_or(false) ? mirrored(channels) : std::move(channels)});
}

Recording restaged(Recording recording, const Restaging& how) {
  constexpr double large_arm_turn = 90;
  constexpr double large_tilt = 30;
  constexpr double large_share_of_arm = 0.5;
  constexpr double large_reach = 40;  // these two are percentages
  constexpr double shortest_reach = -60;
  const auto large = [&](const std::string& channel) {
    if (is_length(channel)) return large_share_of_arm * how.human_arm_reach;
    if (is_reach(channel)) return large_reach;
    return channel.find("arm_") != std::string::npos ? large_arm_turn : large_tilt;
  };
  recording.literal_segments.clear();
  recording.is_retargeted = how.figure.has_value();
  for (Segment& segment : recording.segments) {
    if (how.figure)
      retarget_arms(segment, *how.figure,
                    {recording.fps, smoothing_at(recording.fps, how.smoothing), how.human_arm_reach}, how.swings);
    if (how.exaggeration == 1) continue;
    // An arm that is lifted or bent far has put its hand somewhere, such as at the other hand, and that place must
    // hold.
    const auto side_of = [](const std::string& channel) {
      return channel.substr(std::min(channel.find("arm_"), channel.size()));
    };
    std::set<std::string> placed;
    for (const auto& [channel, values] : segment.channels)
      if (is_turn(channel) && !side_of(channel).empty() && peak_of(without_gaps(values)) >= large_arm_turn)
        placed.insert(side_of(channel));
    for (auto& [channel, values] : segment.channels) {
      exaggerate(values, how.exaggeration, large(channel), recording.fps,
                 is_reach(channel) || placed.contains(side_of(channel)));
      if (is_reach(channel))
        for (double& value : values) value = std::max(value, shortest_reach);
    }
  }
  for (auto& [channel, magnitude] : recording.magnitudes) {
    Signal held{magnitude};
    exaggerate(held, how.exaggeration, large(channel), 1);
    magnitude = held.front();
  }
  return recording;
}

Measured measure(Recording recording, Smoothing smoothing) {
  const Segment* leading = recording.is_of_body ? strongest_of(recording.segments) : nullptr;
  Measured measured{.channels = measure_segments(
                        recording.segments, leading, recording.fps,
                        recording.take || recording.is_retargeted ? smoothing_at(recording.fps, smoothing) : smoothing),
                    .take = recording.take,
                    .body = leading != nullptr ? leading->body : nullptr,
                    .fps = recording.fps};
  if (!recording.literal_segments.empty() && recording.literal_segments.size() == recording.segments.size())
    measured.literal = measure_segments(recording.literal_segments, nullptr, recording.fps, smoothing);
  for (const auto& [channel, magnitude] : recording.magnitudes) measured.channels[channel].magnitude = magnitude;
  measured.recording = std::make_shared<const Recording>(std::move(recording));
  return measured;
}

Measured fitted_to(Measured measured, const Manifest& manifest, const landmarks::Settings& settings) {
  Measurements& channels = measured.channels;
  const auto leave_out = [&] {
    const auto is_left_out = [&](const auto& channel) { return settings.leaves_out(channel.first); };
    std::erase_if(channels, is_left_out);
    if (measured.literal) std::erase_if(*measured.literal, is_left_out);
  };
  const auto rename = [&](const std::string& from, const std::string& to) {
    auto entry = channels.extract(from);
    if (entry) channels[to] = std::move(entry.mapped());
    return !entry.empty();
  };
  leave_out();
  for (const std::string arm : {"arm_left", "arm_right"}) {
    if (!manifest.groups.contains("fore" + arm) || !rename("upper_" + arm + ".rotation", arm + ".rotation")) continue;
    channels.erase(arm + ".x");
    channels.erase(arm + ".y");
  }
  if (!manifest.groups.contains("face"))
    for (const std::string prop : {".x", ".y"}) rename("face" + prop, "head" + prop);
  leave_out();
  return measured;
}

}  // namespace animaudit::gesture
