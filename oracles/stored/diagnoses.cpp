#include "oracles/stored/diagnoses.hpp"

namespace animaudit::stored {
namespace {

constexpr std::string_view calibration = "motion.calibration-frame";
constexpr std::string_view pop = "motion.pop";

}  // namespace

bool had_other_diagnosis(std::string_view rule) { return rule == calibration || rule == pop; }

/// Release 0.1 took a blend out of a calibration pose for a jump, a pop or a sunken foot, and a pop on the first key
/// for a calibration pose.
Likeness likeness_of(const Diagnosis& then, const Diagnosis& now) {
  constexpr std::size_t frames_of_a_jump = 2;
  if (now.rule == pop) return then.rule == calibration ? Likeness::same_measure : Likeness::none;
  const bool was_part = then.rule == calibration
                            ? then.frames == frames_of_a_jump
                            : (then.rule == "motion.floor" || then.rule == pop) && then.frames < now.frames;
  return now.rule == calibration && now.frames > frames_of_a_jump && was_part ? Likeness::same_fault : Likeness::none;
}

}  // namespace animaudit::stored
