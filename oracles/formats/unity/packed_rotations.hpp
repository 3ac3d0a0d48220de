#pragma once

// The entries of a clip's `m_CompressedRotationCurves`.

#include "oracles/model/engine/clip.hpp"
#include "oracles/model/engine/value.hpp"

namespace animaudit::unity {

struct PackedKey {
  double time = 0;
  engine::Sample turn{};
};

/// In the order of their times. Empty if the entry is damaged.
std::vector<PackedKey> unpack_rotations(const engine::Value& entry);

}  // namespace animaudit::unity
