#pragma once

// Says which animation of an archive a finding is about.

#include "checks/finding.hpp"
#include "oracles/formats/lottie/document.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {

inline Finding about(const lottie::Animation& animation, Finding finding) {
  if (animation.name.empty()) return finding;
  finding.message += " (in the animation " + text::quoted(animation.name) + ")";
  finding.subject = animation.name + "/" + finding.subject;
  return finding;
}

}  // namespace animaudit::checks
