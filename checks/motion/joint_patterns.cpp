#include "checks/motion/joint_patterns.hpp"

#include <fmt/core.h>

#include "oracles/io/pattern.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {

std::vector<std::size_t> joints_matching(const motion::Clip& clip, const std::string& pattern, Context& context) {
  std::vector<std::size_t> found;
  std::vector<std::string> names;
  for (std::size_t j = 0; j < clip.joints().size(); ++j) {
    names.push_back(clip.joints()[j].name);
    const std::string& role = clip.joints()[j].role;
    if (pattern::name_matches(pattern, names.back()) || (!role.empty() && pattern::name_matches(pattern, role)))
      found.push_back(j);
  }
  if (found.empty()) {
    context.cannot_evaluate(
        fmt::format("no joint matches {}{}", text::quoted(pattern), text::suggestion(pattern, names)), pattern);
    context.findings().back().frames = clip.motion().all_frames();
  }
  return found;
}

}  // namespace animaudit::checks
