#include "oracles/formats/openpose/comparable.hpp"

#include <fmt/core.h>

namespace animaudit::openpose {
namespace {

/// The coordinates or else the confidences of one key's lists.
struct Selection {
  const Directory& directory;
  const KeypointLists& lists;
  std::size_t stride;
  bool wants_confidences;
  bool skips_first_person;

  /// Calls `visit(start, position)` for each value that is selected.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < lists.starts.size(); ++i) {
      const KeypointLists::Start& start = lists.starts[i];
      if (skips_first_person && start.person == 0) continue;
      const std::size_t end = i + 1 < lists.starts.size() ? lists.starts[i + 1].position : lists.values.size();
      for (std::size_t point = start.position; point + stride <= end; point += stride)
        for (std::size_t value = wants_confidences ? stride - 1 : 0; value < stride - (wants_confidences ? 0 : 1);
             ++value)
          visit(start, point + value);
    }
  }

  std::vector<float> values() const {
    std::vector<float> all;
    for_each([&](const KeypointLists::Start&, std::size_t position) { all.push_back(lists.values[position]); });
    return all;
  }

  std::string place_of(std::size_t wanted) const {
    std::string place;
    std::size_t count = 0;
    for_each([&](const KeypointLists::Start& start, std::size_t position) {
      if (count++ == wanted)
        place = fmt::format("frame {}, person {}, point {}", directory.label(start.frame), start.person,
                            (position - start.position) / stride);
    });
    return place;
  }
};

void add_rest(std::string name, const Selection& selection, Numbers& numbers) {
  std::size_t count = 0;
  selection.for_each([&](const KeypointLists::Start&, std::size_t) { ++count; });
  if (count == 0) return;
  numbers.arrays.push_back(
      {.name = std::move(name),
       .shape = {count},
       .make_values = [selection] { return selection.values(); },
       .unit = selection.wants_confidences ? Numbers::Array::Unit::ratio : Numbers::Array::Unit::own,
       .is_rest = true,
       .place_of = [selection](std::size_t position) { return selection.place_of(position); }});
}

}  // namespace

Numbers to_numbers(const Directory& directory) {
  const std::size_t frames = directory.frames.size();
  Numbers numbers{{{"keypoints", {frames, Person().size(), 2}}, {"people", {frames}}}};
  numbers.arrays[0].make_values = [&directory] {
    std::vector<float> values;
    for (const Frame& frame : directory.frames)
      for (const Keypoint& point : frame.person) values.insert(values.end(), {point.x, point.y});
    return values;
  };
  for (const Frame& frame : directory.frames) numbers.arrays[1].values.push_back(static_cast<float>(frame.people));
  for (const auto& [key, lists] : directory.lists) {
    const std::size_t stride = key.ends_with("_3d") ? 4 : 3;
    const bool is_body = key == body_key;
    add_rest(is_body ? "the other people's " + key : key, {directory, lists, stride, false, is_body}, numbers);
    add_rest("the confidence of " + key, {directory, lists, stride, true, false}, numbers);
  }
  return numbers;
}

}  // namespace animaudit::openpose
