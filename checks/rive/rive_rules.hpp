#pragma once

#include "checks/context.hpp"
#include "oracles/formats/rive/document.hpp"

// What the Rive family lends to others.
namespace animaudit::checks {

inline constexpr Option pixel_tolerance{.key = "pixel_tolerance",
                                        .unit = "px",
                                        .fallback = 0.5,
                                        .min = 0.001,
                                        .doc = "How far a position or a length in a Rive or Lottie file may differ."};
}  // namespace animaudit::checks
