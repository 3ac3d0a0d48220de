// Exchanges the left and the right limb back, where a detector has mixed them up.

#include <algorithm>
#include <cmath>
#include <map>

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
  constexpr double most_swapped = 0.25;
  if (static_cast<double>(std::ranges::count(is_swapped, true)) > most_swapped * static_cast<double>(frames.size()))
    throw Refusal("the sides are each way round for so long that it cannot be told which is right");
  return is_swapped;
}

/// The points of the hands or the feet that a model of so many points has, which go with their limbs.
Limbs ends_of_limbs(std::size_t points, bool of_arms) {
  constexpr std::size_t points_of_a_hand = 21;
  struct Ends {
    Limbs hands;
    Limbs feet;
    std::size_t first_finger = 0;  ///< of the left hand, which the right one follows
  };
  const Limbs openpose_feet{{19, 22}, {20, 23}, {21, 24}};
  const Limbs halpe_feet{{20, 21}, {22, 23}, {24, 25}};
  const Limbs mediapipe_hands{{17, 18}, {19, 20}, {21, 22}};
  const Limbs mediapipe_feet{{29, 30}, {31, 32}};
  const std::map<std::size_t, Ends> models{{25, {{}, openpose_feet}},
                                           {26, {{}, halpe_feet}},
                                           {33, {mediapipe_hands, mediapipe_feet}},
                                           {75, {mediapipe_hands, mediapipe_feet, 33}},
                                           {95, {{}, openpose_feet}},
                                           {133, {{}, {{17, 20}, {18, 21}, {19, 22}}, 91}},
                                           {134, {{}, {{18, 21}, {19, 22}, {20, 23}}, 92}},
                                           {136, {{}, halpe_feet, 94}},
                                           {501, {mediapipe_hands, mediapipe_feet}},
                                           {543, {mediapipe_hands, mediapipe_feet, 501}}};
  if (!models.contains(points)) return {};
  Ends ends = models.at(points);
  for (std::size_t i = 0; ends.first_finger > 0 && i < points_of_a_hand; ++i)
    ends.hands.push_back({ends.first_finger + i, ends.first_finger + points_of_a_hand + i});
  return of_arms ? ends.hands : ends.feet;
}

/// A detector may mix up the limbs alone, and leave the hands or the feet on their own sides.
bool goes_with_limb(const Person& person, const Limbs& limbs, std::array<std::size_t, 2> pair) {
  const auto apart = [&](std::size_t side, std::size_t end) {
    return std::hypot(person[pair[side]].x - person[limbs.back()[end]].x,
                      person[pair[side]].y - person[limbs.back()[end]].y);
  };
  return apart(0, 0) + apart(1, 1) <= apart(0, 1) + apart(1, 0);
}

/// Returns which frames it changed.
std::vector<bool> swap_back(const std::vector<Person>& frames, const Limbs& limbs, bool of_arms, LandmarkFile& file) {
  std::vector<bool> is_swapped = find_swapped(frames, limbs);
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    const Person& person = frames[frame];
    if (!is_swapped[frame] || person.empty()) continue;
    Limbs pairs = ends_of_limbs(person.size(), of_arms);
    std::erase_if(pairs, [&](const auto& pair) { return !goes_with_limb(person, limbs, pair); });
    pairs.insert(pairs.end(), limbs.begin(), limbs.end());
    for (const auto& [left, right] : pairs)
      if (person[left].is_seen() && person[right].is_seen()) file.exchange(frame, left, right);
  }
  return is_swapped;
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
    swap_back(take.frames, limbs, is_of_arms(target), file);
  }
  return file.finish();
}

Edit swap_sides(const Job& job, std::span<Target> targets) {
  if (const auto* take = find_view<landmarks::Take>(job.views); take != nullptr && job.kind == "landmarks")
    return swap_in_take(job, *take, targets);
  std::vector<Person> frames;
  const std::vector<openpose::Frame>& files = find_view<openpose::Directory>(job.views)->frames;
  frames.reserve(files.size());
  for (const openpose::Frame& frame : files)
    frames.push_back(frame.has_person() ? Person(frame.person.begin(), frame.person.end()) : Person{});
  LandmarkFile file(job, frames, std::nullopt);
  // In the order of BODY_25.
  if (std::ranges::any_of(targets, is_of_arms)) {
    const std::vector<bool> is_swapped = swap_back(frames, {{5, 2}, {6, 3}, {7, 4}}, true, file);
    for (std::size_t frame = 0; frame < files.size(); ++frame)
      if (is_swapped[frame] && files[frame].has_hands)
        throw Refusal("the lists of the hands would stay on the wrong arms");
  }
  if (!std::ranges::all_of(targets, is_of_arms)) swap_back(frames, {{12, 9}, {13, 10}, {14, 11}}, false, file);
  return file.finish();
}

}  // namespace

const Repair swapped_sides{
    .done = "the sides are exchanged back",
    .shows = true,
    .applies = [](const checks::Finding&, std::string_view kind) { return kind == "landmarks" || kind == "openpose"; },
    .make = swap_sides};

}  // namespace animaudit::repairs
