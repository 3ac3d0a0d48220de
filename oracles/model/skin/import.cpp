#include "oracles/model/skin/import.hpp"

#include <algorithm>

namespace animaudit::skin {
namespace {

bool is_masked(const Channel& channel, const Import::Cut& cut, const Character& character) {
  return channel.path != Channel::Path::weights && cut.masked.contains(character.nodes[channel.node].name);
}

}  // namespace

std::optional<Import> import_of(const io::Source& source, const std::string& path, const Character& character,
                                Takes takes, const LoadOptions& options) {
  const auto* importers = options.formats.find<Importers>();
  if (importers == nullptr) return std::nullopt;
  for (const Animation& animation : character.animations) takes.names.push_back(animation.name);
  std::optional<Import> import = importers->find(source, path, takes);
  // A take whose keys cannot be played is reported as it is.
  if (import && std::ranges::any_of(character.animations,
                                    [](const Animation& each) { return !each.is_playable || !each.is_decoded; }))
    import->cuts.clear();
  return import;
}

bool is_whole(const Import::Cut& cut, const Character& character) {
  const Animation& take = character.animations[cut.take];
  const double slack = take.key_interval() / 2;
  return cut.from < slack && cut.to > take.duration - slack &&
         std::ranges::none_of(take.channels, [&](const Channel& each) { return is_masked(each, cut, character); });
}

Animation cut_from(const Character& character, const Import::Cut& cut) {
  const Animation& take = character.animations[cut.take];
  const double from = std::clamp(cut.from, 0.0, take.duration);
  const double interval = take.key_interval();
  Animation clip{.name = cut.name, .duration = std::clamp(cut.to, from, take.duration) - from, .loops = cut.loops};
  const auto last = static_cast<std::size_t>(std::ceil(clip.duration / interval - 0.01));
  for (const Channel& whole : take.channels) {
    if (is_masked(whole, cut, character)) continue;
    const bool is_stepped = whole.interpolation == Channel::Interpolation::step;
    Channel& part = clip.channels.emplace_back(
        Channel{.node = whole.node,
                .path = whole.path,
                .interpolation = is_stepped ? whole.interpolation : Channel::Interpolation::linear,
                .place = whole.place});
    for (std::size_t frame = 0; frame <= (whole.times.size() > 1 ? last : 0); ++frame) {
      const double time = std::min(static_cast<double>(frame) * interval, clip.duration);
      part.times.push_back(static_cast<float>(time));
      for (const double value : whole.at(from + time)) part.values.push_back(static_cast<float>(value));
    }
  }
  return clip;
}

}  // namespace animaudit::skin
