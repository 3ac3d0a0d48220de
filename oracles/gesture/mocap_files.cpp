#include "oracles/gesture/mocap_files.hpp"

#include <cmath>

#include "oracles/formats/bvh/reader.hpp"
#include "oracles/formats/tensor/content.hpp"
#include "oracles/formats/tensor/gathering.hpp"
#include "oracles/gesture/skeleton_poses.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/npy.hpp"
#include "oracles/model/motion/clip.hpp"

namespace animaudit::gesture {
namespace {

landmarks::Poses read_joints(const io::Field& joints) {
  landmarks::Poses poses;
  for (const io::Field& frame : joints.items()) {
    if (!frame.json().is_array() || (frame.json().size() != 22 && frame.json().size() != 24))
      frame.fail("must hold 22 or 24 joints");
    landmarks::Pose& pose = poses.emplace_back(landmarks::unseen_pose());
    for (const auto& [part, joint] : smpl_joints) {
      const auto [x, y, z] = frame.item(joint).tuple<3>();
      pose[part] = {x, y, z};
    }
  }
  if (poses.empty()) joints.fail("is empty");
  return poses;
}

/// Throws std::invalid_argument.
landmarks::Poses poses_of_sound(const motion::Motion& motion) {
  if (const auto objection = motion::Clip::objection(motion)) throw std::invalid_argument(*objection);
  if (motion.frame_count() == 0) throw std::invalid_argument("it has no frame");
  return poses_of(motion);
}

std::pair<landmarks::Poses, double> read_amass_clip(const io::Source& source, const std::string& path,
                                                    const io::Limits& limits) {
  try {
    const tensor::Content content = tensor::gather(npy::read_arrays(source, path, limits), {}, limits);
    if (!content.poses) throw std::invalid_argument("it holds no motion");
    const motion::Motion motion = content.poses->to_motion();
    return {poses_of_sound(motion), 1 / motion.frame_time()};
  } catch (const std::exception& error) {
    throw io::BadFile(path, std::string("no gesture can be measured: ") + error.what());
  }
}

}  // namespace

Recording read_mocap(const io::Field& root, const SourceSettings& settings) {
  Recording mocap{.fps = root["fps"].positive()};
  for (const io::Field& segment : root["segments"].items()) {
    if (segment.has("joints") && !segment.has("channels")) {
      add_body_segment(mocap, read_joints(segment["joints"]), settings);
    } else {
      Channels channels;
      for (const io::Field& channel : segment["channels"].members())
        if (is_channel(channel.key()) && !channel.numbers(true).empty())
          channels[channel.key()] = channel.numbers(true);
      add_channel_segment(mocap, std::move(channels), settings);
      // A file may mix the two kinds of segment, and given channels read the same either way.
      mocap.literal_segments.push_back(mocap.segments.back());
    }
    if (mocap.segments.back().channels.empty()) segment.fail("holds no channel");
  }
  if (mocap.segments.empty()) root["segments"].fail("is empty");
  if (!mocap.is_of_body) mocap.literal_segments.clear();
  return mocap;
}

Recording read_bvh_mocap(std::string_view bytes, const SourceSettings& settings, const io::Limits& limits) {
  try {
    const bvh::File file = bvh::read(bytes, {limits});
    if (!file.syntax.empty() || !file.document.bad_rows.empty())
      throw io::BadFile(settings.path, "the file is no sound BVH; `animaudit check` on it says why");
    Recording mocap{.fps = 1 / file.motion->frame_time()};
    add_body_segment(mocap, poses_of_sound(*file.motion), settings);
    return mocap;
  } catch (const std::invalid_argument& error) {
    throw io::BadFile(settings.path, std::string("no gesture can be measured: ") + error.what());
  } catch (const io::ReadError& error) {
    throw io::BadFile(settings.path, std::string("the file ") + error.what());
  }
}

Recording read_amass_mocap(const io::Source& source, const std::vector<Label>& segments, SourceSettings settings,
                           const io::Limits& limits) {
  Recording mocap;
  landmarks::Poses clip;
  double fps = 0;
  settings.path.clear();
  for (const Label& segment : segments) {
    if (std::exchange(settings.path, segment.clip) != segment.clip)
      std::tie(clip, fps) = read_amass_clip(source, segment.clip, limits);
    if (mocap.fps == 0) mocap.fps = fps;
    landmarks::Poses poses;
    const double end = std::min(std::round(segment.end * fps), static_cast<double>(clip.size()));
    for (;;) {
      const double frame = std::round(segment.start * fps + static_cast<double>(poses.size()) * fps / mocap.fps);
      if (frame >= end || poses.size() >= limits.joint_poses / 100) break;
      poses.push_back(clip[static_cast<std::size_t>(frame)]);
    }
    if (!poses.empty()) add_body_segment(mocap, poses, settings);
  }
  if (mocap.segments.empty()) throw io::BadFile(settings.path, "every labelled segment lies outside the clip");
  return mocap;
}

}  // namespace animaudit::gesture
