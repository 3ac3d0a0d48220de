#pragma once

// The glTF format.

#include "oracles/asset/format.hpp"

namespace animaudit::gltf {

/// Offers the view Faults, and those of a character.
extern const Format format;

struct Fault {
  /// The first three leave no character.
  enum class Kind : std::uint8_t { syntax, accessor, hierarchy, key_times, unit_rotation, bind_matrix, undecoded };

  Kind kind = Kind::syntax;
  std::string subject;
  std::string message;
  std::size_t line = 0;
  std::size_t count = 0;  ///< of the keys at fault, where it stands for several
};

struct Faults {
  std::vector<Fault> all;
};

}  // namespace animaudit::gltf
