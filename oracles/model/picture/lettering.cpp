#include "oracles/model/picture/lettering.hpp"

#include <stb_easy_font.h>

#include <algorithm>
#include <array>

namespace animaudit::picture {

Mask lettering(std::string text, std::size_t width, std::size_t height) {
  constexpr float letter_height = 9;
  constexpr std::size_t most_strokes_in_a_letter = 16;
  struct Corner {
    float x, y, z, colour;
  };
  std::replace_if(text.begin(), text.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  std::vector<std::array<Corner, 4>> strokes(most_strokes_in_a_letter * (text.size() + 1));
  strokes.resize(static_cast<std::size_t>(stb_easy_font_print(1, static_cast<float>(height) - letter_height - 3,
                                                              text.data(), nullptr, strokes.data(),
                                                              static_cast<int>(strokes.size() * sizeof(strokes[0])))));
  Mask mask(width, height);
  for (const auto& stroke : strokes)
    for (auto y = static_cast<std::size_t>(stroke[0].y); y < std::min(height, static_cast<std::size_t>(stroke[2].y));
         ++y)
      for (auto x = static_cast<std::size_t>(stroke[0].x); x < std::min(width, static_cast<std::size_t>(stroke[2].x));
           ++x)
        mask.at(x, y) = 1;
  return mask;
}

}  // namespace animaudit::picture
