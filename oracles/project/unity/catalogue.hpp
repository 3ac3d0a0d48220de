#pragma once

// What the controllers and the clips of a Unity project offer and ask for.

#include "oracles/formats/unity/file.hpp"
#include "oracles/project/engine/states.hpp"
#include "oracles/project/unity/assets.hpp"

namespace animaudit::unity {

/// By `m_Type`.
enum class ParameterType : std::uint8_t { other = 0, real = 1, whole = 3, boolean = 4, trigger = 9 };
std::string_view name_of(ParameterType type);

struct Controller {
  std::string path;
  std::map<std::string, ParameterType> parameters;
  std::set<std::string> states;
  std::set<std::string> tags;
  std::set<std::string> layers;
  std::set<std::string> layer_numbers;
  std::set<std::string> clips;  ///< the GUIDs of their files
};

/// Of all the clips in one file.
struct ClipFile {
  /// What a curve drives on a component that an object need not have.
  struct Property {
    std::string path;
    Class type;
    std::string script;  ///< its GUID
    engine::Reference attribute;

    /// "m_Color" for "m_Color.a".
    std::string field() const { return attribute.name.substr(0, attribute.name.find('.')); }
  };

  std::vector<engine::Reference> paths;
  std::vector<Property> properties;
  std::vector<engine::Reference> events;
  /// It cannot be told which of them an Animator plays.
  bool has_several = false;
  /// By id. Empty for a model whose `.meta` does not give them all.
  std::map<std::string, std::string> names;
  bool is_model = false;
  bool is_imported = true;
  bool is_legacy = false;
};

class Catalogue {
 public:
  /// Follows the references within and between the controllers, the clips and the models.
  Catalogue(const engine::Game& game, engine::Tally& tally);

  /// Notes and returns whether a link to another file leads anywhere. `what` is such as "state 'Run' plays a clip".
  bool follow(const std::string& from, const Value& link, const std::string& what) const;
  /// Calls `use` with the file, or counts it as not checked.
  bool open(const std::string& path, const std::function<void(const File&)>& use) const;

  const Assets assets;
  /// By GUID. An override controller has the parameters and the states of its base.
  std::map<std::string, Controller> controllers;
  std::map<std::string, ClipFile> clips;
  std::vector<engine::StateGraph> graphs;
  /// The GUIDs of all that a controller, a timeline or a script is given.
  std::set<std::string> played;
  bool has_unread_controller = false;
  /// A clip could not be read, or a model is of a format whose clips are not listed.
  bool has_unread_clip = false;
  bool has_other_packages = false;

 private:
  /// The same as `follow`, for the sprite or the material of a clip's key.
  bool follow_key(const std::string& from, const Value& link);
  void add_controller(const std::string& guid, const std::string& path, const File& file);
  void add_override(const std::string& guid, const std::string& path, const File& file);
  void add_clip(const std::string& guid, const std::string& path, const File& file);
  void add_model(const std::string& guid, const std::string& path);
  void add_event(ClipFile& clip, const std::string& path, const Value& event) const;

  const engine::Game& game_;
  engine::Tally& tally_;
  std::map<std::string, std::optional<std::set<std::string>>> sprite_ids_;  ///< by GUID
};

}  // namespace animaudit::unity
