#include "oracles/formats/rive/bindings.hpp"

#include <fmt/core.h>

#include "oracles/formats/rive/links.hpp"

namespace animaudit::rive {
namespace {

std::string type_taken_by(Key key) {
  switch (key) {
    case Key::Image_assetId: return "image";
    case Key::TextValueRun_text: return "string";
    case Key::NestedArtboard_artboardId: return "artboard";
    case Key::SolidColor_colorValue:
    case Key::GradientStop_colorValue: return "color";
    default: return "number";
  }
}

}  // namespace

Bindings bindings_of(const Document& document) {
  Bindings bindings;
  for (const Object& object : document.file.objects)
    if (const auto path = path_of(document.scene, object); path && path->resolves)
      bindings.read.insert(path->text.substr(path->text.rfind('/') + 1));
  for (const Artboard& artboard : document.scene.artboards) {
    for (const Bind& bind : artboard.binds) {
      const auto path = path_of(document.scene, *bind.object);
      const Key key{bind.object->whole(Key::DataBind_propertyKey)};
      if (path && !path->resolves && bind.target != nullptr)
        bindings.dead.push_back(
            {type_taken_by(key), fmt::format("{}.{}", name_of(bind.target->type), name_of(key)), bind.object->offset});
    }
  }
  return bindings;
}

}  // namespace animaudit::rive
