#include "oracles/formats/rive/image_costs.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/io/image_size.hpp"

namespace animaudit::rive {
namespace {

/// By component, the largest that its scale is at rest or in any keyframe.
std::vector<double> largest_scales(const Artboard& artboard) {
  std::vector<double> scales(artboard.components.size(), 1);
  for (std::size_t id = 0; id < scales.size(); ++id)
    if (const Object* part = artboard.components[id]; is_a(part, Type::TransformComponent))
      scales[id] = std::max(std::abs(part->number(Key::TransformComponent_scaleX)),
                            std::abs(part->number(Key::TransformComponent_scaleY)));
  for (const Animation& animation : artboard.animations)
    for (const Track& track : animation.tracks)
      if ((track.key == Key::TransformComponent_scaleX || track.key == Key::TransformComponent_scaleY) &&
          track.target < scales.size())
        for (const Keyframe& key : track.keyframes)
          scales[track.target] =
              std::max(scales[track.target], std::abs(key.object->number(Key::KeyFrameDouble_value)));
  return scales;
}

/// Infinite under a layout, which sizes an image as it likes.
double scale_in(const Artboard& artboard, const std::vector<double>& scales, std::uint32_t id) {
  double scale = 1;
  for (std::size_t steps = 0;
       id != 0 && id < scales.size() && artboard.components[id] != nullptr && steps < scales.size(); ++steps) {
    if (artboard.components[id]->is(Type::LayoutComponent)) return HUGE_VAL;
    scale *= scales[id];
    id = artboard.parent_of(id);
  }
  return scale;
}

}  // namespace

std::vector<ImageCost> image_costs(const Scene& scene) {
  std::vector<double> drawn_at(scene.assets.size());
  for (const Artboard& artboard : scene.artboards) {
    std::vector<double> scales;
    for (std::uint32_t id = 0; id < artboard.components.size(); ++id) {
      const Object* image = artboard.components[id];
      if (!is_a(image, Type::Image) || image->whole(Key::Image_assetId) >= drawn_at.size()) continue;
      if (scales.empty()) scales = largest_scales(artboard);
      double& most = drawn_at[image->whole(Key::Image_assetId)];
      most = std::max(most, scale_in(artboard, scales, id));
    }
  }
  std::vector<ImageCost> costs;
  for (std::size_t at = 0; at < scene.assets.size(); ++at)
    if (const auto size =
            scene.assets[at].object->is(Type::ImageAsset) ? io::image_size(scene.assets[at].bytes) : std::nullopt)
      costs.push_back({std::string(scene.assets[at].name()), static_cast<double>(size->width),
                       static_cast<double>(size->height), std::isfinite(drawn_at[at]) ? drawn_at[at] : 0});
  return costs;
}

}  // namespace animaudit::rive
