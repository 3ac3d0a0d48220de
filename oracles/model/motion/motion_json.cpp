#include "oracles/model/motion/motion_json.hpp"

#include <fmt/core.h>

#include <numeric>

#include "oracles/asset/metric_json.hpp"
#include "oracles/asset/numbers.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/json_whole.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/motion/kinematics.hpp"
#include "oracles/model/motion/pose_codec.hpp"
#include "oracles/model/motion/views.hpp"

namespace animaudit::motion {
namespace {

Json to_json(Vec3 v) { return Json::array({v.x, v.y, v.z}); }
Vec3 to_vec3(const Json& json) {
  return {json.at(0).get<double>(), json.at(1).get<double>(), json.at(2).get<double>()};
}

class Snapshot final : public Viewable {
 public:
  Snapshot(Motion motion, Metrics metrics) : motion_(std::move(motion)), views_(motion_) {
    views_.set_metrics(std::move(metrics));
  }
  Views views() const override { return views_.views(); }

 private:
  Motion motion_;
  MotionViews views_;
};

/// One flat record, so that it is one line of the stored file.
Json stored_joint(const Joint& joint) {
  Json json{{"name", joint.name}, {"parent", joint.parent}, {"offset", to_json(joint.rest.translation)}};
  for (const Vec3& tip : joint.end_sites)
    for (std::size_t axis = 0; axis < 3; ++axis) json["end_sites"].push_back(tip[axis]);
  if (joint.translates) json["animates"].push_back("translation");
  if (joint.scales) json["animates"].push_back("scale");
  // JSON cannot hold a name in a legacy encoding, and its escaped form would look like a rename.
  if (unicode::printable(joint.name) != joint.name)
    json["name_bytes"] = std::vector<unsigned char>(joint.name.begin(), joint.name.end());
  return json;
}

Joint restored_joint(const Json& json) {
  Joint joint{.name = json.at("name").get<std::string>(),
              .parent = io::whole_in<int>(json.at("parent")),
              .rest = {to_vec3(json.at("offset"))}};
  if (json.contains("name_bytes")) {
    const auto bytes = io::wholes_in<unsigned char>(json["name_bytes"]);
    joint.name.assign(bytes.begin(), bytes.end());
  }
  const auto tips = json.value("end_sites", std::vector<double>{});
  for (std::size_t i = 0; i + 2 < tips.size(); i += 3) joint.end_sites.push_back({tips[i], tips[i + 1], tips[i + 2]});
  for (const std::string& part : json.value("animates", std::vector<std::string>{})) {
    joint.translates |= part == "translation";
    joint.scales |= part == "scale";
  }
  return joint;
}

class StoredNumbers final : public Viewable {
 public:
  StoredNumbers(const Json& summary, std::string_view bulk) : numbers_(Numbers::read(summary, bulk)) {
    if (summary.contains("motion")) motion_ = read_snapshot(summary["motion"], bulk);
  }

  Views views() const override {
    Views views = motion_ ? motion_->views() : Views{};
    views.push_back(View::of(numbers_));
    return views;
  }

 private:
  Numbers numbers_;
  std::unique_ptr<Viewable> motion_;
};

}  // namespace

Json joint_to_json(const Joint& joint) {
  Json tips = Json::array();
  for (const Vec3& tip : joint.end_sites) tips.push_back(to_json(tip));
  return {
      {"name", joint.name}, {"parent", joint.parent}, {"offset", to_json(joint.rest.translation)}, {"end_sites", tips}};
}

void sample_positions(const Motion& motion, std::span<const double> frames, Json& out) {
  std::vector<std::size_t> indices(frames.empty() ? motion.frame_count() : 0);
  std::iota(indices.begin(), indices.end(), std::size_t{0});
  for (const double frame : frames) {
    if (frame < 0 || frame >= static_cast<double>(motion.frame_count()) || frame != std::floor(frame))
      throw UserError(fmt::format("there is no frame {}: the motion has {} whole frames, counted from 0", frame,
                                  motion.frame_count()));
    indices.push_back(static_cast<std::size_t>(frame));
  }
  if (!misplaced_joints(motion.joints()).empty())
    throw UserError("a joint comes before its parent, so there is no pose");

  const Tracks world = world_positions(motion);
  out["frames"] = indices;
  Json& nodes = out["nodes"] = Json::array();
  for (std::size_t j = 0; j < motion.joints().size(); ++j) {
    Json positions = Json::array();
    for (const std::size_t frame : indices) {
      const auto p = world.in<3>(3 * j, frame);
      positions.push_back(Json::array({io::shortest(*p[0]), io::shortest(*p[1]), io::shortest(*p[2])}));
    }
    nodes.push_back({{"index", j}, {"name", motion.joints()[j].name}, {"positions", std::move(positions)}});
  }
}

std::string write_snapshot(const Clip& clip, const Metrics& metrics, Json& summary) {
  const Quanta exact = choose_quanta(clip);
  const Quanta quanta{io::rounded(exact.rotation, 1), io::rounded(exact.translation, 1), io::rounded(exact.scale, 1)};
  summary["frames"] = clip.frame_count();
  summary["frame_time"] = clip.motion().frame_time();
  Metrics quality = metrics;
  std::erase_if(quality, [](const Metric& metric) { return !metric.noise; });
  summary["metrics"] = metrics_to_json(quality);
  for (const Joint& joint : clip.joints()) summary["joints"].push_back(stored_joint(joint));
  summary["quanta"] = Json::array({quanta.rotation, quanta.translation, quanta.scale});
  return encode_poses(clip.motion(), quanta);
}

std::unique_ptr<Viewable> read_snapshot(const Json& summary, std::string_view poses) {
  std::vector<Joint> joints;
  for (const Json& joint : summary.at("joints")) joints.push_back(restored_joint(joint));
  const auto frames = io::whole_in(summary.at("frames"));
  const auto mismatch = [] { return std::runtime_error("its poses do not fit its joints and frame count"); };
  if (joints.empty() || frames > poses.size() / (4 * joints.size())) throw mismatch();

  Motion motion(std::move(joints), summary.at("frame_time").get<double>(), frames);
  const Vec3 quanta = to_vec3(summary.at("quanta"));
  if (!decode_poses(poses, {quanta.x, quanta.y, quanta.z}, motion) || !poses.empty()) throw mismatch();
  if (const auto objection = Clip::objection(motion)) throw std::runtime_error(*objection);
  return std::make_unique<Snapshot>(std::move(motion), metrics_from_json(summary.at("metrics")));
}

std::unique_ptr<Viewable> restore_numbers(const Json& summary, std::string_view bulk) {
  return std::make_unique<StoredNumbers>(summary, bulk);
}

}  // namespace animaudit::motion
