#pragma once

// What the readers of all the forms share: finding an array, holding it to a shape, and the skeleton and rate of a
// file.

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/formats/tensor/content.hpp"
#include "oracles/io/limits.hpp"

namespace animaudit::tensor {

/// In a shape that is due, an extent that is free.
inline constexpr std::size_t any_extent = SIZE_MAX;
/// Of the style model's animation data, with its usual skeleton.
inline constexpr std::size_t cmu_columns = 132;

motion::Vec3 vec3_at(const std::vector<double>& values, std::size_t first);
std::vector<motion::Vec3> points_in(const std::vector<double>& values);
/// With its first two axes exchanged.
std::vector<double> swapped(const std::vector<double>& values, std::size_t rows, std::size_t columns);

using ArrayIndex = std::map<std::string, const Array*, std::less<>>;
ArrayIndex index_of(const Arrays& arrays);

/// The arrays of one dict, or of a whole file.
struct Group {
  const ArrayIndex& index;
  std::string path;  ///< empty, or with a slash at its end

  const Array* find(const std::string& key) const;
  /// Null unless the file has only one array.
  const Array* lone() const { return index.size() == 1 ? index.begin()->second : nullptr; }
};

/// What does not fit becomes a fault of the content.
class ArrayReader {
 public:
  ArrayReader(const Group& group, const Hints& hints, const io::Limits& limits)
      : group_(group), hints_(hints), limits_(limits) {}

  const Group& group() const { return group_; }
  const Hints& hints() const { return hints_; }
  const io::Limits& limits() const { return limits_; }
  Content& content() { return content_; }

  const Array* get(const std::string& name) const;
  const Array* first_of(std::initializer_list<const char*> names) const;
  /// The array of that name, or the file's only one.
  const Array* main(const std::string& name);
  /// Its values, if it is there and has the shape. `letters` is that shape as the manual writes it.
  std::optional<std::vector<double>> take(const Array* array, const Shape& due, std::string_view letters);
  bool has_frames(const Array& array);
  /// Unless `is_the_forms_own`, a remark says that the usual rate was assumed.
  double frame_time(double usual_fps, bool is_the_forms_own = false);
  /// As it is stored, in the order that the hints give.
  motion::Quat quaternion_at(const std::vector<double>& values, std::size_t first) const;
  void require_room(std::size_t frames, std::size_t joints) const;
  /// From the configuration, the file, or a skeleton with that many joints; failing those, loose points.
  std::vector<motion::Joint> skeleton(std::size_t count, bool& has_bones);
  /// The number of joints that the rest of the file, or the configuration, gives.
  std::size_t declared_joints() const;
  void place_root(const std::vector<double>& values, std::size_t stride, std::size_t column);
  /// Keeps each row's columns from `first` on for comparing.
  void keep_rest(std::string name, const Array& array, std::size_t first, Numbers::Array::Unit unit);

 protected:
  const Group& group_;
  const Hints& hints_;
  const io::Limits& limits_;
  Content content_;
};

}  // namespace animaudit::tensor
