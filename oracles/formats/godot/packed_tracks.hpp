#pragma once

// The keys of the tracks that Godot 4 compresses on import, which lie in pages under a clip's `_compression`.

#include "oracles/model/engine/clip.hpp"
#include "oracles/model/engine/value.hpp"

namespace animaudit::godot {

struct TrackKey {
  double time = 0;
  double transition = 1;
  engine::Sample value{};
};
using TrackKeys = std::vector<TrackKey>;

class PackedTracks {
 public:
  explicit PackedTracks(const engine::Value& compression);

  /// Of the compressed track with that number, in a clip of that length. Empty if it is damaged, or in a later version
  /// of the format.
  TrackKeys keys_of(std::size_t track, engine::Curve::Kind kind, double seconds) const;

 private:
  struct Page {
    double start = 0;
    std::string bytes;
  };

  const engine::Value& bounds_;
  double fps_;
  std::vector<Page> pages_;
};

}  // namespace animaudit::godot
