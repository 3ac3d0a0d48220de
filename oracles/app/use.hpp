#pragma once

// The names that an app's code passes to its animation files, whatever its language or framework.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace animaudit::app {

/// The file that a view or a call works on.
struct Target {
  /// What the framework's code calls the file, such as the name of an Android raw resource.
  std::string resource;
  /// Empty for the default artboard; nothing if it is not known.
  std::optional<std::string> artboard;

  bool operator==(const Target&) const = default;
};

/// This line of code uses this name of this file.
struct Use {
  enum class Kind : std::uint8_t {
    resource,
    artboard,
    animation,
    machine,
    animation_or_machine,
    input,         ///< `within`: the machine
    nested_input,  ///< `within`: the path
    text_run,      ///< `within`: the path
    view_model,
    bound_model,  ///< the artboard must have a view model, of any name
    instance,
    property,
    asset,
    unchecked,  ///< `name`: why not
    unreadable  ///< `name`: why
  };

  Kind kind = Kind::resource;
  std::string name;
  std::optional<std::string> within;  ///< nothing if it is not known
  std::string type;                   ///< empty if any will do
  std::vector<Target> targets;        ///< empty if the file is not known
  std::string through;                ///< the call or the attribute
  std::string path;
  std::size_t line = 0;
};

}  // namespace animaudit::app
