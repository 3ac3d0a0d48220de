// What the page needs to play a Rive file or a gesture bundle.

#include "oracles/gesture/bundle.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"

// A Rive file, and the gesture bundle around one.
namespace animaudit::reports {
namespace {

/// Seconds and values, in turn.
std::string curve_of(const gesture::Signal& values, double scale, const std::function<double(std::size_t)>& seconds) {
  constexpr std::size_t most_points = 4000;
  std::vector<float> points;
  for (std::size_t i = 0; i < values.size(); i += values.size() / most_points + 1)
    points.insert(points.end(), {static_cast<float>(seconds(i)), static_cast<float>(values[i] * scale)});
  return packed_floats(points);
}

Json channel_of(const gesture::Bundle& bundle, const std::string& name, const std::string& channel,
                const rive::Animation* animation) {
  const gesture::Claims claims(bundle.inputs, name, channel);
  Json json{{"name", channel}, {"unit", gesture::unit_of(channel)}};
  if (const gesture::Measurement* source = claims.leading(); source != nullptr && !source->raw.empty()) {
    const auto seconds = [&](std::size_t i) { return static_cast<double>(i) / source->fps; };
    json["raw"] = curve_of(source->raw, claims.scale, seconds);
    json["smoothed"] = curve_of(source->smooth, claims.scale, seconds);
  }
  if (const gesture::Curve* curve = find(bundle.curves(), name, channel); curve != nullptr && curve->source_fps > 0) {
    gesture::Signal values;
    for (const gesture::Point& key : curve->keys) values.push_back(key[1]);
    json["reduced"] = curve_of(values, 1, [&](std::size_t i) { return curve->keys[i][0] / curve->source_fps; });
  }
  if (const auto played =
          animation != nullptr && animation->fps() > 0 ? bundle.rig->play(*animation, channel) : std::nullopt)
    json["played"] = curve_of(played->values, 1, [&](std::size_t i) { return played->frames[i] / animation->fps(); });
  const gesture::Spec* spec = find(bundle.decisions.specs, name, channel);
  if (spec != nullptr) json["specFrames"] = spec->dur;
  if (spec != nullptr && !spec->keys.empty()) {
    gesture::Signal values;
    for (const gesture::Point& key : spec->keys) values.push_back(key[1]);
    json["specKeys"] =
        curve_of(values, 1, [&](std::size_t i) { return spec->keys[i][0] / bundle.inputs.defaults.playback_fps; });
  } else if (spec != nullptr) {
    json["spec"] = Json::array({spec->direction * spec->mag});
    if (spec->pattern == gesture::Pattern::oscillate) json["spec"].push_back(-spec->direction * spec->mag);
  }
  if (claims.video != nullptr) json["floor"] = claims.capped(claims.of(claims.video));
  if (const auto limit = bundle.inputs.defaults.limits.find(channel); limit != bundle.inputs.defaults.limits.end())
    json["limits"] = {limit->second.low, limit->second.high};
  return json;
}

/// The arms, the trunk and the head. What a source does not have is placed by the shoulders.
Json performer_of(const char* source, std::span<const landmarks::Pose> poses, double fps) {
  using namespace landmarks;
  constexpr std::size_t most_frames = 3000;
  constexpr double trunk_length = 1.4;  // both in widths of the shoulders
  constexpr double hip_inset = 0.15;
  std::vector<float> points;
  for (Pose pose : poses.first(std::min(most_frames, poses.size()))) {
    const motion::Vec3 across = pose[right_shoulder] - pose[left_shoulder];
    if (!is_seen(pose[left_hip]) || !is_seen(pose[right_hip])) {
      const motion::Vec3 down{0, trunk_length * length(across), 0};
      pose[left_hip] = pose[left_shoulder] + down + across * hip_inset;
      pose[right_hip] = pose[right_shoulder] + down - across * hip_inset;
    }
    pose[neck] = between_shoulders(pose);
    if (is_seen(pose[nose])) pose[head] = pose[nose];
    if (!is_seen(pose[head])) pose[head] = (pose[left_eye] + pose[right_eye]) * 0.5;
    for (const Part part : {left_shoulder, right_shoulder, left_elbow, right_elbow, left_wrist, right_wrist, left_hip,
                            right_hip, neck, head})
      points.insert(points.end(), {static_cast<float>(pose[part].x), static_cast<float>(pose[part].y), 1});
  }
  return {{"source", source}, {"fps", fps}, {"points", packed_floats(points)}};
}

Json gesture_of(const gesture::Bundle& bundle, const std::string& name, const gesture::Evidence& evidence) {
  const rive::Animation* animation = bundle.rig ? find_named(bundle.rig->artboard.animations, name) : nullptr;
  Json json{{"name", name}, {"channels", Json::array()}};
  for (const std::string& channel : channels_of(bundle.inputs, name))
    json["channels"].push_back(channel_of(bundle, name, channel, animation));
  if (evidence.video && evidence.video->take) {
    json["performer"] = performer_of("video", evidence.video->take->kept_poses(), evidence.video->take->fps);
  } else if (evidence.mocap && evidence.mocap->body) {
    json["performer"] = performer_of("MoCap", *evidence.mocap->body, evidence.mocap->fps);
  }
  return json;
}

/// The runtime does not tell an animation's length until it is played, nor whether it loops.
Json file_of(const PlaybackInput& input, const std::string& path, const rive::Document& document) {
  Json json{{"bytes", io::base64(io::read_file(input.source, path))}, {"artboards", Json::array()}};
  for (const rive::Artboard& artboard : document.scene.artboards) {
    Json board{{"name", artboard.name()},
               {"animations", Json::array()},
               {"machines", Json::array()},
               {"nestedInputs", Json::array()}};
    for (const rive::Animation& animation : artboard.animations)
      board["animations"].push_back({{"name", animation.name()},
                                     {"fps", std::max(animation.fps(), 1.0)},
                                     {"first", std::min(animation.first_frame(), animation.last_frame())},
                                     {"last", animation.last_frame()},
                                     {"speed", animation.object->number(rive::Key::LinearAnimation_speed)},
                                     {"bounces", animation.loop() == rive::Loop::ping_pong},
                                     {"loops", animation.loop() != rive::Loop::one_shot}});
    for (const rive::Machine& machine : artboard.machines) board["machines"].push_back(machine.name());
    if (const rive::Machine* usual = artboard.default_machine()) board["defaultMachine"] = usual->name();
    for (const rive::Name& name : document.names.all)
      if (name.kind == rive::Name::Kind::nested_input && name.owner == artboard.name() && !name.is_hidden)
        board["nestedInputs"].push_back({{"path", name.within}, {"name", name.name}});
    board["hasModel"] =
        rive::at(document.scene.view_models, artboard.object->whole(rive::Key::Artboard_viewModelId)) != nullptr;
    json["artboards"].push_back(std::move(board));
  }
  json["absent"] = Json::array();
  for (const rive::FileAsset& asset : document.scene.assets)
    if (asset.storage() != rive::FileAsset::Storage::embedded)
      json["absent"].push_back(std::string(asset.kind()) + " " + asset.unique_name());
  return json;
}

}  // namespace

void add_rive(const PlaybackInput& input, Json& out) {
  if (const auto* document = find_view<rive::Document>(input.views)) {
    out["rive"] = file_of(input, input.entry.path, *document);
    for (const rive::Name& name : document->names.all)
      if (!name.is_hidden) out["names"].push_back(name.description());
    // A golden keeps no media, so it cannot be played.
    if (const auto* old = find_view<rive::Document>(input.old_views); old != nullptr && !input.is_old_a_golden)
      out["oldRive"] = file_of(input, input.entry.old_path, *old);
  }
  const auto* bundle = find_view<gesture::Bundle>(input.views);
  if (bundle == nullptr) return;
  if (bundle->wired) out["rive"] = file_of(input, bundle->paths.at("wired"), *bundle->wired);
  Json gestures = Json::array();
  for (const std::string& name : bundle->inputs.defaults.gestures)
    gestures.push_back(gesture_of(*bundle, name, bundle->inputs.evidence.at(name)));
  out["bundle"] = {{"artboard", bundle->inputs.manifest.artboard},
                   {"nodes", bundle->inputs.manifest.groups},
                   {"fps", bundle->inputs.defaults.playback_fps},
                   {"gestures", std::move(gestures)}};
}

}  // namespace animaudit::reports
