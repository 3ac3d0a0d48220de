#pragma once

// Whether the clips of a blend group keep in step.

#include "checks/policy.hpp"

namespace animaudit::checks {

/// The clips that are declared to be in a blend group.
struct BlendGroups {
  struct Member {
    std::string group;
    std::string path;
    std::string clip;
    double seconds = 0;
    std::optional<double> phase;  ///< when the left foot is highest over the right, from 0 to 1
    double max_length = 0;
    double max_phase = 0;
    std::string why_unplayable;
  };

  std::vector<Member> members;
};

/// Whether a file can have a clip in a blend group, told without reading it.
bool may_blend(const Policy& policy, const std::string& path, bool names_its_clips);
std::vector<BlendGroups::Member> blend_members(const Policy& policy, const std::string& path, const Views& views);

}  // namespace animaudit::checks
