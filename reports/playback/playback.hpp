#pragma once

#include <span>

#include "oracles/asset/view.hpp"
#include "oracles/io/json_fwd.hpp"
#include "oracles/io/source.hpp"
#include "reports/report.hpp"

// What the HTML page needs to play one asset. reports/viewer/data.ts describes the result.
namespace animaudit::reports {

struct PlaybackInput {
  const Entry& entry;
  const io::Source& source;
  Views views;
  Views old_views;  ///< of the other half of a pair, or of the golden
  bool is_old_a_golden = false;
  std::size_t most_floats = 0;  ///< for all its clips together
};

/// With nothing but `whyNot` if the asset has nothing to play.
Json playback_of(const PlaybackInput& input);

/// What the page needs to play clips and the skins on them.
void add_clips(const PlaybackInput& input, Json& out);
/// What the page needs to show a file of Unity or Godot.
void add_engine(const PlaybackInput& input, Json& out);
/// What the page needs to play an OpenPose directory's people.
void add_keypoints(const PlaybackInput& input, Json& out);
/// What the page needs to play a Lottie file.
void add_lottie(const PlaybackInput& input, Json& out);
/// What the page needs to play a Rive file or a gesture bundle.
void add_rive(const PlaybackInput& input, Json& out);
/// What the page needs to play a take's landmarks.
void add_take(const PlaybackInput& input, Json& out);

/// Little-endian floats, in Base64.
std::string packed_floats(std::span<const float> values);

template <class Value>
std::string packed_over(std::span<const std::size_t> frames, const Value& value) {
  std::vector<float> values;
  values.reserve(frames.size());
  for (const std::size_t frame : frames) values.push_back(static_cast<float>(value(frame)));
  return packed_floats(values);
}

/// All of `count` frames, or `most` of them: those around the findings, worst first, and then the first.
std::vector<std::size_t> frames_to_show(std::size_t count, std::size_t most,
                                        std::span<const checks::Finding* const> findings);

}  // namespace animaudit::reports
