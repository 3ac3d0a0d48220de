#pragma once

// Finds the clips of a file, wherever its dicts and lists keep them.

#include "oracles/formats/tensor/content.hpp"

namespace animaudit::tensor {

/// The form of a file that is sound and plainly holds no motion, such as a network's weights or a vocabulary.
inline constexpr std::string_view other_data = "other data";

/// Throws io::ReadError at a limit.
Content gather(const Arrays& arrays, const Hints& hints, const io::Limits& limits);

/// Sound or not.
bool has_motion(const Content& content);

}  // namespace animaudit::tensor
