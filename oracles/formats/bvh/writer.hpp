#pragma once

// Writes a BVH file.

#include <optional>
#include <span>
#include <string>

#include "oracles/formats/bvh/document.hpp"
#include "oracles/model/motion/euler.hpp"

namespace animaudit::bvh {

/// Plain BVH: tabs, LF, no exponents. `values` is row after row, and the joints are in depth-first order.
/// Without `decimals`, every number reads back exactly.
std::string write(const Header& header, std::span<const double> values, std::optional<int> decimals = std::nullopt);

/// Any motion whose joints are in depth-first order, with its rotations as Euler angles in `order`.
std::string write(const motion::Motion& motion, const motion::EulerOrder& order,
                  std::optional<int> decimals = std::nullopt);

}  // namespace animaudit::bvh
