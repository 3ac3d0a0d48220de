#pragma once

// The share that morph weights have in `motion.finite`, `motion.pop` and `clip.loop`.

#include "checks/context.hpp"
#include "oracles/model/skin/morph_tracks.hpp"

namespace animaudit::checks {

inline constexpr Option max_weight_step{
    .key = "max_weight", .fallback = 0.7, .doc = "Largest change of a morph weight that the next frame may undo."};
inline constexpr Option max_weight_gap{
    .key = "max_weight", .fallback = 0.05, .doc = "How far a morph weight may jump at the seam."};

void check_finite_weights(const skin::MorphedClip& clip, Context& context);
void check_weight_pops(const skin::MorphedClip& clip, Context& context);
void check_weight_seam(const skin::MorphedClip& clip, Context& context);

}  // namespace animaudit::checks
