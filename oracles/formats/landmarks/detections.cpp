#include "oracles/formats/landmarks/detections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"

namespace animaudit::landmarks {
namespace {

constexpr double assumed_fps = 30;
constexpr ImageSize assumed_size{1000, 1000};

template <class Visit>
void for_each_keypoint(Detections& detections, Visit visit) {
  for (Record& record : detections.records)
    for (Person& person : record.people) std::for_each(person.begin(), person.end(), visit);
}

/// A confidence is never negative, and a depth often is.
void drop_depths(Detections& detections) {
  bool has_depth = false;
  for_each_keypoint(detections, [&](const Keypoint& point) { has_depth |= point.confidence < 0 && point.x > 0; });
  if (!has_depth) return;
  for_each_keypoint(detections, [&](Keypoint& point) {
    detections.others.add(depth_name, point.confidence);
    point.confidence = point != Keypoint{} ? 1 : 0;
  });
}

/// The step of the frame numbers, which is over 1 if only every Nth frame was saved.
std::size_t frame_step(const std::vector<Record>& records) {
  std::size_t step = 0;
  std::size_t steps = 0;
  for (std::size_t i = 1; i < records.size(); ++i) {
    if (!records[i - 1].number || records[i].number <= records[i - 1].number) continue;
    step = std::gcd(step, *records[i].number - *records[i - 1].number);
    ++steps;
  }
  return steps > 1 ? step : 1;
}

/// The frames of a take, with everyone in each.
struct Timeline {
  std::vector<std::vector<Person>> people;
  std::vector<std::size_t> cuts;
  std::size_t step = 1;
  std::optional<double> fps;  ///< by the records' times
};

Timeline lay_out(std::vector<Record> records) {
  // Each record may stand for this many frames, or else the numbers are those of unrelated pictures.
  constexpr std::size_t sparsest = 50;
  constexpr std::size_t longest_gap = 1000;
  std::vector<double> intervals;
  for (std::size_t i = 1; i < records.size(); ++i)
    if (records[i].seconds > records[i - 1].seconds) intervals.push_back(records[i].seconds - records[i - 1].seconds);
  const double usual_interval = median_of(intervals);

  Timeline timeline{.step = frame_step(records)};
  const auto most_frames = static_cast<double>(sparsest * records.size() + longest_gap);
  double timed_frames = 0;
  double timed_seconds = 0;
  const Record* last = nullptr;
  for (Record& record : records) {
    double advance = 1;
    if (last != nullptr && (record.label != last->label || (record.number && record.number < last->number))) {
      timeline.cuts.push_back(timeline.people.size());
    } else if (last != nullptr) {
      const double interval = record.seconds - last->seconds;
      if (record.number && last->number) {
        advance = static_cast<double>(*record.number - *last->number) / static_cast<double>(timeline.step);
      } else if (interval > 0) {
        advance = std::max(1.0, std::round(interval / usual_interval));
      }
      if (interval >= 0) {
        timed_frames += advance;
        timed_seconds += interval;
      }
    }
    if (static_cast<double>(timeline.people.size()) + advance > most_frames)
      throw not_a_take("its frame numbers lie too far apart to be those of one video");
    timeline.people.resize(timeline.people.size() + static_cast<std::size_t>(advance));
    for (Person& person : record.people)
      if (std::any_of(person.begin(), person.end(), [](Keypoint point) { return point.x != 0 || point.y != 0; }))
        timeline.people.back().push_back(std::move(person));
    last = &record;
  }
  if (timed_seconds > 0) {
    // No video has under a frame in two seconds, so such times are milliseconds.
    const double rate = timed_frames / timed_seconds;
    const double fps = rate < 0.5 ? 1000 * rate : rate;
    if (is_frame_rate(fps)) timeline.fps = fps;
  }
  return timeline;
}

/// Where a person is and how large, by the shoulders, or by all the points if those are lost.
struct Placement {
  motion::Vec3 centre{unseen, unseen, unseen};
  double size = unseen;
};

Placement placement_of(const Person& person, const std::vector<std::size_t>& trunk) {
  std::vector<motion::Vec3> points;
  for (const std::size_t point : trunk)
    if (person[point].is_evidence()) points.push_back({person[point].x, person[point].y, 0});
  if (points.empty()) return {};
  Placement placement{.centre = points.size() > 1 ? (points[0] + points[1]) * 0.5 : points[0], .size = 0};
  for (const motion::Vec3 point : points) placement.size = std::max(placement.size, length(point - points[0]));
  return placement;
}

/// The usual size of the largest person in a frame.
double size_of_performer(const std::vector<std::vector<Person>>& people, const std::vector<std::size_t>& trunk) {
  std::vector<double> sizes;
  for (const std::vector<Person>& present : people) {
    double& largest = sizes.emplace_back(unseen);
    for (const Person& person : present) largest = std::fmax(largest, placement_of(person, trunk).size);
  }
  return median_of(sizes);
}

/// The performer is the first person who is about as large as the largest usually is, and then whoever is nearest to
/// that one. After a second out of view, the performer is looked for anew.
void follow_performer(std::vector<std::vector<Person>> people, Take& take) {
  // With others about, someone who is this many trunks from where the performer was is not the performer.
  constexpr double furthest_step = 1.5;
  constexpr double least_size_share = 0.7;
  std::vector<std::size_t> trunk;
  for (const Part part : {left_shoulder, right_shoulder, left_hip, right_hip})
    if (const auto point = take.point_of(part)) trunk.push_back(*point);
  const bool has_company =
      std::any_of(people.begin(), people.end(), [](const auto& present) { return present.size() > 1; });
  const double least_size = least_size_share * size_of_performer(people, trunk);
  std::optional<Placement> last;
  double frames_lost = 0;
  for (std::vector<Person>& present : people) {
    if (frames_lost > take.fps || std::binary_search(take.cuts.begin(), take.cuts.end(), take.frames.size()))
      last.reset();
    Person* best = has_company || present.empty() ? nullptr : &present.front();
    double least = last ? furthest_step * last->size : -least_size;
    for (Person& person : present) {
      const Placement placement = placement_of(person, trunk);
      const double cost = last ? length(placement.centre - last->centre) : -placement.size;
      if (!(cost < least)) continue;
      best = &person;
      least = cost;
    }
    if (best != nullptr && placement_of(*best, trunk).size > 0) last = placement_of(*best, trunk);
    frames_lost = best != nullptr ? 0 : frames_lost + 1;
    for (Person& person : present)
      if (&person != best) take.others.emplace(take.frames.size(), std::move(person));
    take.people.push_back(present.size());
    take.frames.push_back(best != nullptr ? std::move(*best) : Person{});
  }
}

/// MediaPipe's world landmarks are small too, but are metres about the hips, and so need no image size.
bool holds_shares(const Take& take) {
  // MediaPipe guesses at points outside the picture, so a share can pass 1.
  constexpr double largest_share = 4;
  constexpr double near_origin = 0.05;
  const auto middle = [&](auto measure) { return median_of(over(take.poses, measure)); };
  std::vector<double> extents;
  for (const Person& person : take.frames)
    for (const Keypoint point : person)
      if (point.is_evidence()) extents.push_back(std::max(std::abs(point.x), std::abs(point.y)));
  const bool is_about_hips =
      middle([](const Pose& pose) { return length(pose[left_hip] + pose[right_hip]); }) < near_origin ||
      middle([](const Pose& pose) { return between_shoulders(pose).y; }) < 0;
  return percentile_of(extents, 99) < largest_share && !is_about_hips;
}

void scale_to_pixels(const Detections& detections, Take& take) {
  if (!detections.is_normalised && !holds_shares(take)) return;
  take.size_origin = detections.image_size      ? Origin::file
                     : take.settings.image_size ? Origin::settings
                                                : Origin::assumed;
  take.image_size = detections.image_size.value_or(take.settings.image_size.value_or(assumed_size));
  const auto scale = [size = *take.image_size](Person& person) {
    for (Keypoint& point : person) point = keypoint_of(point.x * size[0], point.y * size[1], point.confidence);
  };
  std::for_each(take.frames.begin(), take.frames.end(), scale);
  for (auto& [frame, person] : take.others) scale(person);
  take.find_poses();
}

/// Other models have as many points in another order, and other data as many columns. In those, what we take for
/// the nose and the eyes lie far apart.
bool has_a_face_in_place(const Take& take) {
  constexpr double widest_face = 0.3;
  const double spread = median_of(over(take.poses, [](const Pose& pose) {
    return std::max(length(pose[left_eye] - pose[nose]), length(pose[right_eye] - pose[nose]));
  }));
  // One picture of a face in profile says too little.
  constexpr std::size_t fewest_frames = 3;
  return take.frames.size() < fewest_frames || !(spread > widest_face * take.size);
}

}  // namespace

Keypoint keypoint_of(double x, double y, double confidence) {
  constexpr double largest = 1e15;
  if (!(std::abs(x) <= largest && std::abs(y) <= largest && std::abs(confidence) <= largest)) return {};
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(confidence)};
}

Person person_in_row(std::span<const double> row, Detections& detections) {
  constexpr std::size_t mediapipe_points = 33;
  constexpr std::size_t mediapipe_values = 4 * mediapipe_points;
  const auto is_model = [](std::size_t count) { return !names_by_count(count).empty(); };
  const auto has_points = [&](std::size_t count) {
    return detections.names.empty() ? is_model(count) : detections.names.size() == count;
  };
  Person person;
  const auto add = [&](std::span<const double> values, std::size_t stride, bool has_confidence) {
    for (std::size_t at = 0; at < values.size(); at += stride) {
      person.push_back(keypoint_of(values[at], values[at + 1], has_confidence ? values[at + stride - 1] : 1));
      if (stride > (has_confidence ? 3 : 2)) detections.others.add(depth_name, values[at + 2]);
    }
  };
  const std::size_t beyond_body = row.size() - std::min(row.size(), mediapipe_values);
  if (row.size() >= mediapipe_values && beyond_body % 3 == 0 && has_points(mediapipe_points + beyond_body / 3) &&
      (row.size() % 3 != 0 || !is_model(row.size() / 3))) {
    add(row.first(mediapipe_values), 4, true);
    add(row.subspan(mediapipe_values), 3, false);
  } else if (row.size() % 3 == 0 && has_points(row.size() / 3)) {
    add(row, 3, true);
    detections.may_have_depth = true;
  } else if (row.size() % 2 == 0 && has_points(row.size() / 2)) {
    add(row, 2, false);
  }
  if (detections.names.empty() && !person.empty()) {
    detections.names = names_by_count(person.size());
    detections.is_order_assumed = true;
  }
  return person;
}

io::ReadError not_a_take(const std::string& why) { return {io::Fault::unsupported, "was not checked: " + why}; }

Take make_take(std::string path, Detections detections, const Settings& settings, const io::Limits& limits) {
  if (detections.records.empty()) throw not_a_take("it holds no frame of landmarks");
  Take take{.path = std::move(path), .layout = detections.layout, .names = detections.names, .settings = settings};
  for (std::string& name : take.names)
    if (const auto part = part_named(name)) name = name_of(*part);
  if (!take.names.empty() && (!take.point_of(left_shoulder) || !take.point_of(right_shoulder)))
    throw not_a_take("its points are not those of a body with shoulders");
  if (detections.may_have_depth) drop_depths(detections);

  Timeline timeline = lay_out(std::move(detections.records));
  if (timeline.people.size() * std::max<std::size_t>(take.names.size(), part_count) > limits.joint_poses)
    throw io::ReadError(io::Fault::limit, fmt::format("has over {} points in all", limits.joint_poses));
  take.fps_origin = timeline.fps || detections.fps ? Origin::file : settings.fps ? Origin::settings : Origin::assumed;
  const double video_fps = detections.fps.value_or(settings.fps.value_or(assumed_fps));
  take.fps = io::rounded(timeline.fps.value_or(video_fps / static_cast<double>(timeline.step)), 5);
  take.cuts = std::move(timeline.cuts);
  take.residue = detections.others.finish();
  if (!take.cuts.empty()) take.residue.parts.add("the list of cuts", take.cuts);
  follow_performer(std::move(timeline.people), take);
  take.find_poses();
  if (detections.is_order_assumed && !has_a_face_in_place(take))
    throw not_a_take(fmt::format("its {} points are not in the usual order for so many", take.names.size()));
  scale_to_pixels(detections, take);
  return take;
}

}  // namespace animaudit::landmarks
