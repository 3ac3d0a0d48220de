#pragma once

// Changes points in a file or a folder of landmarks. Their layouts are many, so a point is known by its values: an x
// that a y follows closely, in just one place.

#include <array>
#include "oracles/model/motion/keypoints.hpp"
#include "repairs/writing/array_file.hpp"

namespace animaudit::repairs {

/// Everything here throws Refusal.
class LandmarkFile {
 public:
  /// The points that it is given are the file's numbers times the image's size, if there is one.
  LandmarkFile(const Job& job, std::optional<std::array<double, 2>> image_size);

  void move(motion::Keypoint from, motion::Keypoint to);
  /// With their depths and confidences, where those stand beside them. They are so many points apart in a person.
  void exchange(motion::Keypoint one, motion::Keypoint other, std::size_t apart);
  Edit finish();

 private:
  struct Number {
    double value = 0;
    std::size_t part = 0;  ///< the text or the array that has it
    std::size_t position = 0;
    std::size_t length = 0;  ///< in a text
  };

  void add_text(const std::string& text);
  /// The positions of its x and its y among the numbers.
  std::pair<std::size_t, std::size_t> find(motion::Keypoint point) const;
  bool is_fraction(std::size_t number) const;

  std::array<double, 2> scale_;
  std::optional<ArrayFile> arrays_;
  std::vector<std::pair<std::string, std::string>> texts_;  ///< each with its path
  std::vector<Number> numbers_;
  std::vector<std::size_t> by_value_;
  std::map<std::size_t, double> changes_;
};

}  // namespace animaudit::repairs
