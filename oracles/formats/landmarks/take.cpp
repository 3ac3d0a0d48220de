#include "oracles/formats/landmarks/take.hpp"

#include <algorithm>

namespace animaudit::landmarks {

std::string_view name_of(Origin origin) {
  return origin == Origin::file ? "file" : origin == Origin::settings ? "settings" : "assumed";
}

std::optional<std::size_t> Take::point_of(Part part) const {
  const auto found = std::find(names.begin(), names.end(), name_of(part));
  return found != names.end() ? std::optional(static_cast<std::size_t>(found - names.begin())) : std::nullopt;
}

void Take::find_poses() {
  poses.assign(frames.size(), unseen_pose());
  for (std::size_t part = 0; part <= right_finger; ++part) {
    const auto point =
        part < part_count ? point_of(static_cast<Part>(part)) : finger_among(names, part == left_finger ? left : right);
    for (std::size_t frame = 0; point && frame < frames.size(); ++frame)
      if (const Person& person = frames[frame]; !person.empty() && person[*point].is_evidence())
        poses[frame][part] = {person[*point].x, person[*point].y, 0};
  }
  size = body_size(poses);
}

FrameRange Take::kept() const {
  const std::size_t last = frames.size() - 1;
  if (!settings.trim) return {0, last};
  return {std::min(settings.trim->first, last), std::min(settings.trim->last, last)};
}

}  // namespace animaudit::landmarks
