#include "oracles/formats/openpose/joints2d.hpp"

#include <fmt/core.h>

#include "oracles/io/number.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::openpose {
namespace {

using Series = std::vector<double>;

/// The first person of each frame to use; nobody for a frame that is missing.
std::vector<Person> people_to_use(const Directory& directory, std::size_t every, std::size_t multiple_of, bool carry) {
  constexpr std::uint64_t longest_gap = 1000;
  std::vector<Person> people;
  for (std::size_t i = 0; i < directory.frames.size(); ++i) {
    const Frame& frame = directory.frames[i];
    const auto refuse = [&](std::string_view why) {
      throw std::invalid_argument(fmt::format("{} {}", frame.file, why));
    };
    if (!frame.number) refuse("has no frame number");
    const std::uint64_t step = i > 0 ? *frame.number - *directory.frames[i - 1].number : 1;
    if (step == 0) refuse("repeats a frame number");
    if (step > 1 && (!carry || step > longest_gap))
      refuse(carry ? "follows a gap too long to fill" : "follows a gap; --repair carry fills it");
    if (frame.has_person() && frame.body_points != body_parts) refuse("is not BODY_25");
    if (frame.has_person() && !frame.has_hands) refuse("has no hands; run OpenPose with --hand");
    people.resize(people.size() + step - 1);
    people.push_back(frame.person);
  }
  std::vector<Person> used((people.size() + every - 1) / every / multiple_of * multiple_of);
  for (std::size_t i = 0; i < used.size(); ++i) used[i] = people[i * every];
  return used;
}

/// Like the loader, it takes a coordinate of 0 for a gap.
Series carried(const std::vector<Person>& people, std::size_t part, float Keypoint::* axis) {
  Series values;
  for (const Person& person : people)
    values.push_back(person[part].*axis == 0 && !values.empty() ? values.back() : io::shortest(person[part].*axis));
  for (std::size_t i = values.size() - 1; i-- > 0;)
    if (values[i] == 0) values[i] = values[i + 1];
  if (values.front() == 0) throw std::invalid_argument(fmt::format("the {} is detected in no frame", part_name(part)));
  return values;
}

std::array<Series, 21> joints_along(const std::vector<Person>& people, float Keypoint::* axis) {
  const auto of = [&](std::size_t part) { return carried(people, part, axis); };
  const auto mean = [](Series a, const Series& b) {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] = (a[i] + b[i]) / 2;
    return a;
  };
  const Series head = mean(of(15), of(16));
  return {of(mid_hip),
          of(12),
          of(13),
          of(14),
          of(19),
          of(9),
          of(10),
          of(11),
          of(22),
          mean(of(mid_hip), of(neck)),
          of(neck),
          mean(of(neck), head),
          head,
          of(5),
          of(6),
          of(7),
          of(left_finger),
          of(2),
          of(3),
          of(4),
          of(right_finger)};
}

}  // namespace

Joints2d to_joints2d(const Directory& directory, std::size_t every, std::size_t multiple_of, bool carry) {
  constexpr double scale = 0.07;
  Joints2d result;
  std::vector<Person> people = people_to_use(directory, every, multiple_of, carry);
  const auto first =
      carry ? std::find_if(people.begin(), people.end(), [](const Person& person) { return person != Person{}; })
            : people.begin();
  result.frames_dropped = static_cast<std::size_t>(first - people.begin());
  people.erase(people.begin(), first);
  people.resize(people.size() / multiple_of * multiple_of);
  if (people.empty()) throw std::invalid_argument("no frame is left");
  for (std::size_t frame = 0; frame < people.size(); ++frame) {
    for (const std::size_t part : needed_parts) {
      if (people[frame][part].x != 0 && people[frame][part].y != 0) continue;
      if (!carry)
        throw std::invalid_argument(fmt::format("the {} is not detected in frame {}; --repair carry fills such gaps",
                                                part_name(part), frame * every));
      ++result.points_carried;
    }
  }
  std::vector<double> values(people.size() * 21 * 2);
  for (const std::size_t axis : {0U, 1U}) {
    const std::array<Series, 21> joints = joints_along(people, axis == 0 ? &Keypoint::x : &Keypoint::y);
    for (std::size_t j = 0; j < joints.size(); ++j) {
      const Series smooth = motion::gaussian(joints[j], 2, motion::Edges::mirror);
      for (std::size_t frame = 0; frame < smooth.size(); ++frame)
        values[(frame * 21 + j) * 2 + axis] = (smooth[frame] - joints[0][0]) * (axis == 0 ? scale : -scale);
    }
  }
  result.array = npy::Array::of("joints2d", {people.size(), 21, 2}, values);
  return result;
}

}  // namespace animaudit::openpose
