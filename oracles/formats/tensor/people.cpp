#include "oracles/formats/tensor/people.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace animaudit::tensor {
namespace {

struct Sighting {
  double time = 0;
  const Array* root = nullptr;
  const Array* body = nullptr;
  const Array* cameras = nullptr;
  std::size_t position = 0;  ///< among the people of its frame
};

/// By the number of the track.
std::map<double, std::vector<Sighting>> sightings_in(const ArrayIndex& index, const std::vector<std::string>& paths,
                                                     std::vector<std::string>& unread) {
  std::map<double, std::vector<Sighting>> tracks;
  for (const std::string& path : paths) {
    const Group frame{index, path};
    const auto numbers = [&](const char* key) {
      return frame.find(key) != nullptr ? frame.find(key)->values() : std::vector<double>{};
    };
    const std::vector<double> ids = numbers("tid");
    const std::vector<double> time = numbers("time");
    if (time.size() != 1 || !std::isfinite(time[0]) || numbers("camera").size() != 3 * ids.size()) {
      if (!ids.empty() || !numbers("camera").empty()) unread.push_back(path.substr(0, path.size() - 1));
      continue;
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const Array* root = frame.find(fmt::format("smpl/{}/global_orient", i));
      const Array* body = frame.find(fmt::format("smpl/{}/body_pose", i));
      if (root != nullptr && body != nullptr && std::isfinite(ids[i])) {
        tracks[ids[i]].push_back({time[0], root, body, frame.find("camera"), i});
      } else {
        unread.push_back(fmt::format("{}smpl/{}", path, i));
      }
    }
  }
  return tracks;
}

Person person_of(std::string name, std::span<const Sighting> sightings) {
  Person person{std::move(name)};
  for (const auto& [key, part] :
       {std::pair("global_orient", &Sighting::root), std::pair("body_pose", &Sighting::body)}) {
    std::vector<double> all;
    for (const Sighting& each : sightings) {
      const std::vector<double> values = (each.*part)->values();
      all.insert(all.end(), values.begin(), values.end());
      person.sources.insert((each.*part)->name);
    }
    Shape shape = (sightings.front().*part)->shape;
    shape.insert(shape.begin(), sightings.size());
    // Frames of uneven shapes become one row, which the reader then refuses.
    const bool is_even = all.size() == sightings.size() * (sightings.front().*part)->size();
    person.arrays.push_back(Array::of(key, is_even ? shape : Shape{all.size()}, all));
  }
  std::vector<double> travel;
  for (const Sighting& each : sightings) {
    const motion::Vec3 place = vec3_at(each.cameras->values(), 3 * each.position);
    travel.insert(travel.end(), {place.x, place.y, place.z});
    person.sources.insert(each.cameras->name);
  }
  person.arrays.push_back(Array::of("trans", {sightings.size(), 3}, travel));
  return person;
}

}  // namespace

Crowd people_in(const ArrayIndex& index, const std::vector<std::string>& paths) {
  Crowd crowd;
  for (auto& [id, all] : sightings_in(index, paths, crowd.unread)) {
    std::stable_sort(all.begin(), all.end(), [](const Sighting& a, const Sighting& b) { return a.time < b.time; });
    for (std::size_t first = 0, end = 1; first < all.size(); first = end++) {
      while (end < all.size() && all[end].time == all[end - 1].time + 1) ++end;
      const std::string start = all[first].time == 0 ? "" : fmt::format(" from frame {}", all[first].time);
      crowd.people.push_back(
          person_of(fmt::format("track {}{}", id, start), std::span(all).subspan(first, end - first)));
    }
  }
  return crowd;
}

}  // namespace animaudit::tensor
