#include "oracles/model/skin/morph_tracks.hpp"

#include <algorithm>

namespace animaudit::skin {

std::vector<MorphTrack> MorphedClip::tracks() const {
  std::vector<MorphTrack> all;
  for (const Channel& channel : animation->channels)
    for (std::size_t target = 0; channel.path == Channel::Path::weights && target < channel.width(); ++target)
      all.push_back({&channel, target, character->morph_label(channel.node, target)});
  return all;
}

std::size_t MorphedClip::frame_at(double time) const {
  return static_cast<std::size_t>(std::round(time / animation->key_interval()));
}

bool has_weight_keys(const Animation& animation) {
  return std::any_of(animation.channels.begin(), animation.channels.end(),
                     [](const Channel& channel) { return channel.path == Channel::Path::weights; });
}

}  // namespace animaudit::skin
