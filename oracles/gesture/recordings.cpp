#include <fmt/core.h>

#include <cmath>

#include "oracles/bvh/reader.hpp"
#include "oracles/gesture/sources.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/json.hpp"
#include "oracles/motion/clip.hpp"

namespace animaudit::gesture {
namespace {

/// A list of points, as against a list of people.
bool is_person(const Json& json) {
  const auto point = std::find_if(json.begin(), json.end(), [](const Json& item) { return !item.empty(); });
  return point == json.end() || !point->is_array() || !point->front().is_array();
}

Body read_person(const io::Field& person, const LandmarkLayout& layout, Point stretch) {
  const Json& points = person.json();
  if (!points.is_array() || points.size() != layout.points)
    person.fail(fmt::format("must hold the {} points of {}", layout.points, layout.name));
  Body body = unseen_body();
  for (std::size_t i = 0; i < landmark_count; ++i) {
    if (points[layout.index[i]].is_null()) continue;
    const io::Field point = person.item(layout.index[i]);
    const std::vector<double> values = point.numbers(true);
    // MediaPipe has a depth before its visibility.
    if (values.size() != 3 && values.size() != 4) point.fail("must be [x, y, confidence]");
    if (values.back() >= least_confidence) body[i] = {values[0] * stretch[0], values[1] * stretch[1], 0};
  }
  return body;
}

const LandmarkLayout& read_layout(const io::Field& field) {
  std::vector<std::string> names;
  names.reserve(video_layouts.size());
  for (const LandmarkLayout& layout : video_layouts) names.emplace_back(layout.name);
  return video_layouts[static_cast<std::size_t>(std::find(names.begin(), names.end(), field.one_of(names)) -
                                                names.begin())];
}

std::vector<Body> read_joints(const io::Field& joints) {
  std::vector<Body> frames;
  for (const io::Field& frame : joints.items()) {
    if (!frame.json().is_array() || (frame.json().size() != 22 && frame.json().size() != 24))
      frame.fail("must hold 22 or 24 joints");
    Body& body = frames.emplace_back();
    for (std::size_t i = 0; i < landmark_count; ++i) {
      const auto [x, y, z] = frame.item(smpl_landmarks[i]).tuple<3>();
      body[i] = {x, y, z};
    }
  }
  return frames;
}

}  // namespace

Recording read_video(const io::Field& root, double human_arm_reach) {
  Recording video;
  if (root.has("magnitudes") && !root.has("frames")) {
    for (const io::Field& channel : root["magnitudes"].members())
      if (is_channel(channel.key())) video.magnitudes[channel.key()] = channel.non_negative();
    if (video.magnitudes.empty()) root["magnitudes"].fail("holds no channel");
    return video;
  }
  video.fps = root["fps"].positive();
  const LandmarkLayout& layout = read_layout(root["layout"]);
  const Point stretch = root.find("normalized_to") ? root["normalized_to"].tuple<2>() : Point{1, 1};
  std::vector<std::vector<Body>> people;
  for (const io::Field& frame : root["frames"].items()) {
    std::vector<Body>& present = people.emplace_back();
    if (frame.json().empty()) continue;
    for (const io::Field& person : is_person(frame.json()) ? std::vector{frame} : frame.items())
      present.push_back(read_person(person, layout, stretch));
  }
  video.frames = follow_performer(people);
  video.segments = {in_human_units(channels_in_video(video.frames), human_arm_reach)};
  if (video.segments.front().empty())
    root["frames"].fail(fmt::format("has no frame in which both shoulders have a confidence of {}", least_confidence));
  return video;
}

Recording read_mocap(const io::Field& root, double human_arm_reach) {
  Recording mocap{.fps = root["fps"].positive()};
  for (const io::Field& segment : root["segments"].items()) {
    Channels& channels = mocap.segments.emplace_back();
    if (segment.has("joints") && !segment.has("channels")) {
      channels = in_human_units(channels_in_3d(read_joints(segment["joints"])), human_arm_reach);
    } else {
      for (const io::Field& channel : segment["channels"].members())
        if (is_channel(channel.key()) && !channel.numbers(true).empty())
          channels[channel.key()] = channel.numbers(true);
    }
    if (channels.empty()) segment.fail("holds no channel");
  }
  if (mocap.segments.empty()) root["segments"].fail("is empty");
  return mocap;
}

Recording recording_of(const std::string& path, const motion::Motion& motion, double human_arm_reach) {
  if (const auto objection = motion::Clip::objection(motion))
    throw io::BadFile(path, "the motion is not usable: " + *objection);
  try {
    return {.fps = 1 / motion.frame_time(),
            .segments = {in_human_units(channels_in_3d(bodies_of(motion)), human_arm_reach)}};
  } catch (const std::invalid_argument& error) {
    throw io::BadFile(path, std::string("no gesture can be measured: ") + error.what());
  }
}

Recording read_bvh_mocap(const std::string& path, std::string_view bytes, double human_arm_reach,
                         const io::Limits& limits) {
  try {
    const bvh::File file = bvh::read(bytes, {limits});
    if (file.syntax.error || !file.document.bad_rows.empty()) throw io::BadFile(path, "the file is no sound BVH");
    return recording_of(path, *file.motion, human_arm_reach);
  } catch (const io::ReadError& error) {
    throw io::BadFile(path, std::string("the file ") + error.what());
  }
}

}  // namespace animaudit::gesture
