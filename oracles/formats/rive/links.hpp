#pragma once

#include "oracles/formats/rive/scene.hpp"

// What the ids in a file refer to.
namespace animaudit::rive {

enum class IdSpace : std::uint8_t { component, animation, machine, artboard, asset, view_model, converter };

/// A property whose value is the id of another object.
struct IdProperty {
  Key key;
  IdSpace space;
  Type type;              ///< what it must lead to
  std::string_view loss;  ///< what happens if it does not; empty where that is harmless or is judged elsewhere
};

/// Null for a property that is no id, or one whose meaning depends on another object.
const IdProperty* id_property(Key key);

/// Null if there is nothing at `id`.
const Object* follow(const Scene& scene, const Artboard& artboard, const IdProperty& link, std::uint32_t id);

/// The artboard that a NestedArtboard shows.
const Artboard* shown_by(const Scene& scene, const Object& nested);
/// The machine that a NestedStateMachine runs.
const Machine* run_by(const Scene& scene, const Artboard& host, const Object& nested_machine);
/// The input that a NestedInput exposes.
const Object* exposed_by(const Scene& scene, const Artboard& host, const Object& nested_input);

struct BindPath {
  std::string text;  ///< "Pet/size", as far as it resolves
  bool resolves = true;
  bool was_deleted = false;  ///< it is how the editor exports a bind to a deleted property
};

/// Nothing for a bind without a path, or one that goes by name and so is resolved only at run time.
std::optional<BindPath> path_of(const Scene& scene, const Object& bind);
/// The same for any list of ids that begins with a view model.
std::optional<BindPath> path_in(const Scene& scene, std::string_view packed_ids);

}  // namespace animaudit::rive
