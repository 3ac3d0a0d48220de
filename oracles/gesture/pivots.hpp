#pragma once

// Prepares the art for wiring: what stands in the way, and origins moved to their pivots.

#include <set>

#include "oracles/gesture/wiring.hpp"

namespace animaudit::gesture {

/// What stands in the way of wiring, each with what would mend it: in the defaults, and between a manifest and its art.
std::vector<std::string> wiring_problems(const Defaults& defaults);
std::vector<std::string> wiring_problems(const Rig& rig, const Manifest& manifest);
/// A copy of the art in which each of the roles has its origin at its pivot, and nothing has moved. Each of `reaching`
/// also gets its `reach_node`, and the eyes and the mouth an origin within their drawing. Throws WiringError.
rive::File with_pivots(const rive::Document& art, const Manifest& manifest, const std::set<std::string>& roles,
                       const std::set<std::string>& reaching);
/// A copy of the art with the mouth under its `opening_node`. Throws WiringError.
rive::File with_mouth_opening(const rive::Document& art, const Manifest& manifest);
/// The position in the file after the last object of the artboard. What is added there shifts no id.
std::size_t end_of(const rive::Document& document, const rive::Artboard& artboard);
/// Throws WiringError.
const rive::Artboard& artboard_of(const rive::Document& document, const Manifest& manifest);

}  // namespace animaudit::gesture
