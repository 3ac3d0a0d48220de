#pragma once

#include "oracles/formats/landmarks/take.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/limits.hpp"

// Landmarks as a file has them, and the one step that makes a Take of them.
namespace animaudit::landmarks {

/// What a file says of one frame, or of one person in it.
struct Record {
  std::optional<std::size_t> number;
  double seconds = unseen;
  std::string label;  ///< of the video or the class, in a file that holds several
  std::vector<Person> people;
};

struct Detections {
  std::string layout;
  std::vector<std::string> names;
  /// The file names no point, so their order was taken from their count.
  bool is_order_assumed = false;
  /// A point has three numbers, and the file does not say whether the last is a confidence or a depth.
  bool may_have_depth = false;
  std::optional<double> fps;
  std::optional<ImageSize> image_size;
  /// The file says that its points are shares of the image, whatever their range.
  bool is_normalised = false;
  std::vector<Record> records;
  SeriesBuilder others;  ///< all else that the file holds
};

/// The series of the points' third coordinates, whatever the layout calls them.
inline constexpr const char* depth_name = "the depth";

inline bool is_frame_rate(double fps) { return fps >= 0.5 && fps <= 10'000; }

/// A point that has a NaN or an absurd value counts as not detected.
Keypoint keypoint_of(double x, double y, double confidence = 1);

/// A person from a row of numbers, told by its length: a model's points in threes, twos or fours, or MediaPipe
/// Holistic's mix of fours and threes. Empty if the length fits none.
Person person_in_row(std::span<const double> row, Detections& detections);

/// For a file that is sound, and is not one video's landmarks in a form that we read.
io::ReadError not_a_take(const std::string& why);

/// Lays the records out in time, scales them to px and follows the performer. Throws io::ReadError.
Take make_take(std::string path, Detections detections, const Settings& settings, const io::Limits& limits);

}  // namespace animaudit::landmarks
