#pragma once

// Finds dependencies and modules in a Gradle script. They are written in a few fixed forms that Groovy and Kotlin
// share, so patterns find them, even in a build of animaudit that has no grammars.

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace animaudit::project::gradle {

class Script {
 public:
  /// A version is either written out, or given by one of `variables`, of which the likeliest comes first.
  struct Version {
    std::string literal;
    std::vector<std::string> variables;
  };
  struct Includes {
    std::vector<std::string> projects;  ///< such as ":core:ui"
    bool are_all_known = true;          ///< none is computed or moved to another folder
  };

  explicit Script(std::string text);

  /// Of the first dependency on that library that a release build has.
  std::optional<Version> dependency(const std::string& group, const std::string& name) const;
  /// The version that the script gives a variable; empty if none.
  std::string version_named(const std::string& variable) const;
  Includes includes() const;
  /// The modules that it depends on, each by its `module_key` and with whether a release has it.
  std::map<std::string, bool> modules_used() const;
  bool builds_an_app() const;
  bool has_word(const std::string& word) const;
  /// The product flavours, by their dimension.
  std::map<std::string, std::vector<std::string>> flavours() const;
  /// Whether it gives a source set that ships more folders of assets or resources.
  bool adds_folders() const;

 private:
  std::string text_;  ///< without its comments
};

/// The same for the folder core/ui-kit, the path `core:ui-kit` and the accessor `core.uiKit`.
std::string module_key(std::string_view name);

}  // namespace animaudit::project::gradle
