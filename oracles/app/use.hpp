#pragma once

// The names that an app's code passes to its animation files, whatever its language or framework.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace animaudit::app {

enum class Framework : std::uint8_t { android, flutter, react_native, ios, web };

class Library;

/// A file as code names it.
struct FileName {
  /// How the name leads to the file.
  enum class Way : std::uint8_t {
    raw,       ///< an Android raw resource
    asset,     ///< a Flutter asset or an Android one
    resource,  ///< React Native's name for a file that each platform has a copy of
    bundle,    ///< a resource of an Apple bundle
    module,    ///< imported or required
    path,      ///< a path or a URL, which ends as the file's path does
    guess      ///< the same, from code that may not load it as an asset
  };

  Way way = Way::raw;
  std::string name;  ///< empty if the file is not known
  std::string from;  ///< the source file that names it

  auto operator<=>(const FileName&) const = default;
};

/// The file that a view or a call works on.
struct Target {
  FileName file;
  /// Empty for the default artboard; nothing if it is not known.
  std::optional<std::string> artboard;
  std::optional<std::string> machine;  ///< nothing if it is not known

  bool operator==(const Target&) const = default;
};

/// This line of code uses this name of this file.
struct Use {
  enum class Kind : std::uint8_t {
    resource,  ///< the file of its one target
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
    input_or_property,
    asset,
    marker,
    key_path,     ///< `keys`
    images,       ///< the app supplies them, from the folder `name` or, if that is empty, in code
    fonts,        ///< the app supplies them
    live_text,    ///< the app changes the text
    merge_paths,  ///< the app turns them on
    misuse,       ///< `name`: why it throws
    shown,        ///< the artboard of its one target, which need not be named
    loader,       ///< the app supplies the assets that the file only refers to
    unchecked,    ///< `name`: why not
    unreadable    ///< `name`: why
  };

  Kind kind = Kind::resource;
  std::string name;
  std::optional<std::string> within;  ///< nothing if it is not known
  std::string type;                   ///< such as "boolean or trigger"; empty if any will do
  std::vector<Target> targets;        ///< one of them must have the name; empty if the file is not known
  std::string through;                ///< the call or the attribute
  std::string path;
  std::size_t line = 0;
  std::string called_at;            ///< "PATH:LINE" of the call, if the name is written in another place
  bool checks_within = true;        ///< false if `within` is a use of its own
  std::string doubt;                ///< why a miss may be no fault; empty if it is one
  bool may_be_other_media = false;  ///< a file that the code may give to another player instead
  bool is_for_one_platform = false;
  std::vector<std::string> keys;
  bool fails_silently = false;

  bool operator==(const Use&) const = default;
};

}  // namespace animaudit::app
