#include "oracles/formats/tensor/hinges.hpp"

#include <fmt/core.h>

namespace animaudit::tensor {
namespace {

/// From the array `key` if it has that many, and else numbered.
std::vector<std::string> names_for(ArrayReader& reader, const char* key, std::size_t count, std::string_view word) {
  const Array* array = reader.get(key);
  std::vector<std::string> names = array != nullptr ? array->texts() : std::vector<std::string>{};
  if (names.size() != count) names.clear();
  while (names.size() < count) names.push_back(fmt::format("{}{}", word, names.size()));
  return names;
}

}  // namespace

void read_hinges(ArrayReader& reader) {
  // Limits on moves are shares of the skeleton's size, which a file without bones does not give.
  constexpr double stand_in_size = 2;
  const Array* array = reader.main("angles");
  const auto angles = reader.take(array, {any_extent, any_extent}, "(T, J)");
  if (!angles || !reader.has_frames(*array)) return;
  const std::size_t frames = array->shape[0];
  const std::size_t hinges = array->shape[1];
  const Array* link_array = reader.get("positions");
  if (link_array != nullptr && !link_array->is_numeric()) link_array = nullptr;
  const auto places = reader.take(link_array, {frames, any_extent, 3}, "(T, J, 3)");
  const std::size_t links = places ? places->size() / (3 * frames) : 0;
  reader.require_room(frames, 1 + hinges + links);

  std::vector<motion::Joint> joints{{.name = "root", .translates = true}};
  if (links == 0) joints.front().end_sites = {{0, 0, stand_in_size}};
  for (std::string& name : names_for(reader, "angle_names", hinges, "dof"))
    joints.push_back({.name = std::move(name), .parent = 0});
  for (std::string& name : names_for(reader, "names", links, "link"))
    joints.push_back({.name = std::move(name), .parent = 0, .translates = true, .is_free = true});
  motion::Poses& poses =
      reader.content().poses.emplace(motion::Poses::at_rest(std::move(joints), reader.frame_time(30), frames));
  poses.bones_are_assumed = links == 0;
  poses.metres_per_unit = 1;

  const auto turns = reader.take(reader.get("root_rotations"), {frames, 4}, "(T, 4)");
  for (std::size_t frame = 0; frame < frames; ++frame) {
    if (turns) poses.rotations[poses.at(frame, 0)] = normalised(reader.quaternion_at(*turns, 4 * frame));
    for (std::size_t i = 0; i < hinges; ++i)
      poses.rotations[poses.at(frame, 1 + i)] = motion::from_rotation_vector({(*angles)[frame * hinges + i], 0, 0});
    for (std::size_t i = 0; i < links; ++i)
      poses.translations[poses.at(frame, 1 + hinges + i)] = vec3_at(*places, 3 * (frame * links + i));
  }
  if (const auto travel = reader.take(reader.get("root_positions"), {frames, 3}, "(T, 3)"))
    reader.place_root(*travel, 3, 0);
}

}  // namespace animaudit::tensor
