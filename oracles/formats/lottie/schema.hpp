#pragma once

// Reads the keys of Lottie JSON, which may be absent or of any type.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/io/json_fwd.hpp"

namespace animaudit::lottie {

/// The `ty` of a layer.
enum LayerType : std::uint8_t {
  precomposition_layer,
  solid_layer,
  image_layer,
  null_layer,
  shape_layer,
  text_layer,
  camera_layer = 13
};

using io::field;
/// Empty unless it is an array.
const Json& items(const Json& object, std::string_view key);
/// Players take a number in quotes too.
double number(const Json& object, std::string_view key, double fallback = 0);
/// A number is given as it is written, since exporters use both for an id.
std::string word(const Json& object, std::string_view key);
/// True for `true` and for 1.
bool flag(const Json& object, std::string_view key);
/// -1 if it has none.
int type_of(const Json& layer);

/// All that lie anywhere in it, end to end.
std::string expressions_in(const Json& json);

/// The keyframes of a property; empty if it is constant.
const Json& keyframes_of(const Json& property);
/// Every number in a value. A path gives its vertices, and then its tangents.
std::vector<double> numbers_in(const Json& value);
/// Those of a constant, or of all the keyframes.
std::vector<double> all_values(const Json& property);
/// With its easing, and along its motion path.
std::vector<double> value_at(const Json& property, double frame);

}  // namespace animaudit::lottie
