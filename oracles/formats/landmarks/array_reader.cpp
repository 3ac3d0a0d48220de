#include "oracles/formats/landmarks/array_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/text.hpp"

namespace animaudit::landmarks {
namespace {

using npy::Array;
using npy::Arrays;

const Array* first_named(const Arrays& arrays, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names)
    if (const Array* array = find_array(arrays, name)) return array;
  return nullptr;
}

const Array* points_array(const Arrays& arrays) {
  const Array* named =
      first_named(arrays, {"keypoints", "kpts", "keypoints_2d", "pix_xy", "landmarks", "pose_landmarks"});
  return named != nullptr || arrays.size() != 1 ? named : &arrays.front();
}

const Array* scores_array(const Arrays& arrays) {
  return first_named(arrays, {"scores", "keypoint_scores", "visibility", "confidence", "conf"});
}

/// (T, K, C) or (T, P, K, C), where C is x and y, and perhaps a depth or a confidence.
struct Extents {
  std::size_t frames = 0;
  std::size_t people = 1;
  std::size_t points = 0;
  std::size_t values = 0;
  bool has_people_first = false;
};

std::optional<Extents> extents_of(const npy::Shape& shape) {
  // More than so many people in every frame is a batch of takes.
  constexpr std::size_t most_people = 16;
  if (shape.size() != 3 && shape.size() != 4) return std::nullopt;
  Extents extents{.frames = shape[0], .points = shape[shape.size() - 2], .values = shape.back()};
  if (shape.size() == 4) {
    extents.has_people_first = shape[0] < shape[1];
    extents.frames = std::max(shape[0], shape[1]);
    extents.people = std::min(shape[0], shape[1]);
  }
  const bool fits = extents.values >= 2 && extents.values <= 4 && extents.people > 0 && extents.people <= most_people &&
                    !names_by_count(extents.points).empty();
  return fits ? std::optional(extents) : std::nullopt;
}

double scalar_named(const Arrays& arrays, std::initializer_list<std::string_view> names) {
  const Array* array = first_named(arrays, names);
  return array != nullptr && array->is_numeric() && array->size() == 1 ? array->stored(0) : unseen;
}

void keep(const Array& array, Detections& detections) {
  for (const std::string_view compared :
       {"fps", "frame_rate", "video_fps", "width", "height", "timestamps_ms", "timestamps"})
    if (array.name == compared && array.is_numeric()) return;
  for (const double value : array.values()) detections.others.add(array.name, value);
  if (!array.is_numeric()) detections.others.add_text(array.name, array.data + array.digest);
}

void read_rows(const Array& array, Detections& detections) {
  const std::vector<double> values = array.values();
  for (std::size_t frame = 0; frame < array.shape[0] && array.shape[1] > 0; ++frame) {
    Person person = person_in_row(std::span(values).subspan(frame * array.shape[1], array.shape[1]), detections);
    if (person.empty()) throw not_a_take(fmt::format("rows of {} numbers fit no pose model", array.shape[1]));
    detections.records.push_back({.people = {std::move(person)}});
  }
}

/// Three numbers a point could be a place in space. A confidence is small beside pixels, and within 0 to 1 beside
/// shares.
bool is_in_space(const std::vector<double>& values, std::size_t points) {
  constexpr std::size_t mediapipe_points = 33;
  constexpr double fewest_pixels = 20;
  constexpr double highest_score = 15;           // RTMLib's scores are not clamped to 1
  if (points == mediapipe_points) return false;  // its third number is a depth, and its first two are on the picture
  std::vector<double> across;
  std::vector<double> third;
  for (std::size_t at = 0; at < values.size(); at += 3) {
    across.push_back(values[at]);
    third.push_back(values[at + 2]);
  }
  const bool is_in_pixels = percentile_of(across, 99) > fewest_pixels;
  return percentile_of(third, 1) < 0 || percentile_of(third, 99) > (is_in_pixels ? highest_score : 1.25) ||
         (!is_in_pixels && percentile_of(across, 10) < 0);
}

void read_stack(const Array& array, const Extents& extents, const Array* scores, Detections& detections) {
  const std::vector<double> values = array.values();
  const std::vector<double> confidences = scores != nullptr ? scores->values() : std::vector<double>{};
  if (scores != nullptr && confidences.size() * extents.values != values.size())
    throw not_a_take(fmt::format("{} is {}, which does not fit {} of {}", scores->name, text::shape(scores->shape),
                                 array.name, text::shape(array.shape)));
  if (extents.values == 3 && is_in_space(values, extents.points))
    throw not_a_take("its points are 3D; save the 2D keypoints that they were lifted from");
  detections.names = names_by_count(extents.points);
  detections.is_order_assumed = true;
  detections.may_have_depth = extents.values == 3 && scores == nullptr;
  for (std::size_t frame = 0; frame < extents.frames; ++frame) {
    Record& record = detections.records.emplace_back();
    for (std::size_t who = 0; who < extents.people; ++who) {
      const std::size_t row = extents.has_people_first ? who * extents.frames + frame : frame * extents.people + who;
      Person& person = record.people.emplace_back();
      for (std::size_t point = row * extents.points; point < (row + 1) * extents.points; ++point) {
        const auto own = std::span(values).subspan(point * extents.values, extents.values);
        const double confidence = scores != nullptr ? confidences[point] : own.size() > 2 ? own.back() : 1;
        person.push_back(keypoint_of(own[0], own[1], confidence));
        for (std::size_t i = 2; i < own.size() - (scores != nullptr ? 0 : 1); ++i)
          detections.others.add(depth_name, own[i]);
      }
    }
  }
}

}  // namespace

bool may_hold_landmarks(const Arrays& arrays) {
  // MediaPipe Holistic's rows, with and without the face. Shorter rows are as long as those of motion features.
  constexpr std::array<std::size_t, 2> holistic_rows{1662, 258};
  const Array* array = points_array(arrays);
  if (array == nullptr || !array->is_numeric()) return false;
  return extents_of(array->shape) ||
         (array->shape.size() == 2 && std::count(holistic_rows.begin(), holistic_rows.end(), array->shape[1]) > 0);
}

bool holds_pickled_landmarks(const Arrays& arrays) {
  const Array* array = find_array(arrays, "keypoints");
  return array != nullptr && array->kind == 'O';
}

Detections read_array_take(const Arrays& arrays) {
  const Array* array = points_array(arrays);
  if (array == nullptr) throw not_a_take("it has no array named keypoints or landmarks");
  if (!array->is_numeric())
    throw not_a_take(
        "its keypoints are Python objects; pad each frame to the same number of people with NaN, and "
        "save them without dtype=object");
  Detections detections{.layout = "arrays"};
  if (const auto extents = extents_of(array->shape)) {
    read_stack(*array, *extents, scores_array(arrays), detections);
  } else if (array->shape.size() == 2) {
    read_rows(*array, detections);
  } else {
    throw not_a_take(
        fmt::format("the shape {} is not (frames, points, 3) for any pose model", text::shape(array->shape)));
  }
  if (const double fps = scalar_named(arrays, {"fps", "frame_rate", "video_fps"}); is_frame_rate(fps))
    detections.fps = fps;
  if (const ImageSize size{scalar_named(arrays, {"width"}), scalar_named(arrays, {"height"})};
      size[0] > 0 && size[1] > 0)
    detections.image_size = size;
  if (const Array* times = first_named(arrays, {"timestamps_ms", "timestamps"});
      times != nullptr && times->is_numeric() && times->size() == detections.records.size())
    for (std::size_t frame = 0; frame < times->size(); ++frame)
      detections.records[frame].seconds = times->stored(frame) / (times->name.ends_with("_ms") ? 1000 : 1);
  for (const Array& other : arrays)
    if (&other != array && (&other != scores_array(arrays) || array->shape.size() == 2)) keep(other, detections);
  return detections;
}

}  // namespace animaudit::landmarks
