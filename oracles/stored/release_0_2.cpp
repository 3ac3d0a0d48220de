#include "oracles/stored/release_0_2.hpp"

#include <algorithm>

#include "oracles/formats/tensor/content.hpp"
#include "oracles/model/motion/clip.hpp"

namespace animaudit::stored {
namespace {

struct KeptClip {
  explicit KeptClip(motion::Motion made) : motion(std::move(made)), clip(motion) {}

  motion::Motion motion;
  motion::Clip clip;
};

void replace_clip(Comparable& sides, const motion::Poses& poses) {
  motion::Motion made = poses.to_motion();
  if (motion::Clip::objection(made)) return;
  const auto kept = std::make_shared<const KeptClip>(std::move(made));
  sides.replace(sides.golden, std::shared_ptr<const motion::Motion>(kept, &kept->motion));
  sides.replace(sides.golden, std::shared_ptr<const motion::Clip>(kept, &kept->clip));
}

/// The array that holds such a rate was stored by its value, and is compared as before.
bool missed_the_rate(const tensor::Content& now, const Numbers& golden) {
  return std::any_of(golden.arrays.begin(), golden.arrays.end(), [&](const Numbers::Array& array) {
    return array.name == now.rate_array && !array.values.empty();
  });
}

motion::Poses moved_by(const motion::Clip& clip, motion::Vec3 pelvis) {
  motion::Poses poses = motion::Poses::at_rest(clip.joints(), clip.motion().frame_time(), clip.frame_count());
  for (std::size_t frame = 0; frame < clip.frame_count(); ++frame) {
    for (std::size_t j = 0; j < clip.joints().size(); ++j) {
      poses.rotations[poses.at(frame, j)] = clip.motion().rotation(j, frame);
      poses.translations[poses.at(frame, j)] = clip.motion().translation(j, frame) + (j == 0 ? pelvis : motion::Vec3{});
    }
  }
  return poses;
}

void drop_model_outputs(Comparable& sides, const motion::Clip& clip, const std::vector<std::string>& outputs) {
  std::vector<std::size_t> kept;
  std::vector<motion::Joint> markers;
  for (std::size_t j = 0; j < clip.joints().size(); ++j) {
    if (std::ranges::count(outputs, clip.joints()[j].name) > 0) continue;
    kept.push_back(j);
    markers.push_back(
        {.name = clip.joints()[j].name, .parent = markers.empty() ? motion::no_parent : 0, .is_free = true});
  }
  if (markers.empty()) return;
  std::vector<motion::Vec3> places;
  for (std::size_t frame = 0; frame < clip.frame_count(); ++frame)
    for (const std::size_t j : kept) places.push_back(clip.position(j, frame));
  auto numbers = std::make_shared<Numbers>(*find_view<Numbers>(sides.golden));
  for (Numbers::Array& array : numbers->arrays)
    if (array.shape.size() == 3) array.shape[1] = kept.size();
  sides.replace<Numbers>(sides.golden, std::move(numbers));
  replace_clip(sides, motion::Poses::from_positions(std::move(markers), clip.motion().frame_time(), places));
}

}  // namespace

void update_array_motion(Comparable& sides) {
  const auto* now = find_view<tensor::Content>(sides.asset);
  const auto* clip = find_view<motion::Clip>(sides.golden);
  const auto* numbers = find_view<Numbers>(sides.golden);
  if (now == nullptr || !now->poses || clip == nullptr || numbers == nullptr) return;
  if (const auto* tracks = find_view<tensor::MarkerTracks>(sides.asset); tracks != nullptr && !tracks->outputs.empty())
    return drop_model_outputs(sides, *clip, tracks->outputs);
  const bool has_new_rate = missed_the_rate(*now, *numbers);
  if (!has_new_rate && now->rest_pelvis == motion::Vec3{}) return;
  motion::Poses poses = moved_by(*clip, now->rest_pelvis);
  if (has_new_rate) poses.frame_time = now->poses->frame_time;
  replace_clip(sides, poses);
}

}  // namespace animaudit::stored
