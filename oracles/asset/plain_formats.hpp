#pragma once

// The formats whose asset.cpp has nothing else to declare.

#include "oracles/asset/format.hpp"

namespace animaudit {

namespace bvh {
/// Offers the views Syntax and Document, and those of any motion.
extern const Format format;
}  // namespace bvh
namespace godot {
/// Offers the view engine::Contents.
extern const Format format;
}  // namespace godot
namespace lottie {
extern const Format format;
}  // namespace lottie
namespace openpose {
/// Offers the views Directory and Numbers.
extern const Format format;
}  // namespace openpose
namespace rive {
/// Offers the views Verdict and Document.
extern const Format format;
}  // namespace rive
namespace tensor {
/// Offers the views Syntax, Content and Numbers, and those of a motion if it holds one.
extern const Format format;
/// TRC and C3D, whose markers become positions.
extern const Format marker_format;
}  // namespace tensor
namespace trace {
/// Offers the views Faults, Trace and Gameplay, and those of a motion if poses were recorded.
extern const Format format;
}  // namespace trace
namespace unity {
/// Offers the view engine::Contents.
extern const Format format;
}  // namespace unity

}  // namespace animaudit
