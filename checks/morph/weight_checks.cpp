#include "checks/morph/weight_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "oracles/io/text.hpp"
#include "oracles/model/motion/humanoid_names.hpp"

namespace animaudit::checks {
namespace {

using skin::MorphTrack;

bool is_stepped(const MorphTrack& track) { return track.channel->interpolation == skin::Channel::Interpolation::step; }

/// The change into `key`, if it takes no more than a frame of film.
double sudden_step(const MorphTrack& track, std::size_t key) {
  constexpr double longest_frame = 1.0 / 23;
  return track.time(key) - track.time(key - 1) <= longest_frame ? track.weight(key) - track.weight(key - 1) : 0;
}

/// In a flipbook each frame is a target of its own, which takes over from the one before.
bool is_page_of_flipbook(const MorphTrack& track, std::size_t key) {
  const auto total = [&](std::size_t at) {
    const auto weights = track.channel->key(at);
    return std::accumulate(weights.begin(), weights.end(), 0.0);
  };
  const double slack = std::abs(sudden_step(track, key)) / 2;
  return std::abs(total(key) - total(key - 1)) < slack || std::abs(total(key) - total(key + 1)) < slack;
}

/// An eye does shut and open again within two frames.
bool is_blink(const MorphTrack& track) {
  return motion::Words(track.label).has({"blink", "wink", "eye", "eyes", "eyelid", "lid"});
}

}  // namespace

void check_finite_weights(const skin::MorphedClip& clip, Context& context) {
  Finding finding;
  for (const MorphTrack& track : clip.tracks()) {
    const std::vector<float>& values = track.channel->values;
    const std::size_t per_key = values.size() / track.key_count();
    for (std::size_t i = track.target; i < values.size(); i += track.channel->width()) {
      if (std::isfinite(values[i])) continue;
      const std::size_t frame = clip.frame_at(track.time(i / per_key));
      const FrameRange so_far = finding.frames.value_or(FrameRange{frame, frame});
      finding.frames = {std::min(so_far.first, frame), std::max(so_far.last, frame)};
      if (finding.parts.empty()) finding.subject = track.label;
      finding.parts[track.label] = {};
    }
  }
  if (finding.parts.empty()) return;
  finding.message = fmt::format("the weight of the morph target {} holds NaN or infinity", finding.subject);
  if (finding.parts.size() > 1) finding.message += ", with " + text::count_of(finding.parts.size() - 1, "other target");
  context.report(std::move(finding));
}

void check_weight_pops(const skin::MorphedClip& clip, Context& context) {
  constexpr std::size_t keys_of_flicker = 4;
  const double limit = context.number(max_weight_step);
  std::set<std::pair<std::string, std::size_t>> told;
  for (const MorphTrack& track : clip.tracks()) {
    if (is_stepped(track)) continue;
    const auto spike = [&](std::size_t key) {
      const double out = sudden_step(track, key);
      const double back = sudden_step(track, key + 1);
      return out * back < 0 && std::isfinite(out * back) ? std::min(std::abs(out), std::abs(back)) : 0;
    };
    for (const FrameRange& run :
         runs_where(1, track.key_count() - 1, [&](std::size_t key) { return spike(key) > limit; })) {
      const bool flickers = run.count() >= keys_of_flicker;
      if (!flickers && (is_blink(track) || is_page_of_flipbook(track, run.first))) continue;
      const FrameRange frames{clip.frame_at(track.time(run.first)), clip.frame_at(track.time(run.last + 1))};
      if (!told.emplace(track.label, frames.first).second) continue;
      context.report({.message = fmt::format("the weight of the morph target {} jumps by {} and back {} (limit {})",
                                             track.label, text::figure(spike(run.first)),
                                             flickers ? "on every frame" : "in the next frame", limit),
                      .subject = track.label,
                      .frames = frames,
                      .worst_frame = frames.first,
                      .measured = spike(run.first),
                      .limit = limit});
    }
  }
}

void check_weight_seam(const skin::MorphedClip& clip, Context& context) {
  const double limit = context.number(max_weight_gap);
  const std::size_t last = clip.frame_at(clip.animation->duration);
  Finding finding{.frames = FrameRange{last, last}, .limit = limit};
  for (const MorphTrack& track : clip.tracks()) {
    const double gap = std::abs(track.weight(track.key_count() - 1) - track.weight(0));
    // Weights that jump from key to key on purpose may do so at the seam too.
    double allowed = limit;
    for (std::size_t key = 1; is_stepped(track) && key + 1 < track.key_count(); ++key)
      allowed = std::max(allowed, std::abs(track.weight(key) - track.weight(key - 1)));
    if (!(gap > allowed) || !std::isfinite(gap)) continue;
    finding.parts[track.label] = {gap};
    if (gap <= finding.measured) continue;
    finding.subject = track.label;
    finding.measured = gap;
  }
  if (!finding.measured) return;
  finding.message = fmt::format("at the seam, the weight of the morph target {} jumps by {} (limit {})",
                                finding.subject, text::figure(*finding.measured), limit);
  context.report(std::move(finding));
}

}  // namespace animaudit::checks
