#include "oracles/gesture/datasets.hpp"

#include <cmath>

#include "oracles/io/errors.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/motion/clip.hpp"
#include "oracles/openpose/frames.hpp"
#include "oracles/tensor/content.hpp"

namespace animaudit::gesture {
namespace {

Body body_of(const openpose::Person& person) {
  constexpr std::array<std::size_t, landmark_count> parts{5, 2, 6, 3, 7, 4, 15, 16};
  Body body = unseen_body();
  for (std::size_t i = 0; i < parts.size(); ++i)
    if (const openpose::Keypoint point = person[parts[i]]; point.confidence >= static_cast<float>(least_confidence))
      body[i] = {point.x, point.y, 0};
  return body;
}

void add_labels(const io::Field& annotation, const std::string& clip, std::vector<Label>& labels) {
  for (const io::Field& entry : annotation["labels"].items()) {
    Label& label = labels.emplace_back(Label{clip});
    for (const char* key : {"raw_label", "proc_label"})
      if (entry.find(key) && entry[key].json().is_string())
        label.actions.push_back(text::to_lower(entry[key].json().get<std::string>()));
    if (const auto categories = entry.find("act_cat"))
      for (const io::Field& category : categories->items()) label.actions.push_back(text::to_lower(category.text()));
    if (entry.find("start_t"))
      std::tie(label.start, label.end) = std::pair(entry["start_t"].non_negative(), entry["end_t"].non_negative());
  }
}

std::pair<std::vector<Body>, double> bodies_in_file(const io::Source& source, const std::string& path,
                                                    const io::Limits& limits) {
  try {
    const tensor::Content content = tensor::interpret(tensor::read_arrays(source, path, limits), {}, limits);
    if (!content.poses) throw std::invalid_argument("it holds no motion");
    const motion::Motion motion = content.poses->to_motion();
    if (const auto objection = motion::Clip::objection(motion)) throw std::invalid_argument(*objection);
    return {bodies_of(motion), 1 / motion.frame_time()};
  } catch (const std::exception& error) {
    throw io::BadFile(path, std::string("no gesture can be measured: ") + error.what());
  }
}

}  // namespace

Recording read_openpose_video(const io::Source& source, const std::string& folder, const Defaults& defaults,
                              const io::Limits& limits) {
  constexpr std::uint64_t longest_gap = 1000;
  openpose::Directory directory;
  try {
    directory = openpose::read_directory(source, folder, limits, true);
  } catch (const io::ReadError& error) {
    throw io::BadFile(folder, std::string("the folder ") + error.what());
  }
  std::vector<std::vector<Body>> people;
  for (std::size_t i = 0; i < directory.frames.size(); ++i) {
    const openpose::Frame& frame = directory.frames[i];
    const std::uint64_t step = i > 0 ? directory.label(i) - directory.label(i - 1) : 1;
    const std::string fault = step == 0 || step > longest_gap ? "its frame number repeats, or follows a long gap"
                                                              : frame.syntax_error + frame.keypoint_error;
    if (!fault.empty()) throw io::BadFile(path::join(folder, frame.file), fault);
    people.resize(people.size() + step);
    if (frame.has_person()) people.back().push_back(body_of(frame.person));
    for (const openpose::Person& other : frame.others) people.back().push_back(body_of(other));
  }
  Recording video{.fps = defaults.video_fps, .frames = follow_performer(people)};
  video.segments = {in_human_units(channels_in_video(video.frames), defaults.human_arm_reach)};
  if (video.segments.front().empty()) throw io::BadFile(folder, "no frame has both shoulders");
  return video;
}

std::vector<Label> read_babel(const io::Field& root) {
  std::vector<Label> labels;
  for (const io::Field& sequence : root.members()) {
    const std::string clip = sequence["feat_p"].text();
    // The labels of the whole sequence count only where no frames are labelled.
    for (const char* key : {"frame_ann", "frame_anns", "seq_ann", "seq_anns"}) {
      const auto found = sequence.find(key);
      if (!found || found->json().empty()) continue;
      add_labels(found->json().is_array() ? found->item(0) : *found, clip, labels);
      break;
    }
  }
  return labels;
}

Recording read_amass_mocap(const io::Source& source, const std::vector<Label>& segments, double human_arm_reach,
                           const io::Limits& limits) {
  Recording mocap;
  std::string loaded;
  std::vector<Body> clip;
  double fps = 0;
  for (const Label& segment : segments) {
    if (std::exchange(loaded, segment.clip) != segment.clip)
      std::tie(clip, fps) = bodies_in_file(source, segment.clip, limits);
    if (mocap.fps == 0) mocap.fps = fps;
    std::vector<Body> frames;
    const double end = std::min(std::round(segment.end * fps), static_cast<double>(clip.size()));
    for (;;) {
      const double frame = std::round(segment.start * fps + static_cast<double>(frames.size()) * fps / mocap.fps);
      if (frame >= end || frames.size() >= limits.joint_poses / 100) break;
      frames.push_back(clip[static_cast<std::size_t>(frame)]);
    }
    if (!frames.empty()) mocap.segments.push_back(in_human_units(channels_in_3d(frames), human_arm_reach));
  }
  if (mocap.segments.empty()) throw io::BadFile(loaded, "every labelled segment lies outside the clip");
  return mocap;
}

}  // namespace animaudit::gesture
