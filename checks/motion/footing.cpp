#include "checks/motion/footing.hpp"

#include "checks/motion/joint_patterns.hpp"

namespace animaudit::checks {

std::optional<motion::Footing> footing_of(const motion::Clip& clip, Context& context,
                                          std::optional<std::size_t> usual_up) {
  const Setting* axis = context.setting(up_axis);
  std::vector<std::size_t> joints;
  for (const std::string& pattern : context.texts(foot_joints))
    for (const std::size_t joint : joints_matching(clip, pattern, context)) joints.push_back(joint);
  if (!context.findings().empty()) return std::nullopt;

  const auto along = [&](std::optional<std::size_t> up) {
    return motion::find_footing(clip, joints.empty() ? clip.anatomy().feet : joints, up);
  };
  motion::FootingResult result = axis != nullptr  ? along(std::string_view("xyz").find(axis->text))
                                 : joints.empty() ? clip.footing()
                                                  : along(std::nullopt);
  if (!result.footing && usual_up) result = along(usual_up);
  if (!result.footing) context.skip(result.why_not);
  return result.footing;
}

const std::vector<motion::Contact>& contacts_of(const motion::Clip& clip, const motion::Footing& footing,
                                                Context& context) {
  struct Known {
    mutable std::map<std::tuple<const motion::Clip*, std::vector<std::size_t>, std::size_t>,
                     std::vector<motion::Contact>>
        all;
  };
  auto& known = context.once<Known>([] { return std::make_shared<const Known>(); }).all;
  const auto [entry, is_new] = known.try_emplace({&clip, footing.feet, footing.up_axis});
  if (is_new) entry->second = find_contacts(clip, footing);
  return entry->second;
}

}  // namespace animaudit::checks
