#pragma once

// Holds a repaired asset to what it was.

#include "checks/engine.hpp"
#include "oracles/asset/asset.hpp"
#include "oracles/model/motion/motion.hpp"
#include "repairs/repair.hpp"

namespace animaudit::repairs {

/// An asset, with what all the rules say of it.
struct Audited {
  std::unique_ptr<const Viewable> file;
  checks::Outcome outcome;
};

/// Gives a refusal to each target whose finding is still there, or near which another has appeared or grown. All get
/// one if a pose has changed outside their stretches.
void refuse_unproven(const Audited& before, const Audited& after, std::size_t dropped_frames,
                     std::span<Target> targets);

/// Whether a joint has the very same numbers in two clips. Most joints do, and this is far quicker than their poses.
bool is_untouched(const motion::Motion& before, const motion::Motion& after, std::size_t joint);

}  // namespace animaudit::repairs
