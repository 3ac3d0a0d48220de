#pragma once

#include <map>
#include <memory>
#include <string>

#include "oracles/formats/landmarks/pose.hpp"
#include "oracles/gesture/signal.hpp"
#include "oracles/model/motion/motion.hpp"

// From where a performer's parts are to channels. Lengths are in arms, shoulder to elbow to wrist.
namespace animaudit::gesture {

/// By channel, with NaN in the frames that give no evidence.
using Channels = std::map<std::string, Signal>;

/// One stretch of a recording.
struct Segment {
  Channels channels;
  /// What to play in a long gap of a channel. It is no evidence, and so no part of a magnitude.
  Channels guesses;
  std::shared_ptr<const landmarks::Poses> body;  ///< cleaned, as seen from the front; null for plain channels
};

/// A performer as seen from the front.
struct FrontView {
  const landmarks::Poses& poses;
  double fps = 0;
  bool has_depth = false;
  FrameRange kept;
  /// The frames that the user calls rest. Without them it is found.
  std::optional<FrameRange> rest;
};

/// `poses` have been cleaned. Beside the usual channels it gives the upper arms, the forearms and the face, for the
/// characters that have a use for them.
Segment measure_performer(const FrontView& view);

}  // namespace animaudit::gesture
