#pragma once

// The faults that release 0.1 reported under another rule than today's, and so wrote into baselines that way.

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace animaudit::stored {

struct Diagnosis {
  std::string_view rule;
  std::size_t frames = 0;
};

enum class Likeness : std::uint8_t {
  none,
  same_fault,  ///< measured in another way, so the sizes cannot be compared
  same_measure
};

/// Whether a finding of this rule may stand in a baseline under another.
bool had_other_diagnosis(std::string_view rule);
Likeness likeness_of(const Diagnosis& then, const Diagnosis& now);

}  // namespace animaudit::stored
