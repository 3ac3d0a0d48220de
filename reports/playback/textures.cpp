#include "reports/playback/textures.hpp"

#include <algorithm>
#include <cstring>

#include "oracles/io/coding.hpp"
#include "oracles/io/json.hpp"
#include "oracles/model/picture/pictures.hpp"

namespace animaudit::reports {
namespace {

std::string shrunk_png(const io::DecodedImage& picture, std::size_t most_pixels) {
  picture::Image image(picture.width, picture.height);
  std::memcpy(static_cast<void*>(image.cells.data()), picture.rgba.data(), picture.rgba.size());
  while (image.cells.size() > most_pixels && std::min(image.width, image.height) > 1) image = halved(image);
  return to_png(image);
}

}  // namespace

void Textures::add(const skin::Surface& surface) {
  const skin::Look& look = surface.look;
  for (std::size_t corner = 0; corner < surface.triangles.size(); ++corner) {
    const std::size_t element = look.is_by_corner ? corner : surface.triangles[corner];
    const io::DecodedImage* picture = look.shader_at(element).picture.get();
    lacks_image_ |= picture != nullptr && picture->rgba.empty();
    if (picture != nullptr && (picture->rgba.empty() || look.picture_coordinates.values.empty())) picture = nullptr;
    if (corner % 3 == 0 && (runs_.empty() || runs_.back().picture != picture))
      runs_.push_back({coordinates_.size() / 2, picture});
    for (std::size_t axis = 0; axis < 2; ++axis)
      coordinates_.push_back(picture != nullptr ? look.picture_coordinates.at(element)[axis] : 0);
  }
}

Json Textures::to_json(std::size_t most_pixels) const {
  std::vector<const io::DecodedImage*> pictures;
  Json runs = Json::array();
  for (const auto& [first_corner, picture] : runs_) {
    if (picture != nullptr && std::ranges::count(pictures, picture) == 0) pictures.push_back(picture);
    const auto position = std::ranges::find(pictures, picture) - pictures.begin();
    runs.push_back({first_corner, picture != nullptr ? position : -1});
  }
  if (pictures.empty()) return {};
  Json images = Json::array();
  for (const io::DecodedImage* picture : pictures)
    images.push_back(io::base64(shrunk_png(*picture, most_pixels / pictures.size())));
  return {{"images", std::move(images)}, {"runs", std::move(runs)}, {"coordinates", packed_floats(coordinates_)}};
}

}  // namespace animaudit::reports
