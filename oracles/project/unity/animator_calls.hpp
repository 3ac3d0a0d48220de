#pragma once

// Holds the names that scripts give to an Animator to the controllers that it can have.

#include "oracles/project/engine/script.hpp"
#include "oracles/project/unity/catalogue.hpp"

namespace animaudit::unity {

/// A script on an object of a scene or a prefab. Controllers go by GUID, which is empty for an Animator without one.
struct Attachment {
  std::string script;
  /// That of the Animator on the same object, and that of the first at or under it.
  std::optional<std::string> beside;
  std::optional<std::string> below;
  /// That of the Animator that each serialized field leads to.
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

  engine::Scripts scripts;

 private:
  std::string path_of(std::string_view name) const;

  std::multimap<std::string, std::string, std::less<>> paths_;
};

/// Returns whether a script plays a state whose name is not known.
bool follow_animator_calls(const Catalogue& catalogue, const std::vector<Attachment>& attachments, Classes& classes,
                           engine::Tally& tally);

}  // namespace animaudit::unity
