#pragma once

// Tells what a call in a Unity script is made on: its type, and which of a scene's players it is.

#include "oracles/project/engine/references.hpp"
#include "oracles/project/engine/script.hpp"

namespace animaudit::unity {

/// A script on an object of a scene or a prefab. An Animator goes by its controller's GUID, which is empty if it has
/// none, and a legacy Animation by a key of its clips.
struct Attachment {
  std::string script;
  /// The player on the same object, and the first at or under it.
  std::optional<std::string> beside;
  std::optional<std::string> below;
  /// The player that each serialized field leads to.
  std::map<std::string, std::string> by_field;
  /// By field, what the Inspector has set.
  std::map<std::string, engine::Reference> texts;

  auto operator<=>(const Attachment&) const = default;
};

/// The project's scripts, by the name of their class.
class Classes {
 public:
  Classes(const io::Source& source, const std::vector<std::string>& paths);

  const engine::Script* at(const std::string& path) { return scripts.at(path); }
  /// Null unless exactly one file has that name.
  const engine::Script* named(std::string_view name) { return scripts.at(path_of(name)); }
  /// Empty if it is not known. A collection has the type of its elements.
  std::string type_of(const engine::Script& script, const engine::Node& value, std::size_t depth = 0);
  /// Calls `use` with each script whose text has any of the words, or counts it as not checked.
  void for_each_mentioning(const std::vector<std::string>& words, engine::Tally& tally,
                           const std::function<void(const engine::Script&)>& use);
  /// Those of the script and of its heirs.
  std::vector<const Attachment*> attachments_of(const engine::Script& script, const std::vector<Attachment>& all);

  engine::Scripts scripts;

 private:
  std::string path_of(std::string_view name) const;

  std::multimap<std::string, std::string, std::less<>> paths_;
};

bool is_constant(const engine::Node& variable);
/// The Inspector can give any other string field a value of its own.
bool is_fixed(const engine::Node& variable);

/// The players that `receiver` is on the objects that the script is on, where each of them tells; or else nothing.
std::optional<std::set<std::string>> players_of(const engine::Script& script, const engine::Node& receiver,
                                                const std::vector<const Attachment*>& attachments);

}  // namespace animaudit::unity
