#include "oracles/gesture/files.hpp"

#include <cmath>

#include "oracles/gesture/keys.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gesture {
namespace {

using io::Field;

const std::vector<std::string> pattern_names{"oscillate", "hold", "pulse"};

Pattern read_pattern(const Field& field) {
  return static_cast<Pattern>(std::find(pattern_names.begin(), pattern_names.end(), field.one_of(pattern_names)) -
                              pattern_names.begin());
}

/// It becomes part of a path.
std::string read_plain_name(const Field& field) {
  std::string name = field.text();
  if (name.starts_with('.') || name.find_first_of(std::string_view("/\\\0", 3)) != std::string::npos)
    field.fail("must be a name that a file can have");
  return name;
}

std::vector<std::string> read_names(const Field& list) {
  std::vector<std::string> names;
  for (const Field& item : list.items()) {
    if (std::find(names.begin(), names.end(), item.text()) != names.end())
      item.fail("repeats " + text::quoted(item.text()));
    names.push_back(read_plain_name(item));
  }
  return names;
}

/// For the tables in which a slip in a key would silently switch a contract off.
const std::string& channel_key(const Field& member) {
  if (!is_channel(member.key())) member.fail("is no channel, which is ROLE.rotation, ROLE.x or ROLE.y");
  return member.key();
}

Range read_limit(const Field& limit) {
  const auto [low, high] = limit.tuple<2>();
  if (low > 0 || high < 0) limit.fail("must be [min, max] around 0, which is the rest pose");
  return {low, high};
}

Smoothing read_smoothing(const Field& field) {
  const Smoothing smoothing{field["window"].count(1, 1001), field["order"].count(0, 10)};
  if (smoothing.window % 2 == 0 || smoothing.window <= smoothing.order)
    field["window"].fail("must be odd, and over the order");
  return smoothing;
}

TakeSetup read_take_setup(const Field& take, const std::vector<std::string>& gestures, io::Faults& faults) {
  if (!gestures.empty() && std::find(gestures.begin(), gestures.end(), take.key()) == gestures.end())
    take.fail("is not among the gestures" + text::suggestion(take.key(), gestures));
  TakeSetup setup{.leading = landmarks::read_settings(take, faults)};
  if (const auto file = take.find("file")) {
    if (const std::string name(path::file_name(file->text())); name != file->text())
      file->fail("must be a name in video or mocap, with no folder; try " + text::quoted(name));
    setup.file = read_plain_name(*file);
  }
  if (const auto mocap = take.find("mocap")) setup.added_mocap = landmarks::read_settings(*mocap, faults);
  return setup;
}

std::vector<Point> read_keys(const Field& list) {
  std::vector<Point> keys;
  for (const Field& key : list.items()) keys.push_back(key.tuple<2>());
  return keys;
}

template <class Read>
auto read_channels(const Field& root, Read read) {
  ByChannel<decltype(read(root))> all;
  for (const Field& gesture : root["gestures"].members()) {
    auto& channels = all[gesture.key()];
    for (const Field& channel : gesture.members())
      if (is_channel(channel.key())) channels[channel.key()] = read(channel);
  }
  return all;
}

double to_thousandths(double value) { return std::round(value * 1000) / 1000; }

Json keys_to_json(const std::vector<Point>& keys) {
  Json list = Json::array();
  for (const auto& [frame, value] : keys) list.push_back({frame, to_thousandths(value)});
  return list;
}

template <class T, class Write>
Json channels_to_json(const ByChannel<T>& all, Write write) {
  Json gestures = Json::object();
  for (const auto& [gesture, channels] : all) {
    Json& json = gestures[gesture] = Json::object();
    for (const auto& [channel, value] : channels) json[channel] = write(value);
  }
  return {{"version", 1}, {"gestures", std::move(gestures)}};
}

}  // namespace

std::string amount(double value, const std::string& channel) {
  return text::figure(std::abs(value) < 5e-4 ? 0 : value) + (is_length(channel) ? " " : "") + unit_of(channel);
}

std::string other_side(std::string name) {
  for (const auto& [from, to] : {std::pair<std::string_view, std::string_view>("_left", "_right"), {"_right", "_left"}})
    if (const std::size_t at = name.find(from); at != std::string::npos) return name.replace(at, from.size(), to);
  return name;
}

std::string name_of(Pattern pattern) { return pattern_names[static_cast<std::size_t>(pattern)]; }

Manifest read_manifest(const Field& root, io::Faults& faults) {
  Manifest manifest;
  faults.attempt([&] { manifest.name = read_plain_name(root["name"]); });
  faults.attempt([&] { manifest.art = root["art"].text(); });
  faults.attempt([&] { manifest.artboard = root["artboard"].text(); });
  faults.attempt([&] { manifest.arm_length = root["arm_length"].positive(); });
  faults.attempt([&] { manifest.body_width = root["body_width"].positive(); });
  bool is_by_screen = false;
  faults.attempt([&] {
    is_by_screen = root.find("sides") && root["sides"].one_of({"character", "screen"}) == "screen";
    if (root.find("svg") && root["svg"].json().is_string()) manifest.svg = root["svg"].json().get<std::string>();
  });
  const auto role_at = [&](const Field& member) { return is_by_screen ? other_side(member.key()) : member.key(); };
  faults.attempt([&] {
    for (const Field& role : root["group_map"].members())
      faults.attempt([&] { manifest.groups.emplace(role_at(role), role.text()); });
  });
  const auto read_part = [&](const Field& part) {
    if (const auto pivot = part.find("pivot")) manifest.pivots.emplace(role_at(part), pivot->tuple<2>());
    if (const auto tip = part.find("tip")) manifest.tips.emplace(role_at(part), tip->tuple<2>());
    if (part.find("floats") && part["floats"].flag()) manifest.floating.insert(role_at(part));
    const auto angle = part.find("rest_angle");
    if (angle && std::abs(angle->number()) > 180) angle->fail("must be from -180 to 180 degrees");
    if (angle) manifest.rest_angles.emplace(role_at(part), angle->number());
  };
  for (const char* table : {"parts_metadata", "layers"})
    faults.attempt([&] {
      for (const Field& part : root.find(table) ? root[table].members() : std::vector<Field>{})
        if (part.json().is_object()) faults.attempt([&] { read_part(part); });
    });
  return manifest;
}

Defaults read_defaults(const Field& root, io::Faults& faults) {
  Defaults defaults;
  faults.attempt([&] { defaults.human_arm_reach = root["human_arm_reach"].positive(); });
  faults.attempt([&] { defaults.playback_fps = static_cast<double>(root["playback_fps"].count(1, 1000)); });
  faults.attempt([&] {
    defaults.gestures = read_names(root["gestures"]);
    if (defaults.gestures.empty()) root["gestures"].fail("must list a gesture");
  });
  faults.attempt([&] {
    for (const Field& limit : root["pose_limits"].members())
      faults.attempt([&] { defaults.limits.emplace(channel_key(limit), read_limit(limit)); });
  });
  faults.attempt([&] { defaults.smoothing = read_smoothing(root["smoothing"]); });
  faults.attempt([&] { defaults.rdp_epsilon = root["rdp_epsilon"].non_negative(); });
  faults.attempt([&] { defaults.visemes = read_names(root["visemes"]); });
  faults.attempt([&] { defaults.machine = root["state_machine"]["name"].text(); });
  faults.attempt([&] { defaults.layers = root["state_machine"]["layers"].count(1, 100); });
  faults.attempt([&] { defaults.viseme_input = root["state_machine"]["viseme_input"].text(); });
  faults.attempt([&] { defaults.view_model = root["view_model"]["name"].text(); });
  faults.attempt([&] {
    for (const Field& property : root["view_model"]["properties"].members())
      defaults.properties[property.key()] = property.one_of(
          {"number", "boolean", "string", "color", "trigger", "list", "enum-type", "view-model", "image", "artboard"});
  });
  faults.attempt([&] { defaults.video = landmarks::read_video_settings(root); });
  faults.attempt([&] {
    const std::vector<std::string> optional{"babel_actions", "exaggerate", "takes", "video_fps", "video_size"};
    for (const Field& member : root.members())
      if (const auto meant = text::nearest(member.key(), optional); meant && !root.find(*meant))
        member.fail("is no setting" + text::suggestion(member.key(), optional));
  });
  faults.attempt([&] {
    for (const Field& take : root.find("takes") ? root["takes"].members() : std::vector<Field>{})
      faults.attempt([&] { defaults.takes.emplace(take.key(), read_take_setup(take, defaults.gestures, faults)); });
  });
  faults.attempt([&] {
    if (const auto actions = root.find("babel_actions"))
      for (const Field& gesture : actions->members())
        for (const Field& action : gesture.items()) defaults.babel_actions[gesture.key()].push_back(action.text());
  });
  return defaults;
}

Disambiguation read_disambiguation(const Field& root) {
  Disambiguation all;
  for (const Field& pair : root["pairs"].items()) {
    const std::vector<std::string> names = read_names(pair["gestures"]);
    if (names.size() != 2) pair["gestures"].fail("must name two gestures");
    all.pairs.push_back({{names[0], names[1]}, pair["min_distance"].non_negative()});
    if (const auto floors = pair.find("at_least"))
      for (const Field& gesture : floors->members())
        for (const Field& channel : gesture.members()) {
          double& least = all.at_least[gesture.key()][channel_key(channel)];
          least = std::max(least, channel.non_negative());
        }
  }
  return all;
}

ByChannel<Magnitude> read_schema(const Field& root) {
  return read_channels(root, [](const Field& channel) {
    return Magnitude{channel["magnitude"].non_negative(), channel.find("source") ? channel["source"].text() : ""};
  });
}

ByChannel<Curve> read_curves(const Field& root) {
  return read_channels(root, [](const Field& channel) {
    Curve curve{channel["source_fps"].positive(), channel["source_frames"].count(1, 100'000'000),
                read_pattern(channel["motion_shape"]), channel["peak"].non_negative(), channel["p95"].non_negative()};
    if (curve.shape == Pattern::oscillate || channel.find("cycle_period"))
      curve.period = channel["cycle_period"].positive();
    curve.keys = read_keys(channel["keys"]);
    return curve;
  });
}

ByChannel<Spec> read_specs(const Field& root) {
  ByChannel<Spec> specs;
  for (const Field& gesture : root["gestures"].members()) {
    auto& tracks = specs[gesture.key()];
    for (const Field& track : gesture.items()) {
      const bool is_keyed = is_channel(track.key());
      // Beside tracks that go by their channel or position, an object may have keys of its own.
      if (!is_keyed && !text::is_digit(track.key()[0])) continue;
      const std::string channel =
          is_keyed ? track.key()
                   : track["role"].text() + "." + track["prop"].one_of({"rotation", "x", "y", "open", "reach"});
      if (std::abs(track["direction"].number()) != 1) track["direction"].fail("must be 1 or -1");
      Spec spec{read_pattern(track["pattern"]), track["mag"].non_negative(), track["direction"].number() > 0 ? 1 : -1,
                track["dur"].positive()};
      if (const auto keys = track.find("keys")) spec.keys = read_keys(*keys);
      if (!keys_ascend(spec.keys)) track["keys"].fail("must be in the order of their frames");
      if (!tracks.emplace(channel, spec).second) track.fail("is a second track for " + channel);
    }
  }
  return specs;
}

Scaler read_scaler(const Field& scaler) {
  return {scaler["arm_translation_scale"].number(), scaler["arm_translation_cap"].number(),
          scaler["lateral_sway_cap"].number()};
}

Metadata read_metadata(const Field& root, const std::map<std::string, std::string>& given) {
  Metadata metadata{.character = root.find("character") ? root["character"].text() : ""};
  for (const std::string_view name : input_names) {
    if (given.contains(std::string(name))) continue;
    const Field path = root["inputs"][name];
    const bool may_be_null = name != "manifest" && name != "defaults";
    metadata.inputs[std::string(name)] = may_be_null && path.json().is_null() ? "" : path.text();
  }
  metadata.scaler = read_scaler(root["scaler"]);
  if (root.find("wired")) metadata.wired = root["wired"].text();
  if (root.find("retarget")) metadata.method.is_by_hands = root["retarget"].one_of({"angles", "hands"}) == "hands";
  if (const auto kept = root.find("kept"))
    for (const Field& gesture : kept->members()) metadata.method.kept[gesture.key()] = landmarks::read_frames(gesture);
  if (const auto swings = root.find("swings"))
    for (const Field& gesture : swings->members())
      for (const Field& arm : gesture.members()) metadata.method.swings[gesture.key()][arm.key()] = arm.non_negative();
  return metadata;
}

Json to_json(const ByChannel<Magnitude>& schema) {
  return channels_to_json(schema, [](const Magnitude& magnitude) {
    Json json{{"magnitude", magnitude.value}};
    if (!magnitude.source.empty()) json["source"] = magnitude.source;
    return json;
  });
}

Json to_json(const ByChannel<Curve>& curves) {
  return channels_to_json(curves, [](const Curve& curve) {
    Json json{{"source_fps", curve.source_fps},
              {"source_frames", curve.source_frames},
              {"motion_shape", name_of(curve.shape)},
              {"peak", to_thousandths(curve.peak)},
              {"p95", to_thousandths(curve.p95)}};
    if (curve.period) json["cycle_period"] = *curve.period;
    json["keys"] = keys_to_json(curve.keys);
    return json;
  });
}

Json to_json(const ByChannel<Spec>& specs) {
  Json gestures = Json::object();
  for (const auto& [gesture, tracks] : specs) {
    Json& list = gestures[gesture] = Json::array();
    for (const auto& [channel, spec] : tracks) {
      list.push_back({{"role", role_of(channel)},
                      {"prop", prop_of(channel)},
                      {"pattern", name_of(spec.pattern)},
                      {"mag", spec.mag},
                      {"direction", spec.direction},
                      {"dur", spec.dur}});
      if (!spec.keys.empty()) list.back()["keys"] = keys_to_json(spec.keys);
    }
  }
  return {{"version", 1}, {"gestures", std::move(gestures)}};
}

Json to_json(const Metadata& metadata) {
  Json json{{"version", 1}, {"character", metadata.character}};
  for (const auto& [name, path] : metadata.inputs) json["inputs"][name] = path.empty() ? Json() : Json(path);
  if (const auto& scaler = metadata.scaler)
    json["scaler"] = {{"arm_translation_scale", io::rounded(scaler->scale, 6)},
                      {"arm_translation_cap", scaler->arm_cap},
                      {"lateral_sway_cap", scaler->sway_cap}};
  if (!metadata.wired.empty()) json["wired"] = metadata.wired;
  if (metadata.method.is_by_hands) json["retarget"] = "hands";
  for (const auto& [gesture, frames] : metadata.method.kept) json["kept"][gesture] = {frames.first, frames.last};
  if (!metadata.method.swings.empty()) json["swings"] = metadata.method.swings;
  return json;
}

}  // namespace animaudit::gesture
