#pragma once

// Holds the names that scripts give to an Animator to the controllers that it can have.

#include "oracles/project/engine/script.hpp"
#include "oracles/project/unity/catalogue.hpp"

namespace animaudit::unity {

/// A script on an object of a scene or a prefab. Controllers go by GUID.
struct Attachment {
  std::string script;
  /// Those of the Animator on the same object.
  std::set<std::string> beside;
  /// Those of the Animator that each serialized field leads to.
  std::map<std::string, std::set<std::string>> by_field;
};

/// The project's scripts, by the name of their class.
class Classes {
 public:
  Classes(const io::Source& source, const std::vector<std::string>& paths);

  const engine::Script* at(const std::string& path) { return scripts_.at(path); }
  /// Null unless exactly one file has that name.
  const engine::Script* named(std::string_view name) { return scripts_.at(path_of(name)); }
  /// Those whose text has any of the words.
  std::vector<std::string> mentioning(const std::vector<std::string_view>& words) const;

 private:
  std::string path_of(std::string_view name) const;

  std::map<std::string, std::string> texts_;
  std::multimap<std::string, std::string, std::less<>> paths_;
  engine::Scripts scripts_;
};

void follow_animator_calls(const Catalogue& catalogue, const std::vector<Attachment>& attachments, Classes& classes,
                           engine::Tally& tally);

}  // namespace animaudit::unity
