#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// The names that an app passes to Rive.
namespace animaudit::android {

class CodeFile;
class Constants;

/// A raw resource that a view or a call works on.
struct Showing {
  std::string resource;
  /// Empty for the default artboard; nothing if it is not known.
  std::optional<std::string> artboard;

  bool operator==(const Showing&) const = default;
};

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
  std::vector<Showing> showings;      ///< empty if the file is not known
  std::string through;                ///< the call or the attribute
  std::string path;
  std::size_t line = 0;
};

/// A Rive view of a layout that has an id.
struct RiveView {
  std::string id;
  std::string layout;
  Showing shown;  ///< its resource is empty if the layout gives it none
  bool is_remote = false;
};
using RiveViews = std::vector<RiveView>;
using Strings = std::map<std::string, std::string>;

/// Adds the `<string>` resources of a values file, and its aliases of raw resources as "@raw/NAME".
void read_strings(const std::string& xml, Strings& strings);
void follow_aliases(const Strings& strings, std::vector<Use>& uses);
void read_layout(const std::string& path, const std::string& xml, const Strings& strings, RiveViews& views,
                 std::vector<Use>& uses);
void read_calls(const CodeFile& file, const Constants& constants, const RiveViews& views, std::vector<Use>& uses);

}  // namespace animaudit::android
