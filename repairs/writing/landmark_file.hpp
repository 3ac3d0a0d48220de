#pragma once

// Changes points in a file or a folder of landmarks. Their layouts are many, so a point is known by its values: an x
// that a y follows closely. Points that are alike come in the file in the order in which they come in the take.

#include <array>
#include "oracles/model/motion/keypoints.hpp"
#include "repairs/writing/array_file.hpp"

namespace animaudit::repairs {

/// Everything here throws Refusal.
class LandmarkFile {
 public:
  using Person = std::vector<motion::Keypoint>;

  /// `frames` outlives it. Its points are the file's numbers times the image's size, if there is one.
  LandmarkFile(const Job& job, const std::vector<Person>& frames, std::optional<std::array<double, 2>> image_size);

  void move(std::size_t frame, std::size_t point, motion::Keypoint to);
  /// With their depths and confidences.
  void exchange(std::size_t frame, std::size_t one, std::size_t other);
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
  std::pair<std::size_t, std::size_t> find(std::size_t frame, std::size_t index) const;
  /// Where they are a list of their own: the position of the first, in the list that is nearest to that number.
  std::size_t find_confidences(const Person& person, std::size_t near) const;
  void exchange_numbers(std::size_t one, std::size_t other);
  bool is_fraction(std::size_t number) const;

  const std::vector<Person>& frames_;
  /// Each frame and point of the take, by its x and y.
  std::map<std::pair<float, float>, std::vector<std::pair<std::size_t, std::size_t>>> alike_;
  std::array<double, 2> scale_;
  std::optional<ArrayFile> arrays_;
  std::vector<std::pair<std::string, std::string>> texts_;  ///< each with its path
  std::vector<Number> numbers_;
  std::vector<std::size_t> by_value_;
  std::map<std::size_t, double> changes_;
};

}  // namespace animaudit::repairs
