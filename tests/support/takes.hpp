#pragma once

#include <fmt/core.h>

#include <cmath>

#include "fixtures/performer.hpp"
#include "oracles/io/array.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/npy.hpp"

// One take, written as each tool saves it. A take here is our own JSON of COCO's points.
namespace animaudit::test {

inline double eased(double share) {
  const double t = std::clamp(share, 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

/// Frame by frame, with no frames of rest put before.
template <class StanceAt>
Json take_of(int frames, StanceAt stance_at, std::string_view layout = "coco17") {
  Json take{{"fps", 30}, {"layout", layout}};
  for (int frame = 0; frame < frames; ++frame)
    take["frames"].push_back(fixtures::film([&](double) { return stance_at(frame); }, 6, layout)["frames"][5]);
  return take;
}

/// The left arm goes out by 60° and stays there.
inline Json lifting_take(std::string_view layout = "coco17") {
  return take_of(40, [](int frame) { return fixtures::Stance{.arm_left = -60 * eased((frame - 5) / 20.0)}; }, layout);
}

inline std::vector<double> flat(const Json& nested) {
  if (nested.is_number()) return {nested.get<double>()};
  std::vector<double> all;
  for (const Json& item : nested)
    for (const double value : flat(item)) all.push_back(value);
  return all;
}

inline Json as_mmpose(const Json& take) {
  Json records = Json::array();
  for (const Json& frame : take["frames"]) {
    Json instance;
    for (const Json& point : frame) {
      instance["keypoints"].push_back({point[0], point[1]});
      instance["keypoint_scores"].push_back(point[2]);
    }
    records.push_back({{"frame_id", records.size()}, {"instances", Json::array({instance})}});
  }
  return records;
}

/// In the order in which the pictures' names sort.
inline Json as_alphapose(const Json& take) {
  std::map<std::string, Json> by_name;
  for (const Json& frame : take["frames"]) by_name[fmt::format("{}.jpg", by_name.size())] = frame;
  Json records = Json::array();
  for (const auto& [name, frame] : by_name)
    records.push_back({{"image_id", name}, {"keypoints", flat(frame)}, {"score", 3.1}});
  return records;
}

/// Of MediaPipe's points, as shares of 1920 x 1440. `name` is a format of the axis, the point and the column.
inline std::string as_wide_csv(const Json& take, const char* name = "{0}{1}") {
  std::string text = "frame";
  for (std::size_t point = 0; point < take["frames"][0].size(); ++point)
    for (const char* axis : {"x", "y", "z", "v"})
      text += "," + fmt::format(fmt::runtime(name), axis, point, std::count(text.begin(), text.end(), ','));
  int number = 0;
  for (const Json& frame : take["frames"]) {
    text += fmt::format("\n{}", number++);
    for (const Json& point : frame)
      text += fmt::format(",{},{},-0.1,{}", point[0].get<double>() / 1920, point[1].get<double>() / 1440,
                          point[2].get<double>());
  }
  return text + "\n";
}

/// At 25 fps, in px.
inline std::string as_long_csv(const Json& take) {
  std::string text = "frame,t_ms,lm_id,x_px,y_px,z_norm,visibility\n";
  for (std::size_t frame = 0; frame < take["frames"].size(); ++frame)
    for (std::size_t point = 0; point < take["frames"][frame].size(); ++point) {
      const std::vector<double> values = flat(take["frames"][frame][point]);
      text += fmt::format("{},{},{},{},{},0,{}\n", frame, 40 * frame, point, values[0], values[1], values[2]);
    }
  return text;
}

/// At 10 fps by its times, and 30 by its header.
inline std::string as_trc(const Json& take) {
  std::string text = "PathFileType\t4\t(X/Y/Z)\ta.trc\nDataRate\tCameraRate\tNumFrames\n30\t30\t40\nFrame#\tTime";
  for (const char* name : {"LShoulder", "RShoulder", "LElbow", "RElbow", "LWrist", "RWrist"})
    text += fmt::format("\t{}\t\t", name);
  text += "\n\t\tX1\tY1\tZ1\n";
  for (std::size_t frame = 0; frame < take["frames"].size(); ++frame) {
    text += fmt::format("{}\t{}", frame, static_cast<double>(frame) / 10);
    for (std::size_t point = landmarks::left_shoulder; point <= landmarks::right_wrist; ++point)
      text +=
          fmt::format("\t{}\t{}\t0.0", take["frames"][frame][point][0].dump(), take["frames"][frame][point][1].dump());
    text += '\n';
  }
  return text;
}

inline std::string as_npy(const Json& take) {
  return npy::write_npy(npy::Array::of("", {take["frames"].size(), take["frames"][0].size(), 3}, flat(take["frames"])));
}

/// At 24 fps.
inline std::string as_rtmlib_npz(const Json& take) {
  std::vector<double> points;
  std::vector<double> scores;
  const std::vector<double> values = flat(take["frames"]);
  for (std::size_t i = 0; i < values.size(); ++i) (i % 3 == 2 ? scores : points).push_back(values[i]);
  const std::size_t frames = take["frames"].size();
  return npy::write_npz({npy::Array::of("keypoints", {frames, 1, 17, 2}, points),
                         npy::Array::of("scores", {frames, 1, 17}, scores), npy::Array::of("fps", {1}, {24})});
}

/// As shares of 1920 x 1440.
inline std::string as_yolo_line(const Json& frame) {
  std::string line = "0 0.5 0.5 0.4 0.9";
  for (const Json& point : frame)
    line +=
        fmt::format(" {} {} {}", point[0].get<double>() / 1920, point[1].get<double>() / 1440, point[2].get<double>());
  return line + "\n";
}

}  // namespace animaudit::test
