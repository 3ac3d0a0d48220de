#pragma once

// The glTF format.

#include "oracles/asset/diagnostic.hpp"
#include "oracles/asset/format.hpp"

namespace animaudit::gltf {

/// Offers the view Faults, and those of a character.
extern const Format format;

namespace faults {
// The first three leave no character.
inline constexpr std::string_view syntax = "syntax";
inline constexpr std::string_view accessor = "accessor";
inline constexpr std::string_view hierarchy = "hierarchy";
inline constexpr std::string_view key_times = "key times";
inline constexpr std::string_view unit_rotation = "unit rotation";
inline constexpr std::string_view bind_matrix = "bind matrix";
inline constexpr std::string_view humanoid = "humanoid";
inline constexpr std::string_view stride = "stride";
inline constexpr std::string_view undecoded = "undecoded";
}  // namespace faults

struct Faults : Diagnostics {};

}  // namespace animaudit::gltf
