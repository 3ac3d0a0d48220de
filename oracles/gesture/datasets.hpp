#pragma once

#include "oracles/gesture/sources.hpp"

// Gesture sources in the layouts of other tools: OpenPose, AMASS and BABEL. Everything here throws io::BadFile.
namespace animaudit::gesture {

Recording read_openpose_video(const io::Source& source, const std::string& folder, const Defaults& defaults,
                              const io::Limits& limits);

/// One labelled stretch of an AMASS clip.
struct Label {
  std::string clip;                  ///< as the label file has it
  std::vector<std::string> actions;  ///< its label and its categories, in lower case
  double start = 0;                  ///< seconds
  double end = 1e30;
};

std::vector<Label> read_babel(const io::Field& root);

/// Each label's `clip` is a path here. Clips at another rate are resampled to that of the first.
Recording read_amass_mocap(const io::Source& source, const std::vector<Label>& segments, double human_arm_reach,
                           const io::Limits& limits);

}  // namespace animaudit::gesture
