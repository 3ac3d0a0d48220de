#pragma once

// The colour textures of a character, made small enough for a page.

#include "oracles/model/skin/character.hpp"
#include "reports/playback/playback.hpp"

namespace animaudit::reports {

class Textures {
 public:
  /// In the order of the mesh's triangles.
  void add(const skin::Surface& surface);
  /// Null if no triangle has a texture.
  Json to_json(std::size_t most_pixels) const;
  bool lacks_image() const { return lacks_image_; }

 private:
  /// Consecutive triangles with one picture, or with none.
  struct Run {
    std::size_t first_corner = 0;
    const io::DecodedImage* picture = nullptr;
  };

  std::vector<Run> runs_;
  std::vector<float> coordinates_;  ///< U and V of each corner
  bool lacks_image_ = false;
};

}  // namespace animaudit::reports
