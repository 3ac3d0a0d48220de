#pragma once

// The objects of a Unity scene or prefab as the game has them, with the instances of prefabs and models expanded.

#include <memory>

#include "oracles/formats/unity/file.hpp"
#include "oracles/project/engine/references.hpp"
#include "oracles/project/unity/assets.hpp"

namespace animaudit::unity {

struct Component {
  Class type = Class::other;
  /// A script's own, or that of an Animator's controller.
  std::string guid;
  /// As its file has it. Null for one that an instance adds, and for an Animation whose clips it changes.
  const Object* saved = nullptr;
  /// Of a script that uses an Animator: by field, the object that it leads to, or the text that it has.
  std::map<std::string, std::size_t> objects;
  std::map<std::string, engine::Reference> texts;
};

struct GameObject {
  std::string name;
  std::vector<std::size_t> children;
  std::vector<Component> components;
  /// Null for a node of a model, which has `rest` instead.
  const Object* transform = nullptr;
  motion::Trs rest;
  bool is_in_model = false;
  /// It may have children or components that are not known.
  bool is_open = false;

  /// Its first component of that class, or null.
  const Component* find(Class type) const;
  /// Whether it has an Animator or a legacy Animation.
  bool plays_clips() const { return find(Class::animator) != nullptr || find(Class::animation) != nullptr; }
};

struct Hierarchy {
  /// Where a path from one object leads.
  struct Destination {
    const GameObject* object = nullptr;
    bool is_absent = false;  ///< if it is neither, the way leads through something that is not known
  };

  Destination follow(const GameObject& from, std::string_view path) const;
  /// The first at or under an object, as GetComponentInChildren finds it. Null if there is none.
  const GameObject* first_with(Class type, const GameObject& from) const;
  /// All under an object, each with its path from there as its address.
  engine::Skeleton skeleton_under(const GameObject& root) const;

  std::vector<GameObject> objects;
  /// By the id of an object, its transform or one of its components.
  std::map<std::string, std::size_t> by_id;
};

class Expander {
 public:
  using UsesAnimator = std::function<bool(const std::string& script_guid)>;

  Expander(const engine::Game& game, const Assets& assets, UsesAnimator uses_animator)
      : game_(game), assets_(assets), uses_animator_(std::move(uses_animator)) {}

  /// It leaves out the instances that have nothing to do with an Animator. The result points into `file` and into this.
  /// Throws io::ReadError.
  Hierarchy expand(const std::string& path, const File& file);

 private:
  class Expansion;

  /// Null if it is no prefab, or cannot be read.
  const File* prefab(const std::string& guid);
  bool has_animator(const std::string& guid);
  /// That of a prefab or a model, with its root first. Empty if it is not known.
  const Hierarchy& source(const std::string& guid, bool is_whole, std::size_t depth);

  const engine::Game& game_;
  const Assets& assets_;
  UsesAnimator uses_animator_;
  std::map<std::string, std::unique_ptr<File>> prefabs_;
  std::map<std::string, bool> has_animator_;
  std::map<std::pair<std::string, bool>, Hierarchy> sources_;
};

/// As Unity imports a model with that `.meta`.
Hierarchy hierarchy_of(const engine::Model& model, const std::string& name, const std::string& meta);

}  // namespace animaudit::unity
