#pragma once

// What a project's code, markup and scenes ask of its animation files, whatever the language or the engine.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::project {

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

  /// Which of an Apple app's bundles the code asks.
  enum class Bundle : std::uint8_t { any, main, module };

  Way way = Way::raw;
  std::string name;  ///< empty if the file is not known
  std::string from;  ///< the source file that names it
  Bundle bundle = Bundle::any;

  auto operator<=>(const FileName&) const = default;
};

/// What a view or a call works on: a file, and the part of it in which names are looked up.
struct Target {
  FileName file;
  /// The part that is shown, such as a Rive artboard. Empty for the file's default; nothing if it is not known.
  std::optional<std::string> scene;
  /// The state machine that runs there, or a layer of one. Nothing if it is not known.
  std::optional<std::string> machine;

  /// The view model that properties are looked up in. Empty for the scene's own; nothing if it is not known.
  std::optional<std::string> model;
  std::string holder;  ///< the path from that view model to a nested one, with a slash after it

  bool operator==(const Target&) const = default;
};

/// One line of a project does one thing with a file.
///
/// A name is described by its `kind`, what it lies `within`, its `type` and its `steps`, and none of those belongs to
/// one player. A Rive input is {"input", within its machine, type "boolean"}. An Animator's parameter would be
/// {"parameter", type "trigger"}, and a path to a Godot node {"node", steps "Body", "Arm"}.
struct Use {
  enum class Action : std::uint8_t {
    loads,      ///< the file of its one target
    shows,      ///< the scene of its one target, which need not be named
    names,      ///< something that the file must have
    supplies,   ///< something that the file needs from the app
    misuses,    ///< the player throws, and `name` says why
    unchecked,  ///< `name` says why not
    unreadable  ///< the source file cannot be read, and `name` says why
  };

  Action action = Action::names;
  std::string_view kind;  ///< of what it names or supplies, as the player's table spells it
  std::string name;
  std::optional<std::string> within;  ///< nothing if it is not known
  std::string type;                   ///< such as "boolean or trigger"; empty if any will do
  std::vector<std::string> steps;     ///< of a name that is a path through a tree
  std::vector<Target> targets;        ///< the code may use the name with only some of them; empty if none is known
  std::string through;                ///< the call or the attribute
  std::string path;
  std::size_t line = 0;
  std::string called_at;             ///< "PATH:LINE" of the call, if the name is written in another file
  std::string written_at;            ///< "PATH:LINE" of the string itself
  bool checks_within = true;         ///< false if `within` is a use of its own
  std::string doubt;                 ///< why a miss may be no fault; empty if it is one
  bool may_be_other_media = false;   ///< a file that the code may give to another player instead
  bool is_for_one_platform = false;  ///< the code loads the file only on Android, or only on iOS
  bool is_shared = false;            ///< the string is written apart from the call, so other code may use it too
  bool is_for_some_builds = false;   ///< the code around it asks which build it is in
  bool is_downloaded = false;        ///< it is unchecked because its file is not in the project
  bool fails_silently = false;       ///< the player ignores a miss, and does not throw

  bool operator==(const Use&) const = default;
};

/// The kinds that the analysis or a rule treats in a way of its own. A player's table may have others.
namespace kinds {
inline constexpr std::string_view artboard = "artboard";
inline constexpr std::string_view animation = "animation";
inline constexpr std::string_view machine = "machine";
inline constexpr std::string_view animation_or_machine = "play";
inline constexpr std::string_view machine_or_animation = "start";
/// The player starts the scene's first timeline, since the code names nothing to play.
inline constexpr std::string_view first_timeline = "unnamed";
/// The player throws unless the scene has a state machine, since the code names none.
inline constexpr std::string_view any_machine = "needs_machine";
inline constexpr std::string_view frame = "frame";  ///< that playing starts at
inline constexpr std::string_view event = "event";
inline constexpr std::string_view input = "input";                ///< within a machine
inline constexpr std::string_view nested_input = "nested input";  ///< within the path of a nested artboard
inline constexpr std::string_view text_run = "run";               ///< likewise
inline constexpr std::string_view view_model = "model";
inline constexpr std::string_view bound_model = "bind";  ///< the scene must have a view model, of any name
inline constexpr std::string_view instance = "instance";
inline constexpr std::string_view property = "property";
inline constexpr std::string_view input_or_property = "either";
inline constexpr std::string_view asset = "asset";
inline constexpr std::string_view theme = "theme";
inline constexpr std::string_view marker = "marker";
inline constexpr std::string_view key_path = "keys";
// What an app supplies.
inline constexpr std::string_view images = "images";  ///< from the folder `name` or, if that is empty, in code
inline constexpr std::string_view fonts = "fonts";
inline constexpr std::string_view live_text = "text";
inline constexpr std::string_view merge_paths = "merges";
inline constexpr std::string_view decoder = "decoder";
inline constexpr std::string_view loader = "loader";  ///< for the assets that a file only refers to
}  // namespace kinds

/// The types of a use that supplies a decoder.
namespace decoders {
inline constexpr std::string_view any = "any";  ///< a library's, which follows the manifest
inline constexpr std::string_view gzip = "gzip";
inline constexpr std::string_view first_member = "first";
inline constexpr std::string_view picker = "picker";
}  // namespace decoders

}  // namespace animaudit::project
