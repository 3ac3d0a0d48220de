// Reads the animations of a glTF.

#include <algorithm>

#include "oracles/formats/gltf/reading.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gltf {
namespace {

using skin::Channel;

void check_times(Reading& reading, const std::vector<float>& times, const std::string& name,
                 skin::Animation& animation) {
  std::vector<std::size_t> wrong;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (times[i] < 0 || !std::isfinite(times[i]) || (i > 0 && times[i] <= times[i - 1])) wrong.push_back(i);
    if (wrong.empty()) animation.duration = std::max<double>(animation.duration, times[i]);
  }
  if (wrong.empty()) return;
  animation.is_playable = false;
  const std::size_t i = wrong.front();
  reading.add(faults::key_times, name,
              fmt::format("in the animation {}, key {} is at {} s{}", name, i, times[i],
                          i > 0 ? fmt::format(", after one at {} s", times[i - 1]) : ""),
              wrong.size());
}

/// What a channel drives: a part of a node, or else a property.
struct Target {
  std::size_t node = 0;
  Channel::Path path = Channel::Path::weights;
  std::string property;
};

std::optional<Channel::Path> path_named(std::string_view name) {
  const auto* const found = std::find(Channel::path_names.begin(), Channel::path_names.end(), name);
  if (found == Channel::path_names.end()) return std::nullopt;
  return static_cast<Channel::Path>(found - Channel::path_names.begin());
}

/// A property goes by its owner's name where it has one, since a packer numbers things anew.
Target target_of_pointer(Reading& reading, const io::Field& field) {
  const std::string pointer = field.text();
  const std::vector<std::string_view> steps = text::split(pointer, '/');
  const auto position = steps.size() > 3 ? io::parse_count(steps[2]) : std::nullopt;
  if (!position) return {.property = pointer};
  const std::vector<io::Field>& owners = reading.data.list(std::string(steps[1]));
  if (*position >= owners.size())
    field.fail(fmt::format("is {}, and there are {} {}", pointer, owners.size(), steps[1]));
  if (const auto path = path_named(steps[3]); path && steps[1] == "nodes" && steps.size() == 4)
    return {*position, *path};
  const std::string owner = name_in(owners[*position]);
  if (owner.empty()) return {.property = pointer};
  const std::size_t rest = steps[1].size() + steps[2].size() + 2;
  return {.property = fmt::format("/{}/{}{}", steps[1], owner, pointer.substr(rest))};
}

/// Nothing for a channel that players skip.
std::optional<Target> target_of(Reading& reading, const io::Field& target) {
  const std::string path = target["path"].text();
  if (const auto extension = extension_of(target, {"KHR_animation_pointer"}); extension && path == "pointer")
    return target_of_pointer(reading, (*extension)["pointer"]);
  if (!target.has("node") || !path_named(path)) return std::nullopt;
  return Target{reading.data.index(target["node"], "nodes"), *path_named(path)};
}

void check_unit_rotations(Reading& reading, const Channel& channel, const std::string& name) {
  const std::size_t per_key = channel.values.size() / channel.times.size() / 4;
  for (std::size_t key = 0; key < channel.times.size(); ++key) {
    const float* q = &channel.values[4 * (key * per_key + per_key / 2)];
    const double size = length(skin::Quat{q[3], q[0], q[1], q[2]});
    if (!(std::abs(size - 1) > unit_slack)) continue;
    const std::string joint = reading.character.label(channel.node);
    return reading.add(faults::unit_rotation, fmt::format("{}/{}", name, joint),
                       fmt::format("in the animation {}, the rotation of {} has length {} at key {}", name, joint,
                                   text::figure(size), key));
  }
}

void read_channel(Reading& reading, const Target& target, const io::Field& sampler, const std::vector<float>& times,
                  const std::string& name, skin::Animation& animation) {
  static const std::vector<std::string> kinds{"STEP", "LINEAR", "CUBICSPLINE"};
  const auto kind = std::find(kinds.begin(), kinds.end(),
                              sampler.has("interpolation") ? sampler["interpolation"].one_of(kinds) : "LINEAR");
  Channel channel{target.node, target.path, static_cast<Channel::Interpolation>(kind - kinds.begin()), times};
  channel.place = sampler.place();
  const std::size_t width = channel.path == Channel::Path::rotation  ? 4
                            : channel.path == Channel::Path::weights ? 1
                                                                     : 3;
  const std::size_t per_key = channel.interpolation == Channel::Interpolation::cubic ? 3 : 1;
  reading.data.spend(static_cast<double>(times.size()));
  channel.values = reading.data.read(sampler["output"], target.property.empty() ? width : 0).values;
  const std::size_t due = times.size() * per_key * width;
  if (width == 1 ? channel.values.size() % due != 0 : channel.values.size() != due)
    throw DataError(fmt::format("in the animation {}, {} has {} values for {} keys", name,
                                target.property.empty() ? fmt::format("the {} of {}", channel.path_name(),
                                                                      reading.character.label(channel.node))
                                                        : target.property,
                                channel.values.size() / width, times.size()));
  if (width == 4) check_unit_rotations(reading, channel, name);
  if (target.property.empty()) return animation.channels.push_back(std::move(channel));
  std::string key = target.property;
  while (animation.properties.contains(key)) key += '+';  // two owners may have one name
  animation.properties.emplace(key, std::move(channel));
}

void check_stride(Reading& reading, const io::Field& index) {
  const io::Field& accessor = reading.data.list("accessors")[reading.data.index(index, "accessors")];
  if (accessor.has("bufferView") &&
      reading.data.list("bufferViews")[reading.data.index(accessor["bufferView"], "bufferViews")].has("byteStride"))
    reading.add(faults::stride, "byteStride",
                "the keys of a clip lie in a buffer view with a byteStride, which only vertex data may have");
}

void read_animation(Reading& reading, const io::Field& entry) {
  skin::Animation& animation = reading.character.animations.emplace_back(skin::Animation{name_in(entry)});
  const std::string name = animation.name.empty() ? "#" + entry.key() : animation.name;
  const std::vector<io::Field> samplers = entry["samplers"].items();
  std::map<double, std::vector<float>> times;
  for (const io::Field& sampler : samplers) {
    if (times.contains(sampler["input"].number())) continue;
    reading.attempt("the animation " + name, [&] {
      check_times(reading, times[sampler["input"].number()] = reading.data.read(sampler["input"], 1).values, name,
                  animation);
    });
  }
  for (const io::Field& channel : entry["channels"].items()) {
    reading.attempt("the animation " + name, [&] {
      if (samplers.empty()) entry["samplers"].fail("is empty");
      const io::Field& sampler = samplers[channel["sampler"].count(0, samplers.size() - 1)];
      for (const char* data : {"input", "output"}) check_stride(reading, sampler[data]);
      const auto& keys = times[sampler["input"].number()];
      if (const auto target = target_of(reading, channel["target"]); target && !keys.empty())
        return read_channel(reading, *target, sampler, keys, name, animation);
      // Only an extension that we do not know could play it.
      reading.residue.add_bytes(
          fmt::format("clip {}: a channel on {}", text::quoted(animation.name), comparable(channel["target"].json())),
          canonical_text(
              {keys, reading.data.read(sampler["output"]).values, io::field(sampler.json(), "interpolation")}));
    });
  }
}

}  // namespace

void read_animations(Reading& reading) {
  for (const io::Field& animation : reading.data.list("animations")) {
    reading.undecoded = 0;
    reading.attempt("animations", [&] { read_animation(reading, animation); });
    if (reading.undecoded > 0) reading.character.animations.back().is_decoded = false;
  }
}

}  // namespace animaudit::gltf
