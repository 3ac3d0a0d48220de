#pragma once

// The takes of an FBX, and what their layers make of a property.

#include <array>
#include <optional>

#include "oracles/formats/fbx/curve.hpp"
#include "oracles/model/motion/euler.hpp"

namespace animaudit::fbx {

/// What one layer has for one property. A number that stands alone is its first component.
struct Keys {
  std::array<Curve, 3> curves;
  Vec3 without_keys;
  const Record* record = nullptr;  ///< that holds the curves, or that they are connected to

  Vec3 at(double time) const;
};

struct Layer {
  enum class Mode : std::uint8_t { add, replace, mix };

  Mode mode = Mode::replace;
  Keys weight{.without_keys = {100, 0, 0}};  ///< in percent
  bool composes_turns = false;
  bool composes_scales = false;
  std::map<std::pair<const Object*, std::string_view>, Keys> keys;
  /// Those on what does not move the character, such as a material or a lens.
  std::map<std::pair<const Object*, std::string_view>, Keys> other_keys;
};

struct Take {
  std::string name;
  double start = 0;
  double stop = 0;
  std::vector<Layer> layers;

  double duration() const { return stop - start; }
  /// The times of its first and its last key; nothing if it has none.
  std::optional<std::pair<double, double>> key_range() const;
};

/// Throws SyntaxError and io::ReadError.
std::vector<Take> read_takes(const Document& document);

/// One property of one object in one take.
class Driven {
 public:
  /// At rest without a take. `order` is for `Lcl Rotation`.
  Driven(const Take* take, const Object& object, std::string_view property, Vec3 fallback = {},
         motion::EulerOrder order = {});

  /// In the file's time.
  Vec3 at(double time) const { return still_ ? *still_ : keyed_at(time); }
  bool is_keyed() const { return !uses_.empty(); }
  /// That of its keys in the lowest layer; null if it has none.
  const Record* record() const { return is_keyed() ? uses_.front().keys->record : nullptr; }
  std::vector<const Curve*> changing_curves() const;

 private:
  struct Use {
    const Layer* layer;
    const Keys* keys;
    bool is_first;
  };
  Vec3 keyed_at(double time) const;
  Vec3 blended(Vec3 below, Vec3 value, const Layer& layer, double weight) const;

  Vec3 rest_;
  bool is_turn_;
  bool is_scale_;
  motion::EulerOrder order_;
  std::vector<Use> uses_;
  std::optional<Vec3> still_;  ///< its value, if that never changes, as with most keyed places and scales
};

/// FBX's XYZ, whose first letter is applied first.
inline constexpr motion::EulerOrder xyz_order{2, 1, 0};
motion::Quat turn_of(Vec3 degrees, const motion::EulerOrder& order = xyz_order);

}  // namespace animaudit::fbx
