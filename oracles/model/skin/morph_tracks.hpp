#pragma once

// The weight of each morph target through a clip.

#include "oracles/model/skin/character.hpp"

namespace animaudit::skin {

/// One target's share of a channel of weights.
struct MorphTrack {
  const Channel* channel = nullptr;
  std::size_t target = 0;
  std::string label;

  std::size_t key_count() const { return channel->times.size(); }
  double time(std::size_t key) const { return channel->times[key]; }
  double weight(std::size_t key) const { return channel->key(key)[target]; }
};

/// The view of a clip that has keys on morph weights.
struct MorphedClip {
  const Character* character = nullptr;
  const Animation* animation = nullptr;

  std::vector<MorphTrack> tracks() const;
  std::size_t frame_at(double time) const;
};

bool has_weight_keys(const Animation& animation);

}  // namespace animaudit::skin
