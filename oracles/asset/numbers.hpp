#pragma once

// Plain arrays, for comparing and storing what is no motion.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/io/json_fwd.hpp"

namespace animaudit {

/// The view by which arrays that are no motion are compared, and stored in a golden.
struct Numbers {
  struct Array {
    std::string name;
    std::vector<std::size_t> shape;
    std::vector<float> values;  ///< empty if they are no numbers
    /// In place of `values`, for an array that may be large: most runs compare nothing, and never need them.
    std::function<std::vector<float>()> make_values;
    /// In place of both, for one that is too large to copy whole: `count` of its `part_total` values, from `first` on.
    std::function<std::vector<float>(std::size_t first, std::size_t count)> make_part;
    std::size_t part_total = 0;

    /// For an array that holds no numbers: its words if they are few, or else a digest.
    std::string text;
    /// What its values are, which decides how far they may differ.
    enum class Unit : std::uint8_t { own, radians, ratio } unit = Unit::own;
    /// It is the rest of an array whose other part, and whose length, are compared elsewhere.
    bool is_rest = false;
    /// Its poses are compared in its place. The values serve only against a golden that has no poses.
    bool is_motion = false;
    /// What was taken off each value, so that a float can tell apart large ones that lie close, such as times of day.
    double origin = 0;
    /// Says where a value lies, if its index does not.
    std::function<std::string(std::size_t position)> place_of;
  };

  /// The values of an array, wherever it keeps them, a part at a time.
  class Values {
   public:
    static constexpr std::size_t part_size = 16'384;

    explicit Values(const Array& array);
    std::size_t size() const { return array_.make_part ? array_.part_total : whole().size(); }
    /// Up to `part_size` of them. They last until the next call.
    std::span<const float> part_from(std::size_t first);

   private:
    const std::vector<float>& whole() const { return array_.make_values ? made_ : array_.values; }

    const Array& array_;
    std::vector<float> made_;
  };

  std::vector<Array> arrays;

  /// Adds `arrays` to the summary, and returns the values; with `has_poses`, not those of motion.
  std::string write(Json& summary, bool has_poses = false) const;
  /// Takes the values off the front of `bulk`. Throws on damage.
  static Numbers read(const Json& summary, std::string_view& bulk);
};

/// The origin for an array of these values: 0 unless they lie far from it beside how far they lie from each other.
double origin_for(std::span<const double> values);
std::vector<float> floats_from(std::span<const double> values, double origin);

}  // namespace animaudit
