#pragma once

// What `inspect`, `sample` and goldens say of any motion.

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "oracles/asset/asset.hpp"
#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

/// `name`, `parent`, `offset` and `end_sites`.
Json joint_to_json(const Joint& joint);

/// Adds `frames` and `nodes`, with each joint's world position in those frames (all, if none is given).
/// Throws UserError for a frame that the motion lacks.
void sample_positions(const Motion& motion, std::span<const double> frames, Json& out);

/// Adds the skeleton, timing and figures to `summary`, and returns the poses.
std::string write_snapshot(const Clip& clip, const Metrics& metrics, Json& summary);
/// Throws on damage.
std::unique_ptr<Viewable> read_snapshot(const Json& summary, std::string_view poses);

/// Reads a golden of Numbers, with the motion that follows them if the summary has one. Throws on damage.
std::unique_ptr<Viewable> restore_numbers(const Json& summary, std::string_view bulk);

}  // namespace animaudit::motion
