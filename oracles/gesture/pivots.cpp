#include <fmt/core.h>

#include <cmath>

#include "oracles/gesture/wiring.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gesture {
namespace {

/// A node goes under two new ones: the first lies at the pivot and takes its name, and the second leads back to where
/// it was. Its own values, keys and constraints then stay as the artist left them.
class PivotSetter {
 public:
  PivotSetter(const rive::Document& art, const Manifest& manifest)
      : file(art.file), art_(art), manifest_(manifest), rig_(artboard_of(art, manifest), manifest.groups) {}

  void set(const std::string& role) {
    const std::uint32_t node = rig_.node_of(role).value();
    const Point pivot = rig_.pivot_of(manifest_, role);
    if (const auto [earlier, is_new] = pivots_.emplace(node, pivot); !is_new) {
      if (earlier->second != pivot) refuse(role, "is shared with a role that has another pivot");
      return;
    }
    const Point origin = rig_.origin_of(node);
    if (std::hypot(origin[0] - pivot[0], origin[1] - pivot[1]) <= 0.5) return;
    const rive::Object& object = *rig_.artboard.components[node];
    if (!position_keys(object) || object.is(rive::Type::LayoutComponent))
      refuse(role, fmt::format("is a {} and can turn only about its own origin; make its pivot [{:.1f}, {:.1f}]",
                               name_of(object.type), origin[0], origin[1]));
    const std::uint32_t parent = rig_.artboard.parent_of(node);
    const auto into_parent = rive::Pose(rig_.artboard).world(parent).inverse();
    if (!into_parent) refuse(role, "is under a node whose scale is 0");
    wrap(node, parent, into_parent->apply(pivot[0], pivot[1]));
  }

  void finish() {
    file.objects.insert(file.objects.begin() + static_cast<std::ptrdiff_t>(end_of(art_, rig_.artboard)), added_.begin(),
                        added_.end());
  }

  rive::File file;

 private:
  [[noreturn]] void refuse(const std::string& role, const std::string& why) const {
    throw WiringError(fmt::format("the node {} of the role {} {}", text::quoted(manifest_.groups.at(role)), role, why));
  }

  rive::Object& copy_of(const rive::Object* object) {
    return file.objects[static_cast<std::size_t>(object - art_.file.objects.data())];
  }

  void wrap(std::uint32_t node, std::uint32_t parent, Point at) {
    using rive::Key;
    const rive::Artboard& artboard = rig_.artboard;
    const std::string name(artboard.components[node]->name());
    const std::size_t outer = artboard.slots.size() + added_.size();
    added_.push_back(
        {rive::Type::Node,
         {{Key::Component_name, name}, {Key::Component_parentId, parent}, {Key::Node_x, at[0]}, {Key::Node_y, at[1]}}});
    added_.push_back(
        {rive::Type::Node, {{Key::Component_parentId, outer}, {Key::Node_x, -at[0]}, {Key::Node_y, -at[1]}}});
    copy_of(artboard.components[node]).set({Key::Component_parentId, outer + 1});
    for (const rive::Object* namesake : artboard.components)
      if (is_a(namesake, rive::Type::TransformComponent) && namesake != artboard.object && namesake->name() == name)
        copy_of(namesake).set({Key::Component_name, name + " (art)"});

    // A solo shows one of its own children, which is now the outer node.
    if (!artboard.components[parent]->is(rive::Type::Solo)) return;
    const auto redirect = [&](const rive::Object* object, Key key) {
      if (has_property(object->type, key) && object->whole(key) == node) copy_of(object).set({key, outer});
    };
    redirect(artboard.components[parent], Key::Solo_activeComponentId);
    for (const rive::Animation& animation : artboard.animations)
      for (const rive::Track& track : animation.tracks)
        if (track.key == Key::Solo_activeComponentId)
          for (const rive::Keyframe& keyframe : track.keyframes) redirect(keyframe.object, Key::KeyFrameId_value);
  }

  const rive::Document& art_;
  const Manifest& manifest_;
  Rig rig_;
  std::map<std::uint32_t, Point> pivots_;
  std::vector<rive::Object> added_;
};

}  // namespace

const rive::Artboard& artboard_of(const rive::Document& document, const Manifest& manifest) {
  if (const rive::Artboard* found = find_named(document.scene.artboards, manifest.artboard)) return *found;
  throw WiringError(fmt::format("there is no artboard {}{}", text::quoted(manifest.artboard),
                                text::suggestion(manifest.artboard, document.names.siblings({}))));
}

std::size_t end_of(const rive::Document& document, const rive::Artboard& artboard) {
  const bool is_last = &artboard == &document.scene.artboards.back();
  return is_last ? document.file.objects.size()
                 : static_cast<std::size_t>(std::next(&artboard)->object - document.file.objects.data());
}

rive::File with_pivots(const rive::Document& art, const Manifest& manifest, const std::vector<std::string>& roles) {
  PivotSetter setter(art, manifest);
  for (const std::string& role : roles) setter.set(role);
  setter.finish();
  return std::move(setter.file);
}

}  // namespace animaudit::gesture
