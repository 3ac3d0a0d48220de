#pragma once

// Frames as files for people to look at.

#include <optional>
#include <string>

#include "oracles/model/picture/image.hpp"

namespace animaudit::picture {

struct Panel {
  std::string label;
  Image image;
  Mask marked;                  ///< gets a box around it; may be empty
  std::optional<Box> artboard;  ///< is outlined
};

/// The panels side by side on a chequered ground, each under its label, in rows if they are many. Small ones are
/// enlarged.
Image strip_of(const std::vector<Panel>& panels);
/// `image` faded, with the pixels of `changed` in a strong colour.
Image highlighted(Image image, const Mask& changed);

std::string to_png(const Image& image);
/// It loops. What is under half opaque becomes transparent.
std::string to_gif(const std::vector<Image>& frames, double fps);

}  // namespace animaudit::picture
