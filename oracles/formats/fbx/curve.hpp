#pragma once

// One number through time.

#include "oracles/formats/fbx/document.hpp"

namespace animaudit::fbx {

struct Curve {
  /// Its kind governs the span after it.
  struct Key {
    enum class Span : std::uint8_t { hold, hold_next, linear, cubic };

    double time = 0;  ///< seconds
    double value = 0;
    Span span = Span::linear;
    double in_slope = 0;
    double out_slope = 0;
    double in_weight = 1.0 / 3;
    double out_weight = 1.0 / 3;
  };
  /// What it does beyond its keys.
  struct Continuation {
    char type = 'C';
    double repetitions = -1;
  };

  std::vector<Key> keys;
  Continuation before;
  Continuation after;

  /// It must have a key.
  double at(double time) const;
  bool is_constant() const;
  bool is_stepped() const;
};

/// From an AnimationCurve. These throw SyntaxError and io::ReadError.
Curve read_curve(const Document& document, const Record& record);
/// From a Channel of version 6.
Curve read_old_curve(const Document& document, const Record& channel);

}  // namespace animaudit::fbx
