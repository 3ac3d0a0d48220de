#include "oracles/project/unity/animator_calls.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::unity {
namespace {

using code::Form;
using engine::Node;
using engine::Script;

/// A method whose first argument names a parameter of these types or, without types, one of a controller's `names`.
struct Method {
  std::vector<ParameterType> types;
  /// Materials, mixers or sounds have one of the same name.
  bool is_common = false;
  std::string_view noun = types.empty() ? "state" : "parameter";
  std::set<std::string> Controller::* names = &Controller::states;
};

const std::map<std::string_view, Method>& animator_methods() {
  using enum ParameterType;
  // Unity keeps a trigger as a bool, and lets either be set as the other.
  static const std::map<std::string_view, Method> methods{{"SetBool", {{boolean, trigger}}},
                                                          {"GetBool", {{boolean, trigger}}},
                                                          {"SetTrigger", {{trigger, boolean}}},
                                                          {"ResetTrigger", {{trigger, boolean}}},
                                                          {"SetInteger", {{whole}}},
                                                          {"GetInteger", {{whole}}},
                                                          {"SetFloat", {{real}, true}},
                                                          {"GetFloat", {{real}, true}},
                                                          {"Play", {{}, true}},
                                                          {"PlayInFixedTime", {}},
                                                          {"CrossFade", {}},
                                                          {"CrossFadeInFixedTime", {}},
                                                          {"IsName", {}},
                                                          {"IsTag", {{}, false, "tag", &Controller::tags}},
                                                          {"GetLayerIndex", {{}, false, "layer", &Controller::layers}}};
  return methods;
}

/// By method, which of its arguments is the number of a layer.
const std::map<std::string_view, std::size_t>& layer_arguments() {
  static const std::map<std::string_view, std::size_t> positions{{"SetLayerWeight", 0},
                                                                 {"GetLayerWeight", 0},
                                                                 {"GetLayerName", 0},
                                                                 {"IsInTransition", 0},
                                                                 {"GetCurrentAnimatorStateInfo", 0},
                                                                 {"GetNextAnimatorStateInfo", 0},
                                                                 {"GetCurrentAnimatorClipInfo", 0},
                                                                 {"GetNextAnimatorClipInfo", 0},
                                                                 {"GetAnimatorTransitionInfo", 0},
                                                                 {"Play", 1},
                                                                 {"PlayInFixedTime", 1},
                                                                 {"CrossFade", 2},
                                                                 {"CrossFadeInFixedTime", 2}};
  return positions;
}

/// `state.shortNameHash == Animator.StringToHash("Run")`, or `info.clip.name == "Run"`.
bool compares_a_name(const Node& node) {
  return node.form == Form::equals && std::ranges::any_of(node.items, [](const Node* side) {
           return side->source.ends_with("NameHash") || side->source.ends_with("PathHash") ||
                  (side->source.ends_with(".clip.name") && side->file->text.find("ClipInfo") != std::string::npos);
         });
}

using Guids = std::set<std::string>;

class CallCheck {
 public:
  CallCheck(const Catalogue& catalogue, const std::vector<Attachment>& attachments, Classes& classes,
            engine::Tally& tally)
      : catalogue_(catalogue), attachments_(attachments), classes_(classes), tally_(tally) {}

  void run(const Script& script) {
    for (const Node* unread : script.file.unread)
      if (unread->source.find("nimator") != std::string_view::npos)
        tally_.unknown({script.file.path, unread->line}, "this code was not understood");
    for (const Node* call : script.file.nodes) {
      const auto [receiver, name] = engine::access_of(*call);
      if (compares_a_name(*call))
        tally_.unknown({script.file.path, call->line, std::string(call->source)},
                       "it cannot be told whose name this is compared with");
      follow_layer_number(script, *call);
      const auto method = animator_methods().find(name);
      if (!call->is_call() || receiver == nullptr || call->items.empty() || method == animator_methods().end())
        continue;
      const engine::Reference place{script.file.path, call->line, std::string(call->items.front()->source)};
      const std::string type = classes_.type_of(script, *receiver);
      // These keep settings, with methods of the same names.
      if (receiver->source == "SessionState" || receiver->source == "EditorPrefs") continue;
      if (type.empty() && !method->second.is_common) tally_.unknown(place, "it cannot be told what this is called on");
      if (type != "Animator" && type != "AnimatorStateInfo") continue;
      if (method->second.types.empty() && script.mentions("HasState(")) {
        tally_.unknown(place, "the script asks whether a state is there");
        continue;
      }
      if (!follow_serialized(script, *call, method->second)) follow_written(script, *call, method->second);
    }
  }

  bool has_computed_state = false;

 private:
  void follow_layer_number(const Script& script, const Node& call) {
    static const Method by_number{{}, false, "layer", &Controller::layer_numbers};
    const auto [receiver, name] = engine::access_of(call);
    const auto position = layer_arguments().find(name);
    if (!call.is_call() || receiver == nullptr || position == layer_arguments().end() ||
        call.items.size() <= position->second || classes_.type_of(script, *receiver) != "Animator")
      return;
    const Node* number = call.items[position->second];
    if (!number->label.empty() && !number->label.starts_with("layer")) return;
    if (const Node* variable = script.variable_of(*number))
      if (const std::vector<const Node*> values = script.values_of(*variable);
          values.size() == 1 && values.front() != nullptr && (is_constant(*variable) || values.front()->is_call()))
        number = values.front();
    // Each controller has layer 0, and -1 stands for any. GetLayerIndex is followed by its name.
    if (number->source == "0" || number->source == "-1" || engine::access_of(*number).name == "GetLayerIndex") return;
    const engine::Reference reference{number->file->path, number->line, std::string(number->source)};
    if (!io::parse_count(reference.name))
      return tally_.unknown(reference, "the layer is not known before the game runs");
    check(reference, name, by_number, controllers_of(script, *receiver, attachments_of(script)), false);
  }

  void follow_written(const Script& script, const Node& call, const Method& method) {
    const auto [receiver, name] = engine::access_of(call);
    const std::optional<Guids> tied = controllers_of(script, *receiver, attachments_of(script));
    const bool is_attached = !attachments_of(script).empty();
    for (const auto& [place, text, is_doubtful] : classes_.scripts.names_in(script, *call.items.front(), is_fixed)) {
      const engine::Reference reference{place->file->path, place->line, text.value_or(std::string(place->source))};
      // The method that passes it on may be dead code, if the script is on no object.
      if (text) check(reference, name, method, tied, is_doubtful || (!is_attached && place != call.items.front()));
      if (!text) tally_.unknown(reference, "the name is not known before the game runs");
      has_computed_state |= !text && method.noun == "state" && name != "IsName";
    }
  }

  /// A name that the Inspector sets is held to the controller of the same object. False if the name is no such one.
  bool follow_serialized(const Script& script, const Node& call, const Method& method) {
    const Node* field = script.variable_of(*call.items.front());
    const std::vector<const Attachment*> attachments = attachments_of(script);
    if (field == nullptr || is_fixed(*field) || attachments.empty() ||
        script.values_of(*field).size() > (field->head != nullptr ? 1U : 0U) ||
        !std::ranges::all_of(attachments, [&](const Attachment* each) { return each->texts.contains(field->name); }))
      return false;
    const auto [receiver, name] = engine::access_of(call);
    // Another script may set a public field, or this one may never get so far with a name that was left as it came.
    for (const Attachment* each : attachments)
      if (const engine::Reference& text = each->texts.at(field->name); !text.name.empty())
        check(text, fmt::format("{} in {}", name, path::file_name(script.file.path)), method,
              controllers_of(script, *receiver, {each}), true);
    return true;
  }

  std::vector<const Attachment*> attachments_of(const Script& script) {
    return classes_.attachments_of(script, attachments_);
  }

  /// Those of the objects that the script is on, where each of them tells; or else nothing. Empty if their Animators
  /// have none.
  std::optional<Guids> controllers_of(const Script& script, const Node& receiver,
                                      const std::vector<const Attachment*>& attachments) {
    // `GetCurrentAnimatorStateInfo(0).IsName` asks the Animator before the dot.
    if (const auto [animator, name] = engine::access_of(receiver);
        animator != nullptr && name.ends_with("AnimatorStateInfo"))
      return controllers_of(script, *animator, attachments);
    std::optional<Guids> found = players_of(script, receiver, attachments);
    if (!found || script.mentions("runtimeAnimatorController")) return std::nullopt;
    Guids guids = std::move(*found);
    // A prefab may leave its controller to its instances.
    if (guids.erase("") > 0 && guids.empty()) return guids;
    const auto is_read = [&](const std::string& guid) { return catalogue_.controllers.contains(guid); };
    return !guids.empty() && std::ranges::all_of(guids, is_read) ? std::optional(guids) : std::nullopt;
  }

  /// Why a controller does not take that name. Empty if it does.
  static std::string misfit(const Controller& controller, const std::string& name, const Method& method,
                            const std::string& where) {
    const std::set<std::string>& names = controller.*method.names;
    std::vector<std::string> offered(names.begin(), names.end());
    // A state may be named with its layer, as in "Base Layer.Run".
    const std::string first = name.substr(0, name.find('.'));
    const bool is_path = (controller.layers.contains(first) || names.contains(first)) &&
                         names.contains(name.substr(name.rfind('.') + 1));
    if (method.types.empty() && (names.contains(name) || is_path)) return "";
    if (!method.types.empty()) {
      if (const auto found = controller.parameters.find(name); found != controller.parameters.end())
        return std::ranges::count(method.types, found->second) > 0 ? "" : std::string(name_of(found->second));
      offered.clear();
      for (const auto& [each, type] : controller.parameters) offered.push_back(each);
    }
    return method.names == &Controller::layer_numbers ? where : where + text::suggestion(name, offered);
  }

  void check(const engine::Reference& reference, std::string_view call, const Method& method,
             const std::optional<Guids>& tied, bool is_doubtful) {
    const auto report = [&](const std::string& why, const std::string& target) {
      tally_.broken(
          {reference,
           fmt::format("{} names the {} {}, which is {}", call, method.noun, text::quoted(reference.name), why),
           is_doubtful},
          target);
    };
    const auto target_of = [&](const std::string& guid) {
      return fmt::format("{}:{}", catalogue_.controllers.at(guid).path, guid);
    };
    if (tied && tied->empty()) {
      if (!classes_.scripts.mentioning({"runtimeAnimatorController"}).empty())
        return tally_.unknown(reference, "its Animator has no controller until a script gives it one");
      return tally_.broken({reference,
                            fmt::format("{} names the {} {}, and its Animator has no controller", call, method.noun,
                                        text::quoted(reference.name)),
                            true});
    }
    if (tied) {
      for (const std::string& guid : *tied) {
        const Controller& controller = catalogue_.controllers.at(guid);
        const std::string why =
            misfit(controller, reference.name, method, fmt::format("not in {}", path::file_name(controller.path)));
        why.empty() ? tally_.sound(reference, target_of(guid)) : report(why, target_of(guid));
      }
      return;
    }
    constexpr const char* nowhere = "in no controller";
    std::string most_telling = nowhere;
    for (const auto& [guid, controller] : catalogue_.controllers) {
      const std::string why = misfit(controller, reference.name, method, nowhere);
      if (why.empty() && catalogue_.controllers.size() == 1) return tally_.sound(reference, target_of(guid));
      if (why.empty()) return tally_.unknown(reference, "a controller has it, and it cannot be told which one this is");
      if (why != nowhere) most_telling = why;
    }
    if (catalogue_.has_unread_controller || catalogue_.controllers.empty())
      return tally_.unknown(reference, "its controller may be one that was not read");
    report(most_telling, catalogue_.controllers.size() == 1 ? target_of(catalogue_.controllers.begin()->first) : "");
  }

  const Catalogue& catalogue_;
  const std::vector<Attachment>& attachments_;
  Classes& classes_;
  engine::Tally& tally_;
};

}  // namespace

bool follow_animator_calls(const Catalogue& catalogue, const std::vector<Attachment>& attachments, Classes& classes,
                           engine::Tally& tally) {
  std::vector<std::string> calls{"NameHash", "PathHash", "ClipInfo"};
  for (const auto& [name, position] : layer_arguments()) calls.push_back(fmt::format(".{}", name));
  for (const auto& [name, method] : animator_methods()) calls.push_back(fmt::format(".{}", name));
  CallCheck check(catalogue, attachments, classes, tally);
  classes.for_each_mentioning(calls, tally, [&](const Script& script) { check.run(script); });
  return check.has_computed_state;
}

}  // namespace animaudit::unity
