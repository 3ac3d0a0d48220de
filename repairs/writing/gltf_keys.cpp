// Writes motion into the keys of a glTF.

#include <algorithm>

#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/model/skin/views.hpp"
#include "repairs/writing/gltf_file.hpp"
#include "repairs/writing/motion_writers.hpp"

namespace animaudit::repairs {
namespace {

using skin::Channel;
using Value = std::vector<float>;

/// By time. A cubic key has its tangents around its value.
using Keys = std::map<float, Value>;

/// One joint's rotation or translation, over the frames of a mended clip.
struct Curve {
  const MendedClip& clip;
  std::size_t joint;
  Channel::Path path;
  double duration;

  bool is_rotation() const { return path == Channel::Path::rotation; }
  bool has_changed(std::size_t frame) const {
    return is_rotation() ? clip.has_turned(joint, frame) : clip.has_moved(joint, frame);
  }
  float time_of(std::size_t frame) const {
    return static_cast<float>(std::min(duration, static_cast<double>(frame) * clip.after.frame_time()));
  }

  /// A rotation takes the sign that lies nearer to `near`.
  Value at(std::size_t frame, std::span<const float> near) const {
    const auto single = [](std::initializer_list<double> numbers) {
      Value value;
      for (const double number : numbers) value.push_back(static_cast<float>(number));
      return value;
    };
    const motion::Vec3 place = clip.after.translation(joint, frame);
    if (!is_rotation()) return single({place.x, place.y, place.z});
    const motion::Quat q = clip.after.rotation(joint, frame);
    const double sign = !near.empty() && q.x * near[0] + q.y * near[1] + q.z * near[2] + q.w * near[3] < 0 ? -1 : 1;
    return single({sign * q.x, sign * q.y, sign * q.z, sign * q.w});
  }
};

/// A key for each frame replaces the old ones. The unchanged frame on each side gets one too, so the rest plays as it
/// did. A cubic is bent by a new neighbour, so it is keyed anew as far as the old keys around the change.
void key_frames(const Curve& curve, const Channel& old, FrameRange changed, Keys& keys) {
  const bool is_cubic = old.interpolation == Channel::Interpolation::cubic;
  const std::size_t last = curve.clip.after.frame_count() - 1;
  const auto slack = static_cast<float>(curve.clip.after.frame_time() / 10);
  const auto has_key = [&](std::size_t frame) {
    const auto next = keys.lower_bound(curve.time_of(frame) - slack);
    return next != keys.end() && next->first <= curve.time_of(frame) + slack;
  };
  FrameRange frames{changed.first - (changed.first > 0 ? 1 : 0), std::min(changed.last + 1, last)};
  while (is_cubic && frames.first > 0 && !has_key(frames.first)) --frames.first;
  while (is_cubic && frames.last < last && !has_key(frames.last)) ++frames.last;

  const std::vector<double> start = old.at(curve.time_of(frames.first));
  Value value(start.size());
  std::ranges::transform(start, value.begin(), [](double each) { return static_cast<float>(each); });
  Keys fresh;
  for (std::size_t frame = frames.first; frame <= frames.last; ++frame) {
    value = curve.at(frame, value);
    const auto same = keys.lower_bound(curve.time_of(frame) - slack);
    Value& key = fresh[has_key(frame) ? same->first : curve.time_of(frame)] = value;
    if (has_key(frame) && !curve.has_changed(frame)) {
      key = same->second;
    } else if (is_cubic) {
      const std::size_t from = frame - (frame > 0 ? 1 : 0);
      const std::size_t to = std::min(frame + 1, last);
      Value slope = curve.at(to, value);
      const Value earlier = curve.at(from, value);
      for (std::size_t i = 0; i < slope.size(); ++i)
        slope[i] = (slope[i] - earlier[i]) / (curve.time_of(to) - curve.time_of(from));
      key.insert(key.begin(), slope.begin(), slope.end());
      key.insert(key.end(), slope.begin(), slope.end());
    }
  }
  keys.erase(keys.lower_bound(fresh.begin()->first), keys.upper_bound(fresh.rbegin()->first));
  keys.merge(fresh);
}

/// The channel as it is, or one that holds the rest pose.
Channel channel_of(const skin::Animation& animation, std::size_t node, const Curve& curve) {
  for (const Channel& channel : animation.channels)
    if (channel.node == node && channel.path == curve.path) return channel;
  const motion::Quat rest = curve.clip.after.joints()[curve.joint].rest.rotation;
  Channel held{.node = node, .path = curve.path, .times = {0}};
  for (const double each : {rest.x, rest.y, rest.z, rest.w}) held.values.push_back(static_cast<float>(each));
  return held;
}

std::size_t uses_of(const Json& animations, const Json& accessor) {
  std::size_t uses = 0;
  for (const Json& animation : animations)
    for (const Json& channel : animation.at("channels"))
      uses += animation.at("samplers").at(channel.at("sampler").get<std::size_t>()).at("output") == accessor ? 1U : 0U;
  return uses;
}

void store(GltfFile& file, std::size_t animation, const Channel& old, const Keys& keys) {
  std::vector<float> times;
  std::vector<float> values;
  for (const auto& [time, key] : keys) {
    times.push_back(time);
    values.insert(values.end(), key.begin(), key.end());
  }
  const auto own = [&]() -> Json& { return file.json["animations"].at(animation); };
  const auto drives_it = [&](const Json& channel) {
    return io::field(channel.at("target"), "node") == old.node && channel.at("target").at("path") == old.path_name();
  };
  const auto position =
      static_cast<std::size_t>(std::ranges::find_if(own()["channels"], drives_it) - own()["channels"].begin());
  Json sampler = Json::object();
  if (position < own()["channels"].size()) {
    sampler = own()["samplers"].at(own()["channels"][position].at("sampler").get<std::size_t>());
    if (times == old.times && uses_of(file.json["animations"], sampler["output"]) == 1)
      return file.rewrite(sampler["output"].get<std::size_t>(), values);
    // The old keys must not stay in the file, where a validator would still find their fault.
    if (uses_of(file.json["animations"], sampler["output"]) == 1) {
      const auto output = sampler["output"].get<std::size_t>();
      file.json["accessors"].at(output)["count"] = values.size() / old.width();
      file.relocate(output, values);
      const std::size_t input = file.add_accessor(times, 1, "SCALAR");
      own()["samplers"].at(own()["channels"][position].at("sampler").get<std::size_t>())["input"] = input;
      return;
    }
  } else {
    own()["channels"].push_back({{"target", {{"node", old.node}, {"path", old.path_name()}}}});
  }
  if (times != old.times || !sampler.contains("input")) sampler["input"] = file.add_accessor(times, 1, "SCALAR");
  sampler["output"] = file.add_accessor(values, old.width(), old.path == Channel::Path::rotation ? "VEC4" : "VEC3");
  own()["channels"][position]["sampler"] = own()["samplers"].size();
  own()["samplers"].push_back(std::move(sampler));
}

void write_clip(GltfFile& file, const Job& job, const MendedClip& clip) {
  const std::vector<std::string>& names = find_view<skin::ClipNames>(job.views)->names;
  const auto position = static_cast<std::size_t>(std::ranges::find(names, clip.name) - names.begin());
  if (position == names.size())
    throw Refusal("the clip is a cut that the import settings make, and not one of the file's own");
  const skin::Animation& animation = find_view<skin::Character>(job.views)->animations.at(position);
  for (std::size_t joint = 0; joint < clip.after.joints().size(); ++joint) {
    const std::size_t node = io::parse_count(path::file_name(clip.after.joints()[joint].place.pointer)).value();
    for (const Channel::Path path : {Channel::Path::rotation, Channel::Path::translation}) {
      const Curve curve{clip, joint, path, animation.duration};
      const std::vector<FrameRange> runs =
          runs_where(0, clip.after.frame_count(), [&](std::size_t frame) { return curve.has_changed(frame); });
      if (runs.empty()) continue;
      const Channel old = channel_of(animation, node, curve);
      const std::size_t size = old.values.size() / old.times.size();
      Keys keys;
      for (std::size_t key = 0; key < old.times.size(); ++key)
        keys[old.times[key]].assign(&old.values[key * size], &old.values[key * size] + size);
      for (const FrameRange& run : runs) key_frames(curve, old, run, keys);
      store(file, position, old, keys);
    }
  }
}

}  // namespace

Edit write_gltf_keys(const Job& job, std::span<const MendedClip> clips) {
  GltfFile file(job);
  for (const MendedClip& clip : clips) write_clip(file, job, clip);
  return std::move(file).finish();
}

}  // namespace animaudit::repairs
