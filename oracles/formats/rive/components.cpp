#include "oracles/formats/rive/components.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

struct Placement {
  Type child;
  Type parent;
  std::optional<Type> or_parent;
};

/// Under any other parent, the runtime refuses the file.
constexpr auto placements = std::to_array<Placement>({
    {Type::IKConstraint, Type::Bone},
    {Type::Constraint, Type::TransformComponent},
    {Type::TrimPath, Type::ShapePaint, Type::GroupEffect},
    {Type::DashPath, Type::ShapePaint, Type::GroupEffect},
    {Type::ScriptedPathEffect, Type::ShapePaint, Type::GroupEffect},
    {Type::TargetEffect, Type::ShapePaint, Type::GroupEffect},
    {Type::Dash, Type::DashPath},
    {Type::TextStyleAxis, Type::TextStyle},
    {Type::TextStyleFeature, Type::TextStyle},
    {Type::TextStyleBackground, Type::TextStylePaint},
    {Type::TextInputDrawable, Type::TextInput},
});

/// Null for a type that may lie under any parent.
const Placement* placement_of(Type type) {
  static constexpr auto by_type = [] {
    std::array<std::uint8_t, lineages.size()> places{};
    for (std::size_t key = 0; key < places.size(); ++key)
      while (places[key] < placements.size() && !is_a(static_cast<Type>(key), placements[places[key]].child))
        ++places[key];
    return places;
  }();
  const std::size_t place = by_type.at(static_cast<std::size_t>(type));
  return place < placements.size() ? &placements[place] : nullptr;
}

class Settler {
 public:
  Settler(Artboard& artboard, Problems& problems)
      : artboard_(artboard), components_(artboard.components), problems_(problems) {}

  void run() {
    components_.reserve(artboard_.slots.size());
    needs_.reserve(artboard_.slots.size());
    artboard_.parents.reserve(artboard_.slots.size());
    for (const Object* slot : artboard_.slots) {
      components_.push_back(slot->is_known() ? slot : nullptr);
      artboard_.parents.push_back(slot->whole(Key::Component_parentId));
    }
    for (std::uint32_t id = 1; id < components_.size(); ++id) link(id);
    drop_doomed();
    drop_cycles();
    mesh_vertices_.resize(components_.size());
    colourings_.resize(components_.size());
    for (std::uint32_t id = 1; id < components_.size(); ++id)
      if (is_a(components_[id], Type::MeshVertex)) ++mesh_vertices_[artboard_.parent_of(id)];
    for (std::uint32_t id = 0; id < components_.size(); ++id)
      if (is_a(components_[id], Type::Component) && !components_[id]->is(Type::Vertex))
        find_refusal(id, *components_[id]);
    for (std::uint32_t id = 1; id < components_.size(); ++id)
      if (is_a(components_[id], Type::ShapePaint) || is_a(components_[id], Type::LinearGradient))
        check_paint(id, *components_[id]);
  }

 private:
  /// A component, and one that depends on it.
  using Need = std::pair<std::uint32_t, std::uint32_t>;

  void add(std::string_view effect, std::uint32_t id, const std::string& fault) {
    problems_.add(effect, *artboard_.slots[id], subject_of({&artboard_}),
                  fmt::format("in the artboard {}, {} {}", text::quoted(artboard_.name()),
                              describe_component(artboard_, id), fault));
  }

  /// The component stays only as long as `needed` does.
  bool depend(std::uint32_t id, std::uint32_t needed, Type type, std::string_view role) {
    if (is_a(at(components_, needed), type)) {
      needs_.emplace_back(needed, id);
      return true;
    }
    doomed_.push_back(id);
    const bool was_never_set = needed == no_id && role == "target";
    add(was_never_set ? faults::leftover : faults::loses, id,
        at(components_, needed) == nullptr
            ? fmt::format("is dropped, since its {} is missing", role)
            : fmt::format("is dropped, since no {} can be its {}", name_of(components_[needed]->type), role));
    return false;
  }

  void link(std::uint32_t id) {
    if (!is_a(components_[id], Type::Component)) return;
    const Object& component = *components_[id];
    const Type parent = component.is(Type::NestedAnimation) ? Type::NestedArtboard : Type::ContainerComponent;
    if (!depend(id, artboard_.parent_of(id), parent, "parent")) return;
    if (component.is(Type::ScrollBarConstraint))
      depend(id, component.whole(Key::ScrollBarConstraint_scrollConstraintId), Type::ScrollConstraint,
             "scroll constraint");
    if (!component.is(Type::TargetedConstraint)) return;
    const std::uint32_t target = component.whole(Key::TargetedConstraint_targetId);
    const bool may_lack_target = component.is(Type::TransformComponentConstraint);
    const Object* found = at(components_, target);
    if (!may_lack_target || (found != nullptr && !found->is(Type::TransformComponent)))
      depend(id, target, Type::TransformComponent, "target");
  }

  void drop_doomed() {
    if (!doomed_.empty()) std::ranges::sort(needs_);
    while (!doomed_.empty()) {
      const std::uint32_t id = doomed_.back();
      doomed_.pop_back();
      if (std::exchange(components_[id], nullptr) == nullptr) continue;
      for (const auto& [needed, dependant] : std::ranges::equal_range(needs_, id, {}, &Need::first))
        doomed_.push_back(dependant);
    }
  }

  /// Afterwards every chain of parents ends at the artboard.
  void drop_cycles() {
    std::vector<std::uint32_t> visited_from(components_.size());
    for (std::uint32_t start = 1; start < components_.size(); ++start) {
      if (!is_a(components_[start], Type::Component)) continue;
      std::uint32_t id = start;
      for (; id != 0 && visited_from[id] == 0; id = artboard_.parent_of(id)) visited_from[id] = start;
      if (id == 0 || visited_from[id] != start) continue;
      add(faults::traps, id, "is its own ancestor, which can hang the runtime");
      doomed_.push_back(id);
    }
    drop_doomed();
  }

  void find_refusal(std::uint32_t id, const Object& component) {
    if (component.is(Type::Drawable)) check_blend_mode(id, component.whole(Key::Drawable_blendModeValue));
    if (id == 0) return;
    const std::uint32_t parent_id = artboard_.parent_of(id);
    const Object& parent = *components_[parent_id];
    const Placement* rule = placement_of(component.type);
    if (rule != nullptr && !parent.is(rule->parent) && !(rule->or_parent && parent.is(*rule->or_parent)))
      add(faults::refused, id,
          fmt::format("is under a {}, and must be under a {}", name_of(parent.type), name_of(rule->parent)));
    if (component.is(Type::TrimPath)) {
      const std::uint32_t mode = component.whole(Key::TrimPath_modeValue);
      if (mode != 1 && mode != 2) add(faults::refused, id, fmt::format("has mode {}, which is neither 1 nor 2", mode));
    }
    if (component.is(Type::Mesh)) check_mesh(id, component);
    if (component.is(Type::Tendon) && !is_a(at(components_, component.whole(Key::Tendon_boneId)), Type::Bone))
      add(faults::refused, id, "names no bone");
    if ((component.is(Type::SolidColor) || component.is(Type::LinearGradient)) && parent.is(Type::ShapePaint) &&
        ++colourings_[parent_id] == 2)
      add(faults::refused, parent_id, "has more than one colour or gradient");
  }

  void check_paint(std::uint32_t id, const Object& component) {
    const Object& parent = *components_[artboard_.parent_of(id)];
    if (component.is(Type::ShapePaint) && colourings_[id] == 0)
      add(component.is(Type::Stroke) ? faults::traps : faults::loses, id,
          component.is(Type::Stroke) ? "has no colour, which can crash the runtime" : "has no colour");
    if (component.is(Type::LinearGradient) && !parent.is(Type::ShapePaint) && !parent.is(Type::Artboard))
      add(faults::traps, id, "is under no fill or stroke, which can crash the runtime");
  }

  void check_blend_mode(std::uint32_t id, std::uint32_t mode) {
    constexpr std::uint32_t normal = 3;
    constexpr std::uint32_t additive = 12;
    if (mode == normal || (mode >= 14 && mode <= 28)) return;
    add(mode == additive ? faults::refused_on_android : faults::refused, id,
        fmt::format("has the unknown blend mode {}", mode));
  }

  void check_mesh(std::uint32_t id, const Object& mesh) {
    if (mesh.find(Key::Mesh_triangleIndexBytes) == nullptr) return add(faults::refused, id, "has no triangles");
    for (const std::uint32_t index : unpack_ids(mesh.text(Key::Mesh_triangleIndexBytes)))
      if (index >= mesh_vertices_[id])
        return add(faults::refused, id,
                   fmt::format("has a triangle on vertex #{}, and there are {}", index, mesh_vertices_[id]));
  }

  Artboard& artboard_;
  Objects& components_;
  Problems& problems_;
  std::vector<Need> needs_;
  std::vector<std::uint32_t> doomed_;
  std::vector<std::uint32_t> mesh_vertices_;
  std::vector<std::uint32_t> colourings_;
};

}  // namespace

void settle_components(Artboard& artboard, Problems& problems) { Settler(artboard, problems).run(); }

}  // namespace animaudit::rive
