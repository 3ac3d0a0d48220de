// Exchanges the left and the right limb back, where a detector has mixed them up.

#include <algorithm>

#include "oracles/formats/landmarks/take.hpp"
#include "oracles/formats/landmarks/tracking.hpp"
#include "oracles/formats/openpose/frames.hpp"
#include "repairs/registry.hpp"
#include "repairs/writing/landmark_file.hpp"

namespace animaudit::repairs {
namespace {

using Person = LandmarkFile::Person;
/// The left and the right point of each joint of a limb.
using Limbs = std::vector<std::array<std::size_t, 2>>;

/// By frame. It follows each limb along its own path, and takes the way round that most frames have for the right one.
std::vector<bool> find_swapped(const std::vector<Person>& frames, const Limbs& limbs) {
  std::vector<bool> is_swapped(frames.size());
  const Person* last = nullptr;
  bool was_swapped = false;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    std::array<double, 2> movement{};  // as they are, and exchanged
    for (const auto& pair : limbs) {
      const auto has_both = [&](const Person* person) {
        return person != nullptr && !person->empty() && (*person)[pair[0]].is_evidence() &&
               (*person)[pair[1]].is_evidence();
      };
      for (std::size_t way = 0; way < 2 && has_both(last) && has_both(&frames[frame]); ++way)
        for (std::size_t side = 0; side < 2; ++side)
          movement[way] += std::hypot(frames[frame][pair[side]].x - (*last)[pair[side ^ way]].x,
                                      frames[frame][pair[side]].y - (*last)[pair[side ^ way]].y);
    }
    is_swapped[frame] = was_swapped ^= 2 * movement[1] < movement[0];
    if (!frames[frame].empty()) last = &frames[frame];
  }
  if (2 * std::ranges::count(is_swapped, true) > std::ssize(frames)) is_swapped.flip();
  return is_swapped;
}

void swap_back(const std::vector<Person>& frames, const Limbs& limbs, LandmarkFile& file) {
  const std::vector<bool> is_swapped = find_swapped(frames, limbs);
  for (std::size_t frame = 0; frame < frames.size(); ++frame)
    for (const auto& [left, right] : limbs)
      if (const Person& person = frames[frame];
          is_swapped[frame] && !person.empty() && person[left].is_seen() && person[right].is_seen())
        file.exchange(frame, left, right);
}

bool is_of_arms(const Target& target) { return target.finding->subject.ends_with("arms"); }

Edit swap_in_take(const Job& job, const landmarks::Take& take, std::span<Target> targets) {
  LandmarkFile file(job, take.frames, take.image_size);
  for (const Target& target : targets) {
    Limbs limbs;
    for (const auto& [left_part, right_part] : is_of_arms(target) ? landmarks::arm_points : landmarks::leg_points) {
      const auto left = take.point_of(static_cast<landmarks::Part>(left_part));
      const auto right = take.point_of(static_cast<landmarks::Part>(right_part));
      if (left && right) limbs.push_back({*left, *right});
    }
    swap_back(take.frames, limbs, file);
  }
  return file.finish();
}

Edit swap_sides(const Job& job, std::span<Target> targets) {
  if (const auto* take = find_view<landmarks::Take>(job.views); take != nullptr && job.kind == "landmarks")
    return swap_in_take(job, *take, targets);
  std::vector<Person> frames;
  for (const openpose::Frame& frame : find_view<openpose::Directory>(job.views)->frames)
    frames.push_back(frame.has_person() ? Person(frame.person.begin(), frame.person.end()) : Person{});
  LandmarkFile file(job, frames, std::nullopt);
  // In the order of BODY_25.
  if (std::ranges::any_of(targets, is_of_arms)) swap_back(frames, {{5, 2}, {6, 3}, {7, 4}}, file);
  if (!std::ranges::all_of(targets, is_of_arms)) swap_back(frames, {{12, 9}, {13, 10}, {14, 11}}, file);
  return file.finish();
}

}  // namespace

const Repair swapped_sides{
    .done = "the sides are exchanged back",
    .shows = true,
    .applies = [](const checks::Finding&, std::string_view kind) { return kind == "landmarks" || kind == "openpose"; },
    .make = swap_sides};

}  // namespace animaudit::repairs
