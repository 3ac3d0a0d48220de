#include "oracles/formats/rive/drawing.hpp"

#include <cmath>
#include <deque>

#include "oracles/formats/rive/alignment.hpp"
#include "oracles/formats/rive/look.hpp"
#include "oracles/formats/rive/outline.hpp"
#include "oracles/formats/rive/playback.hpp"

namespace animaudit::rive {
namespace {

struct Drawn {
  std::uint32_t id = 0;
  std::size_t order = 0;
  std::string content;  ///< what it and its parts hold, but for where they are
  std::vector<std::array<double, 2>> points;
  double opacity = 1;
  bool is_shown = true;
  bool is_painted = false;
};

bool is_placing(Key key) {
  for (const Key placing :
       {Key::Node_x, Key::Node_y, Key::TransformComponent_rotation, Key::TransformComponent_scaleX,
        Key::TransformComponent_scaleY, Key::WorldTransformComponent_opacity, Key::LinearGradient_startX,
        Key::LinearGradient_startY, Key::LinearGradient_endX, Key::LinearGradient_endY})
    if (key == placing) return true;
  return false;
}

void add_part(const Artboard& artboard, const Pose& pose, std::uint32_t id, Drawn& drawn) {
  const Object& part = *artboard.components[id];
  drawn.content += name_of(part.type);
  for (const Key key : stored_keys(part, part)) {
    const Property& property = *part.find(key);
    if (property_info(key)->is_id || is_placing(key) ||
        (!property.is_text() && property.number() == property_info(key)->fallback))
      continue;
    drawn.content.append(name_of(key))
        .append(property.is_text() ? std::string(property.bytes.view()) : std::to_string(property.bits));
  }
  if (part.is(Type::Path) || (part.is(Type::Drawable) && !part.is(Type::Shape)))
    for (const auto& [x, y] : {std::pair(0, 0), std::pair(100, 0), std::pair(0, 100)})
      drawn.points.push_back(pose.world(id).apply(x, y));
  if (!part.is(Type::LinearGradient)) return;
  drawn.points.push_back(
      pose.world(drawn.id).apply(part.number(Key::LinearGradient_startX), part.number(Key::LinearGradient_startY)));
  drawn.points.push_back(
      pose.world(drawn.id).apply(part.number(Key::LinearGradient_endX), part.number(Key::LinearGradient_endY)));
}

/// Whether it is a colour that can be seen, in a paint that is turned on.
bool is_visible_colour(const Artboard& artboard, const Pose& look, std::uint32_t id) {
  constexpr double least_with_alpha = 0x1000000;
  const bool is_solid = artboard.components[id]->is(Type::SolidColor);
  if (!is_solid && !artboard.components[id]->is(Type::GradientStop)) return false;
  const std::uint32_t paint = artboard.parent_of(is_solid ? id : artboard.parent_of(id));
  return look.value(id, is_solid ? Key::SolidColor_colorValue : Key::GradientStop_colorValue) >= least_with_alpha &&
         (!artboard.components[paint]->is(Type::ShapePaint) || look.value(paint, Key::ShapePaint_isVisible) != 0);
}

/// Artists also put a part away by moving it well off the artboard.
bool is_put_away(const Artboard& artboard, const Pose& look, const Drawn& drawn) {
  constexpr double margin = 0.5;
  const Bounds board = bounds_of(artboard);
  const Bounds near({board.at(-margin, -margin), board.at(1 + margin, 1 + margin)});
  return is_hidden(artboard, look, drawn.id) || !near.has(look.world(drawn.id).apply(0, 0)) ||
         (artboard.components[drawn.id]->is(Type::Shape) && !drawn.is_painted);
}

std::vector<Drawn> drawing_of(const Resting& resting) {
  const Artboard& artboard = resting.artboard;
  const Pose look(artboard, resting.look);
  const std::size_t count = artboard.components.size();
  std::vector<std::vector<std::uint32_t>> children(count);
  for (std::uint32_t id = 1; id < count; ++id)
    if (is_a(artboard.components[id], Type::Component)) children[artboard.parent_of(id)].push_back(id);
  std::vector<std::uint32_t> owner(count, no_id);
  std::vector<double> opacity(count, 1);
  for (std::deque<std::uint32_t> pending{0}; !pending.empty(); pending.pop_front()) {
    for (const std::uint32_t id : children[pending.front()]) {
      const Object& object = *artboard.components[id];
      owner[id] = object.is(Type::Drawable) ? id : owner[pending.front()];
      opacity[id] =
          opacity[pending.front()] *
          (object.is(Type::WorldTransformComponent) ? object.number(Key::WorldTransformComponent_opacity) : 1);
      pending.push_back(id);
    }
  }
  std::map<std::uint32_t, Drawn> by_id;
  const Pose pose(artboard);
  for (std::uint32_t id = 1; id < count; ++id) {
    if (owner[id] == no_id) continue;
    if (const Type type = artboard.components[id]->type;
        type == Type::Node || type == Type::DrawRules || type == Type::DrawTarget)
      continue;
    Drawn& drawn = by_id.try_emplace(owner[id], Drawn{.id = owner[id], .opacity = opacity[owner[id]]}).first->second;
    add_part(artboard, pose, id, drawn);
    drawn.is_painted |= is_visible_colour(artboard, look, id);
  }
  std::vector<Drawn> all;
  for (auto& [id, drawn] : by_id) {
    drawn.is_shown = !is_put_away(artboard, look, drawn);
    drawn.order = all.size();
    all.push_back(std::move(drawn));
  }
  return all;
}

double furthest_apart(const Drawn& a, const Drawn& b) {
  double furthest = 0;
  for (std::size_t i = 0; i < std::min(a.points.size(), b.points.size()); ++i)
    furthest = std::max(furthest, std::hypot(a.points[i][0] - b.points[i][0], a.points[i][1] - b.points[i][1]));
  return furthest;
}

}  // namespace

std::vector<LostDrawing> lost_drawing(const Resting& before, const Resting& after, double pixel_tolerance) {
  using Fate = LostDrawing::Fate;
  std::map<std::string, std::deque<Drawn>> offered;
  for (Drawn& drawn : drawing_of(after)) offered[drawn.content].push_back(std::move(drawn));
  std::vector<LostDrawing> lost;
  std::vector<Drawn> displaced;
  std::size_t last_order = 0;
  for (Drawn& drawn : drawing_of(before)) {
    std::deque<Drawn>& alike = offered[drawn.content];
    const auto same = std::find_if(alike.begin(), alike.end(),
                                   [&](const Drawn& other) { return furthest_apart(drawn, other) <= pixel_tolerance; });
    if (same == alike.end()) {
      displaced.push_back(std::move(drawn));
      continue;
    }
    if (std::abs(same->opacity - drawn.opacity) > 0.01) {
      lost.push_back({drawn.id, Fate::faded});
    } else if (same->is_shown != drawn.is_shown) {
      lost.push_back({drawn.id, same->is_shown ? Fate::shown : Fate::hidden});
    }
    if (same->order < last_order) lost.push_back({drawn.id, Fate::reordered});
    last_order = same->order;
    alike.erase(same);
  }
  for (const Drawn& drawn : displaced) {
    std::deque<Drawn>& alike = offered[drawn.content];
    lost.push_back(alike.empty() ? LostDrawing{drawn.id}
                                 : LostDrawing{drawn.id, Fate::moved, furthest_apart(drawn, alike.front())});
    if (!alike.empty()) alike.pop_front();
  }
  // What was changed would count twice, as gone and as added.
  if (!displaced.empty()) return lost;
  for (const auto& [content, left_over] : offered)
    for (const Drawn& drawn : left_over)
      if (drawn.is_shown) lost.push_back({drawn.id, Fate::added});
  return lost;
}

}  // namespace animaudit::rive
