#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "oracles/asset/diagnostic.hpp"
#include "oracles/formats/rive/file.hpp"

// A file as the runtime holds it once loaded: objects under their owners, and ids resolved. It points into the File.
namespace animaudit::rive {

using Objects = std::vector<const Object*>;

/// Null when `index` is out of range.
inline const Object* at(const Objects& objects, std::size_t index) {
  return index < objects.size() ? objects[index] : nullptr;
}
template <class Part>
const Part* at(const std::vector<Part>& parts, std::size_t index) {
  return index < parts.size() ? &parts[index] : nullptr;
}

/// What each part of a scene begins with.
struct Part {
  const Object* object = nullptr;

  std::string_view name() const { return object->name(); }
};

/// The first of that name, as the runtime finds it.
template <class Named>
const Named* find_named(const std::vector<Named>& parts, std::string_view name) {
  for (const Named& part : parts)
    if (part.name() == name) return &part;
  return nullptr;
}

struct Keyframe : Part {
  std::uint32_t frame = 0;
  const Object* interpolator = nullptr;
};

struct Track : Part {
  const Object* group = nullptr;  ///< the KeyedObject
  std::uint32_t target = 0;
  Key key{};
  std::vector<Keyframe> keyframes;
};

enum class Loop : std::uint8_t { one_shot, loop, ping_pong };

struct Animation : Part {
  std::vector<Track> tracks;  ///< only those that play

  double fps() const { return object->number(Key::LinearAnimation_fps); }
  std::uint32_t duration() const { return object->whole(Key::LinearAnimation_duration); }
  Loop loop() const;
  /// The frames that playback covers.
  std::uint32_t first_frame() const;
  std::uint32_t last_frame() const;
};

struct Transition : Part {
  enum Flag : std::uint8_t {
    disabled = 1,
    duration_is_percentage = 2,
    has_exit_time = 4,
    exit_time_is_percentage = 8,
    pauses_on_exit = 16,
    may_be_interrupted = 32
  };

  Objects conditions;
  Objects comparators;  ///< of its view-model conditions, in their order

  std::uint32_t to() const { return object->whole(Key::StateTransition_stateToId); }
  bool has(Flag flag) const { return (object->whole(Key::StateTransition_flags) & flag) != 0; }
};

/// Its object may be of an unknown type: such a state plays nothing.
struct State : Part {
  std::vector<Transition> transitions;
  Objects blends;
};

struct Layer : Part {
  std::vector<State> states;

  /// The position of the Any, Entry or Exit state.
  std::optional<std::size_t> find(Type type) const;
};

struct Listener : Part {
  Objects actions;
};

struct Machine : Part {
  Objects inputs;  ///< null where an unknown object stands
  std::vector<Layer> layers;
  std::vector<Listener> listeners;
  Objects actions;  ///< of listeners, states and transitions
};

struct Bind : Part {
  const Object* target = nullptr;
};

struct Artboard : Part {
  /// By id, the artboard first. Null for an unknown object, and for one that the runtime drops.
  Objects components;
  /// By id: every object that takes one, dropped or not.
  Objects slots;
  /// By id, as each object gives it.
  std::vector<std::uint32_t> parents;
  std::vector<Animation> animations;
  std::vector<Machine> machines;
  std::vector<Bind> binds;

  std::uint32_t parent_of(std::uint32_t id) const { return parents[id]; }
  /// The one that the file marks, or else the first.
  const Machine* default_machine() const;
};

struct Instance : Part {
  Objects values;
};

struct ViewModel : Part {
  Objects properties;
  std::vector<Instance> instances;
};

struct Enum : Part {
  Objects values;
};

struct FileAsset : Part {
  enum class Storage : std::uint8_t { embedded, hosted, referenced };

  std::string_view bytes;

  Storage storage() const;
  /// "image", "font" and so on.
  std::string_view kind() const;
  /// The name under which an app supplies it.
  std::string unique_name() const;
};

/// What a runtime does with a part of a file that is at fault.
namespace faults {
inline constexpr std::string_view version = "version";  ///< it refuses the file for its format's version
inline constexpr std::string_view refused = "refused";
inline constexpr std::string_view refused_on_android = "refused on Android";
inline constexpr std::string_view traps = "traps";        ///< it crashes or hangs
inline constexpr std::string_view loses = "loses";        ///< it silently drops the part
inline constexpr std::string_view leftover = "leftover";  ///< the same, for a part that the editor left behind
}  // namespace faults

struct Scene {
  std::vector<Artboard> artboards;
  std::vector<ViewModel> view_models;
  std::vector<Enum> enums;
  std::vector<FileAsset> assets;
  Objects converters;
  Objects interpolators;  ///< those of converters, which belong to no artboard
  Objects physics;
  /// What an object has that is in none of the lists above, such as a formula's tokens, the keys that a listener waits
  /// for, or the bound value that an action sets.
  std::map<const Object*, Objects> attachments;
  /// What a state or a transition does as it starts or ends.
  std::map<const Object*, Objects> layer_actions;
  std::vector<Diagnostic> problems;

  std::span<const Object* const> attached_to(const Object& owner) const {
    const auto found = attachments.find(&owner);
    return found != attachments.end() ? found->second : std::span<const Object* const>{};
  }
};

/// Does to a file what the runtime does on loading it.
Scene load(const File& file);

std::string_view name_of(Loop loop);
std::string_view name_of(FileAsset::Storage storage);
/// "boolean", "number" or "trigger".
std::string_view input_type(const Object& input);
/// "string", "enum-type" and so on.
std::string_view property_type(const Object& property);
/// A list needs a number to tell unnamed components apart. A message does not, and the editor shows none.
enum class Unnamed : std::uint8_t { by_kind, by_number };
/// "Shape 'body'", or "an unnamed Fill in 'body'" after its nearest named ancestor.
std::string describe_component(const Artboard& artboard, std::uint32_t id, Unnamed unnamed = Unnamed::by_kind);
/// A state has no name, so it goes by what it plays: "'idle'", "Entry", "a blend of 'walk' and 'run'".
std::string describe_state(const Artboard& artboard, const State& state);

}  // namespace animaudit::rive
