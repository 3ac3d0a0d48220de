#include "oracles/formats/landmarks/pose.hpp"

#include <algorithm>

#include "oracles/io/text.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::landmarks {
namespace {

constexpr std::array<std::string_view, part_count> part_names{
    "nose",           "left eye",   "right eye",   "left ear",        "right ear",        "left shoulder",
    "right shoulder", "left elbow", "right elbow", "left wrist",      "right wrist",      "left hip",
    "right hip",      "left knee",  "right knee",  "left ankle",      "right ankle",      "neck",
    "head",           "left brow",  "right brow",  "left eye corner", "right eye corner", "upper lip",
    "lower lip"};

constexpr int absent = -1;
/// Where a model has each part, from the nose to the head.
using BodyOrder = std::array<int, head + 1>;
/// The same from the left brow to the lower lip, counted from the first point of the face.
using FaceOrder = std::array<std::size_t, part_count - left_brow>;

constexpr BodyOrder coco{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, absent, absent};
constexpr BodyOrder halpe{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 17};
constexpr BodyOrder coco_with_neck{0, 15, 14, 17, 16, 5, 2, 6, 3, 7, 4, 11, 8, 12, 9, 13, 10, 1, absent};
constexpr BodyOrder body_25{0, 16, 15, 18, 17, 5, 2, 6, 3, 7, 4, 12, 9, 13, 10, 14, 11, 1, absent};
constexpr BodyOrder mpi{absent, absent, absent, absent, absent, 5, 2, 6, 3, 7, 4, 11, 8, 12, 9, 13, 10, 1, 0};
constexpr BodyOrder mediapipe{0, 2, 5, 7, 8, 11, 12, 13, 14, 15, 16, 23, 24, 25, 26, 27, 28, absent, absent};
constexpr FaceOrder face_68{24, 19, 42, 39, 62, 66};
constexpr FaceOrder face_mesh{334, 105, 362, 133, 13, 14};

struct Model {
  std::size_t points;
  const BodyOrder* body;
  const FaceOrder* face = nullptr;
  std::size_t first_of_face = 0;
  std::array<int, 2> fingers{absent, absent};
};

constexpr std::array models{Model{15, &mpi},
                            Model{17, &coco},
                            Model{18, &coco_with_neck},
                            Model{25, &body_25},
                            Model{26, &halpe},
                            Model{33, &mediapipe, nullptr, 0, {19, 20}},
                            Model{75, &mediapipe, nullptr, 0, {19, 20}},  // with both hands
                            Model{88, &coco_with_neck, &face_68, 18},
                            Model{95, &body_25, &face_68, 25},
                            Model{133, &coco, &face_68, 23, {97, 118}},
                            Model{134, &coco_with_neck, &face_68, 24, {98, 119}},
                            Model{136, &halpe, &face_68, 26, {100, 121}},
                            Model{501, &mediapipe, &face_mesh, 33, {19, 20}},
                            Model{543, &mediapipe, &face_mesh, 33, {19, 20}}};

double median_distance(std::span<const Pose> poses, Part from, Part to) {
  return median_of(over(poses, [&](const Pose& pose) { return length(pose[to] - pose[from]); }));
}

}  // namespace

Pose unseen_pose() {
  Pose pose;
  pose.fill({unseen, unseen, unseen});
  return pose;
}

std::string_view name_of(Part part) { return part_names.at(part); }

std::optional<Part> part_named(std::string_view name) {
  std::string side;
  std::vector<std::string> rest;
  for (std::string& word : motion::words_in(name)) {
    if (const auto named = motion::side_named(word)) {
      side = name_of(*named) + " ";
    } else {
      rest.push_back(std::move(word));
    }
  }
  const auto* const found = std::find(part_names.begin(), part_names.end(), side + text::join(rest, " "));
  return found != part_names.end() ? std::optional(static_cast<Part>(found - part_names.begin())) : std::nullopt;
}

std::vector<std::string> names_by_count(std::size_t count) {
  const auto* const model =
      std::find_if(models.begin(), models.end(), [&](const Model& each) { return each.points == count; });
  if (model == models.end()) return {};
  std::vector<std::string> names;
  names.reserve(count);
  for (std::size_t point = 0; point < count; ++point) names.push_back("point " + std::to_string(point));
  for (std::size_t part = 0; part < model->body->size(); ++part)
    if (const int point = (*model->body)[part]; point != absent)
      names[static_cast<std::size_t>(point)] = part_names[part];
  for (std::size_t i = 0; model->face != nullptr && i < model->face->size(); ++i)
    names[model->first_of_face + (*model->face)[i]] = part_names[left_brow + i];
  return names;
}

std::optional<std::size_t> finger_among(const std::vector<std::string>& names, Side side) {
  const auto* const model = std::ranges::find(models, names.size(), &Model::points);
  const Part wrist = on_side(left_wrist, side);
  if (model == models.end() || model->fingers[side] == absent ||
      names[static_cast<std::size_t>((*model->body)[wrist])] != part_names[wrist])
    return std::nullopt;
  return model->fingers[side];
}

double percentile_of(std::span<const double> values, double percent) {
  std::vector<double> usable;
  std::copy_if(values.begin(), values.end(), std::back_inserter(usable), [](double v) { return std::isfinite(v); });
  return usable.empty() ? unseen : motion::percentile(std::move(usable), percent);
}

double arm_length(std::span<const Pose> poses) {
  std::array<double, 2> lengths{};
  for (const Side side : both_sides)
    lengths[side] = median_of(over(poses, [&](const Pose& pose) {
      const motion::Vec3 elbow = pose[on_side(left_elbow, side)];
      return length(elbow - pose[on_side(left_shoulder, side)]) + length(pose[on_side(left_wrist, side)] - elbow);
    }));
  const double mean = median_of(lengths);
  return mean > 0 ? mean : unseen;
}

double body_size(std::span<const Pose> poses) {
  // An adult's arm is about 1.5 times the distance between the shoulders, and as long as the trunk. Both are taken a
  // little short, so that an arm that is seen whole decides.
  constexpr double arms_per_width = 1.25;
  constexpr double arms_per_trunk = 0.8;
  const std::array estimates{arm_length(poses), arms_per_width * median_distance(poses, left_shoulder, right_shoulder),
                             arms_per_trunk * median_distance(poses, left_shoulder, left_hip),
                             arms_per_trunk * median_distance(poses, right_shoulder, right_hip)};
  const double size = percentile_of(estimates, 100);
  return size > 0 ? size : unseen;
}

}  // namespace animaudit::landmarks
