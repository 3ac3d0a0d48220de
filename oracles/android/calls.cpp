#include "oracles/android/calls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracles/android/receivers.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::android {
namespace {

using Kind = Use::Kind;

/// How sure a method's name alone is to be Rive's.
enum class Trust : std::uint8_t { always, with_import, with_receiver };

struct Parameter {
  std::size_t position = 0;
  std::string_view name;  ///< empty if there is no such parameter
};

struct Method {
  std::string_view name;
  Trust trust;
  Kind kind;
  Parameter wanted;
  std::size_t least_arguments = 1;
  std::string_view type;
  Parameter within;
  bool takes_file = false;  ///< its first argument, and not its receiver, tells the file
};

constexpr Parameter machine_name{0, "stateMachineName"};
constexpr Parameter first_name{0, "name"};
constexpr Parameter first_input{0, "inputName"};
constexpr Parameter played{0, "animationName"};

constexpr auto methods = std::to_array<Method>({
    {"fireState", Trust::always, Kind::input, {1, "inputName"}, 2, "trigger", machine_name},
    {"setBooleanState", Trust::always, Kind::input, {1, "inputName"}, 3, "boolean", machine_name},
    {"setNumberState", Trust::always, Kind::input, {1, "inputName"}, 3, "number", machine_name},
    {"fireStateAtPath", Trust::always, Kind::nested_input, first_input, 2, "trigger", {1, "path"}},
    {"setBooleanStateAtPath", Trust::always, Kind::nested_input, first_input, 3, "boolean", {2, "path"}},
    {"setNumberStateAtPath", Trust::always, Kind::nested_input, first_input, 3, "number", {2, "path"}},
    {"getTextRunValue", Trust::always, Kind::text_run, {0, "textRunName"}, 1, "", {1, "path"}},
    {"setTextRunValue", Trust::always, Kind::text_run, {0, "textRunName"}, 2, "", {2, "path"}},
    {"textRun", Trust::with_receiver, Kind::text_run, first_name, 1, "", {1, "path"}},
    {"play", Trust::with_receiver, Kind::animation_or_machine, played, 1, "", {3, "isStateMachine"}},
    {"pause", Trust::with_receiver, Kind::animation_or_machine, played, 1, "", {1, "isStateMachine"}},
    {"stop", Trust::with_receiver, Kind::animation_or_machine, played, 1, "", {1, "isStateMachine"}},
    {"artboard", Trust::with_receiver, Kind::artboard, first_name},
    {"animation", Trust::with_receiver, Kind::animation, first_name},
    {"stateMachine", Trust::with_receiver, Kind::machine, first_name},
    {"input", Trust::with_receiver, Kind::input, first_name},
    {"setArtboardName", Trust::with_import, Kind::artboard, {0, "value"}},
    {"setAnimationName", Trust::with_receiver, Kind::animation, {0, "value"}},
    {"setStateMachineName", Trust::with_import, Kind::machine, {0, "value"}},
    {"getViewModelByName", Trust::always, Kind::view_model, {0, "viewModelName"}},
    {"Named", Trust::with_receiver, Kind::view_model, {0, "viewModelName"}},
    {"createInstanceFromName", Trust::always, Kind::instance, first_name},
    {"namedInstance", Trust::with_import, Kind::instance, {0, "instanceName"}},
    {"fireTrigger", Trust::with_import, Kind::property, {0, "propertyPath"}, 1, "trigger"},
    {"rememberArtboard", Trust::always, Kind::artboard, {1, "artboardName"}, 2, "", {}, true},
    {"rememberArtboardResult", Trust::always, Kind::artboard, {1, "artboardName"}, 2, "", {}, true},
    {"rememberStateMachine", Trust::with_import, Kind::machine, {1, "stateMachineName"}, 2, "", {}, true},
    {"rememberStateMachineResult", Trust::with_import, Kind::machine, {1, "stateMachineName"}, 2, "", {}, true},
    {"rememberRegisteredImage", Trust::always, Kind::asset, {1, "name"}, 3, "image"},
    {"rememberRegisteredFont", Trust::always, Kind::asset, {1, "name"}, 3, "font"},
    {"rememberRegisteredAudio", Trust::always, Kind::asset, {1, "name"}, 3, "audio"},
});

/// getNumberProperty, getNumberFlow, setNumber and their kin.
std::optional<Method> property_method(std::string_view name) {
  constexpr auto types = std::to_array<std::pair<std::string_view, std::string_view>>({{"Number", "number"},
                                                                                       {"String", "string"},
                                                                                       {"Boolean", "boolean"},
                                                                                       {"Color", "color"},
                                                                                       {"Enum", "enum-type"},
                                                                                       {"Trigger", "trigger"},
                                                                                       {"Image", "image"},
                                                                                       {"List", "list"},
                                                                                       {"Artboard", "artboard"},
                                                                                       {"Instance", "view-model"}});
  if (name.size() < 4) return std::nullopt;
  for (const auto& [word, type] : types) {
    if (!name.substr(3).starts_with(word)) continue;
    const std::string_view suffix = name.substr(3 + word.size());
    if (name.starts_with("set") && suffix.empty())
      return Method{name, Trust::with_receiver, Kind::property, {0, "propertyPath"}, 2, type};
    if (name.starts_with("get") && suffix == "Flow")
      return Method{name, Trust::with_import, Kind::property, {0, "propertyPath"}, 1, type};
    if (name.starts_with("get") && suffix == "Property")
      return Method{name, Trust::with_import, Kind::property, {0, "path"}, 1, type};
  }
  return std::nullopt;
}

std::optional<Method> method_named(std::string_view name) {
  const auto* const found =
      std::find_if(methods.begin(), methods.end(), [&](const Method& each) { return each.name == name; });
  return found != methods.end() ? *found : property_method(name);
}

class CallReader {
 public:
  CallReader(const CodeFile& file, const Constants& constants, const RiveViews& views, std::vector<Use>& uses)
      : file_(file), tokens_(file.tokens), constants_(constants), receivers_(file, constants, views), uses_(uses) {}

  /// The calls that give a view its file come first, wherever they stand.
  void run() {
    for (call_ = 1; call_ < tokens_.size(); ++call_)
      if (is_call()) read_source();
    for (call_ = 1; call_ < tokens_.size(); ++call_)
      if (const auto method = is_call() ? method_named(tokens_[call_].text) : std::nullopt) read_call(*method);
    for (const Range value : file_.assignments("artboardName")) read_artboard_assignment(value);
  }

 private:
  bool is_call() const {
    if (!tokens_[call_].is_word() || !tokens_[call_ + 1].is("(")) return false;
    const Token& before = tokens_[call_ - 1];
    if (tokens_.language() == Language::java) return !before.is_word() || before.is("return") || before.is("else");
    return !before.is("fun") && !(before.is(".") && tokens_[call_ - 3].is("fun"));
  }

  /// Empty if it is not passed, or is null.
  Range argument(Parameter parameter) const {
    const std::vector<Range> all = parameter.name.empty() ? std::vector<Range>{} : tokens_.arguments(call_ + 1);
    Range found;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const bool is_named = tokens_[all[i].first].is_word() && tokens_[all[i].first + 1].is("=");
      if (is_named && tokens_[all[i].first].is(parameter.name)) found = {all[i].first + 2, all[i].end};
      if (!is_named && i == parameter.position) found = all[i];
    }
    return tokens_[found.first].is("null") ? Range{} : found;
  }

  void add(Use use, Range where) {
    use.through = tokens_[call_].text;
    use.path = file_.path;
    use.line = tokens_[where.first].line;
    uses_.push_back(std::move(use));
  }

  /// Empty if it is not passed; nothing, with a use that says so, if it is computed.
  std::optional<std::string> value(Range passed) {
    if (passed.empty()) return "";
    auto known = constants_.evaluate(file_, passed);
    if (!known) add({.kind = Kind::unchecked, .name = "a name that is passed to it is computed at run time"}, passed);
    return known;
  }

  void read_source() {
    const Token& name = tokens_[call_];
    const bool sets_view = name.is("setRiveResource") || name.is("setRiveBytes") || name.is("setRiveFile");
    const bool is_compose = name.is("RawRes") || (name.is("from") && tokens_[call_ - 2].is("RawRes"));
    if (!sets_view && !is_compose &&
        !(name.is("setResource") && receivers_.origin_of(receivers_.receiver_of(call_)).is_rive))
      return;
    const Range source = argument({0, name.is("setRiveBytes") ? "bytes" : name.is("setRiveFile") ? "file" : "resId"});
    const std::string id = constants_.evaluate(file_, source).value_or("");
    if (id.starts_with("@raw/")) add({.kind = Kind::resource, .name = id.substr(5)}, source);
    if (!sets_view) return;

    Origin given = receivers_.origin_of(source);
    given.is_rive = true;
    given.is_open |= given.targets.empty();
    const Range artboard = argument({1, "artboardName"});
    const auto shown = value(artboard);
    for (Target& target : given.targets) target.artboard = shown;
    receivers_.note(receivers_.receiver_of(call_), given);
    if (!shown.value_or("").empty()) add({.kind = Kind::artboard, .name = *shown, .targets = given.known()}, artboard);
    for (const auto& [kind, parameter] : {std::pair(Kind::animation, Parameter{2, "animationName"}),
                                          std::pair(Kind::machine, Parameter{3, "stateMachineName"})})
      if (const std::string wanted = value(argument(parameter)).value_or(""); !wanted.empty())
        add({.kind = kind, .name = wanted, .targets = given.known()}, argument(parameter));
    if (tokens_[argument({5, "autoBind"}).first].is("true"))
      add({.kind = Kind::bound_model, .targets = given.known()}, source);
  }

  void read_artboard_assignment(Range assigned) {
    call_ = assigned.first - 2;
    const Origin origin = receivers_.origin_of(receivers_.receiver_of(call_));
    if (!origin.is_rive || origin.is_remote || tokens_[assigned.first].is("null")) return;
    if (const auto name = value(assigned))
      add({.kind = Kind::artboard, .name = *name, .targets = origin.known()}, assigned);
  }

  /// `play(Loop.ONESHOT)` and `artboard(0)` pass no name.
  bool is_no_name(Range passed) const {
    const Token& first = tokens_[passed.first];
    return passed.empty() || (first.is_word() && (text::is_digit(first.text[0]) || first.is("Loop") ||
                                                  first.is("true") || first.is("false")));
  }

  void read_call(const Method& method) {
    const Range wanted = argument(method.wanted);
    if (is_no_name(wanted) || tokens_.arguments(call_ + 1).size() < method.least_arguments) return;
    const Origin origin =
        receivers_.origin_of(method.takes_file ? tokens_.arguments(call_ + 1).front() : receivers_.receiver_of(call_));
    if (!origin.is_rive && method.trust != Trust::always && !(method.trust == Trust::with_import && file_.imports_rive))
      return;

    if (origin.is_remote) return add({.kind = Kind::unchecked, .name = "its file is downloaded at run time"}, wanted);
    Use use{.kind = method.kind, .type = std::string(method.type), .targets = origin.known()};
    if (method.kind == Kind::asset) use.targets.clear();
    const Range within = argument(method.within);
    if (method.kind == Kind::animation_or_machine) {
      const Token& flag = tokens_[within.first];
      if (within.empty() || flag.is("false") || flag.is("true"))
        use.kind = flag.is("true") ? Kind::machine : Kind::animation;
    } else if (!method.within.name.empty()) {
      use.within = value(within);
    }
    if (const auto name = value(wanted)) {
      use.name = *name;
      add(std::move(use), wanted);
    } else if (use.kind == Kind::input && use.within) {
      add({.kind = Kind::machine, .name = *use.within, .targets = use.targets}, within);
    }
  }

  const CodeFile& file_;
  const Tokens& tokens_;
  const Constants& constants_;
  Receivers receivers_;
  std::vector<Use>& uses_;
  std::size_t call_ = 0;  ///< the token of the method's name
};

}  // namespace

void read_calls(const CodeFile& file, const Constants& constants, const RiveViews& views, std::vector<Use>& uses) {
  CallReader(file, constants, views, uses).run();
}

}  // namespace animaudit::android
