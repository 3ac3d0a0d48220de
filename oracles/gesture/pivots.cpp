#include "oracles/gesture/pivots.hpp"

#include <fmt/core.h>

#include <cmath>

#include "oracles/formats/rive/outline.hpp"
#include "oracles/gesture/puppet.hpp"
#include "oracles/gesture/role_finder.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gesture {
namespace {

using rive::is_at;

bool can_be_wrapped(const rive::Object& object) {
  return position_keys(object) && !object.is(rive::Type::LayoutComponent);
}

/// Why a role's node cannot be given its pivot, if it cannot.
std::optional<std::string> pivot_problem(const Rig& rig, const Manifest& manifest, const std::string& role) {
  const std::uint32_t node = rig.node_of(role).value();
  const rive::Object& object = *rig.artboard.components[node];
  const Point origin = rig.origin_of(node);
  if (is_at(origin, rig.pivot_of(manifest, role)) || can_be_wrapped(object)) return std::nullopt;
  return fmt::format(
      "the node {} of the role {} is a {} and can turn only about its own origin; make its pivot [{:.1f}, {:.1f}]",
      text::quoted(object.name()), role, name_of(object.type), origin[0], origin[1]);
}

/// A node goes under two new ones: the first lies at the pivot, and the second leads back to where
/// it was. Its own values, keys and constraints then stay as the artist left them.
class PivotSetter {
 public:
  PivotSetter(const rive::Document& art, const Manifest& manifest)
      : file(art.file), art_(art), manifest_(manifest), rig_(artboard_of(art, manifest), manifest.groups) {}

  void set(const std::string& role, bool reaches) {
    const std::uint32_t node = rig_.node_of(role).value();
    const Point pivot = rig_.pivot_of(manifest_, role);
    if (const auto [earlier, is_new] = pivots_.emplace(node, pivot); !is_new) {
      if (earlier->second != pivot) refuse(role, "is shared with a role that has another pivot");
      return;
    }
    const bool slides = reaches && manifest_.floating.contains(role) && can_be_wrapped(*rig_.artboard.components[node]);
    if (is_at(rig_.origin_of(node), pivot) && !slides && (!reaches || rig_.property_of(reach_of(role)))) return;
    if (const auto problem = pivot_problem(rig_, manifest_, role)) throw WiringError(*problem);
    const std::string& name = manifest_.groups.at(role);
    wrap(role, name, pivot, 0);
    if (reaches) add_reach(role, slides);
    set_aside(role);
  }

  /// A part that is scaled about an origin beside its drawing would slide away.
  void centre(const std::string& role) {
    constexpr double margin = 0.5;
    const auto node = rig_.node_of(role);
    if (!node || pivots_.contains(*node) || !can_be_wrapped(*rig_.artboard.components[*node])) return;
    const std::vector<Point> outline = outline_under(rig_.artboard, *node);
    const rive::Bounds bounds(outline);
    if (outline.empty() ||
        rive::Bounds({bounds.at(-margin, -margin), bounds.at(1 + margin, 1 + margin)}).has(rig_.origin_of(*node)))
      return;
    pivots_[*node] = bounds.at(0.5, 0.5);
    wrap(role, manifest_.groups.at(role), pivots_[*node], 0);
    set_aside(role);
  }

  /// The new node stands upright at the top of the mouth, so that its height opens the mouth downwards.
  void add_opening() {
    const std::uint32_t node = rig_.node_of("mouth").value();
    Point top = rig_.origin_of(node);
    if (const std::vector<Point> outline = outline_under(rig_.artboard, node); !outline.empty())
      top = *std::min_element(outline.begin(), outline.end(), [](Point a, Point b) { return a[1] < b[1]; });
    const rive::Matrix parent = rive::Pose(rig_.artboard).world(rig_.artboard.parent_of(node));
    const double handedness = parent.m[0] * parent.m[3] < parent.m[1] * parent.m[2] ? -1 : 1;
    wrap("mouth", opening_node(manifest_.groups.at("mouth")), top, -handedness * std::atan2(parent.m[1], parent.m[0]));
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

  void set_aside(const std::string& role) {
    const std::string& name = manifest_.groups.at(role);
    copy_of(rig_.artboard.components[rig_.node_of(role).value()])
        .set({rive::Key::Component_name, set_aside_name(name)});
    for (const rive::Object* namesake : rig_.artboard.components)
      if (is_a(namesake, rive::Type::TransformComponent) && namesake != rig_.artboard.object &&
          namesake->name() == name)
        copy_of(namesake).set({rive::Key::Component_name, set_aside_name(name)});
  }

  /// Two more nodes go between the two that were added last: one turns along the arm, and the other turns back.
  /// If the hand slides, a third between those leads out to it.
  void add_reach(const std::string& role, bool slides) {
    using rive::Key;
    const rive::Artboard& artboard = rig_.artboard;
    const std::uint32_t node = rig_.node_of(role).value();
    const Rig posed(artboard, Manifest{.groups = manifest_.groups, .look = manifest_.look});
    const Figure::Arm arm =
        Puppet(posed, manifest_).at_rest().arms[role == "arm_left" ? landmarks::left : landmarks::right].value();
    const rive::Matrix into_parent = posed.rest().into(artboard.parent_of(node));
    const Point from = into_parent.apply(arm.shoulder.x, arm.shoulder.y);
    const Point to = into_parent.apply(arm.hand.x, arm.hand.y);
    const double turn = std::atan2(to[1] - from[1], to[0] - from[0]);
    const std::size_t along = artboard.slots.size() + added_.size();
    const std::size_t back = along + (slides ? 2 : 1);
    const std::string& name = manifest_.groups.at(role);
    added_.back().set({Key::Component_parentId, back});
    added_.push_back({rive::Type::Node,
                      {{Key::Component_name, reach_node(name)},
                       {Key::Component_parentId, along - 2},
                       {Key::TransformComponent_rotation, turn}}});
    const double reach = std::hypot(to[0] - from[0], to[1] - from[1]);
    if (slides)
      added_.push_back(
          {rive::Type::Node,
           {{Key::Component_name, slide_node(name)}, {Key::Component_parentId, along}, {Key::Node_x, reach}}});
    added_.push_back(
        {rive::Type::Node, {{Key::Component_parentId, back - 1}, {Key::TransformComponent_rotation, -turn}}});
    if (slides) added_.back().set({Key::Node_x, -reach});
  }

  /// `place` is in the artboard, and `turn` in radians.
  void wrap(const std::string& role, const std::string& name, Point place, double turn) {
    using rive::Key;
    const rive::Artboard& artboard = rig_.artboard;
    const std::uint32_t node = rig_.node_of(role).value();
    const std::uint32_t parent = artboard.parent_of(node);
    const auto into_parent = rive::Pose(artboard).world(parent).inverse();
    if (!into_parent) refuse(role, "is under a node whose scale is 0");
    const auto [x, y] = into_parent->apply(place[0], place[1]);
    const std::size_t outer = artboard.slots.size() + added_.size();
    added_.push_back(
        {rive::Type::Node,
         {{Key::Component_name, name}, {Key::Component_parentId, parent}, {Key::Node_x, x}, {Key::Node_y, y}}});
    if (turn != 0) added_.back().set({Key::TransformComponent_rotation, turn});
    added_.push_back({rive::Type::Node,
                      {{Key::Component_parentId, outer},
                       {Key::Node_x, -x * std::cos(turn) - y * std::sin(turn)},
                       {Key::Node_y, x * std::sin(turn) - y * std::cos(turn)}}});
    if (turn != 0) added_.back().set({Key::TransformComponent_rotation, -turn});
    copy_of(artboard.components[node]).set({Key::Component_parentId, outer + 1});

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

std::vector<std::string> wiring_problems(const Rig& rig, const Manifest& manifest) {
  std::vector<std::string> problems;
  for (const auto& [role, name] : manifest.groups) {
    if (rig.node_of(role)) {
      if (const auto problem = manifest.pivots.contains(role) ? pivot_problem(rig, manifest, role) : std::nullopt)
        problems.push_back(*problem);
      continue;
    }
    const GroupMap guessed = guess_roles(rig.artboard);
    std::string help = text::suggestion(name, rig.node_names());
    if (help.empty())
      help = guessed.contains(role) ? fmt::format("; did you mean {}?", text::quoted(guessed.at(role)))
                                    : "; `animaudit inspect` lists its nodes";
    problems.push_back(
        fmt::format("the role {} is mapped to {}, which the artboard lacks{}", role, text::quoted(name), help));
  }
  return problems;
}

rive::File with_mouth_opening(const rive::Document& art, const Manifest& manifest) {
  PivotSetter setter(art, manifest);
  setter.add_opening();
  setter.finish();
  return std::move(setter.file);
}

rive::File with_pivots(const rive::Document& art, const Manifest& manifest, const std::set<std::string>& roles,
                       const std::set<std::string>& reaching) {
  PivotSetter setter(art, manifest);
  for (const std::string& role : roles) setter.set(role, reaching.contains(role));
  for (const char* role : {"eyes", "mouth"}) setter.centre(role);
  setter.finish();
  return std::move(setter.file);
}

}  // namespace animaudit::gesture
