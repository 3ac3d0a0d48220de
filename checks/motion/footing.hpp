#pragma once

// The feet and the up axis, for the rules on the ground.

#include "checks/context.hpp"
#include "oracles/model/motion/clip.hpp"
#include "oracles/model/motion/contacts.hpp"

namespace animaudit::checks {

inline constexpr Option foot_joints{.key = "feet",
                                    .type = OptionType::texts,
                                    .doc =
                                        "The joints that touch the ground, by name or pattern. Found by their names or "
                                        "the skeleton's shape if absent."};
inline constexpr Option up_axis{
    .key = "up", .type = OptionType::text, .choices = "x|y|z", .doc = "The up axis. Found from the pose if absent."};
inline constexpr Option floor_height{
    .key = "height",
    .unit = "file units",
    .min = -std::numeric_limits<double>::infinity(),
    .doc = "The height of the floor. If it is not set, 0 is assumed for clips whose feet stand at 0."};

/// Skips or reports by itself when there is none. `usual_up` is for a body that is not upright.
std::optional<motion::Footing> footing_of(const motion::Clip& clip, Context& context,
                                          std::optional<std::size_t> usual_up = std::nullopt);
/// Worked out once for the rules that agree on the feet and the axis.
const std::vector<motion::Contact>& contacts_of(const motion::Clip& clip, const motion::Footing& footing,
                                                Context& context);

}  // namespace animaudit::checks
