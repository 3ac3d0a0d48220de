#include "oracles/project/godot/player_calls.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <span>

#include "oracles/io/text.hpp"
#include "oracles/project/godot/playables.hpp"

namespace animaudit::godot {
namespace {

using code::Form;
using engine::Node;
using engine::Reference;
using Use = PlayerCalls::Use;

constexpr std::string_view parameters_prefix = "parameters/";

/// GDScript's `get_node` and C#'s `GetNode` are both "getnode".
std::string plain_name(std::string_view name) {
  std::string plain = text::to_lower(name);
  std::erase(plain, '_');
  return plain;
}

bool is_clip_property(std::string_view name) {
  static const std::set<std::string> properties{"animation", "currentanimation", "assignedanimation", "autoplay"};
  return properties.contains(plain_name(name));
}

/// `player.current_animation == "run"`, or `playback.get_current_node() == "Run"`.
std::optional<Use> comparison_in(const Node& equals) {
  for (std::size_t side = 0; equals.items.size() == 2 && side < 2; ++side) {
    const auto [receiver, name] = engine::access_of(*equals.items[side]);
    const std::string plain = plain_name(name);
    const bool is_state = plain == "getcurrentnode";
    if (receiver != nullptr && engine::literal_of(*equals.items[1 - side]) &&
        (is_state || is_clip_property(plain.substr(plain.starts_with("get") ? 3 : 0))))
      return Use{is_state ? Use::Of::state : Use::Of::clip, receiver, equals.items[1 - side], nullptr, true};
  }
  return std::nullopt;
}

std::optional<Use> use_in(const Node& node) {
  using enum Use::Of;
  static const std::map<std::string, Use::Of> methods{{"play", clip},
                                                      {"playsection", clip},
                                                      {"playwithcapture", clip},
                                                      {"setcurrentanimation", clip},
                                                      {"animationsetnext", clip},
                                                      {"setblendtime", clip},
                                                      {"playbackwards", clip},
                                                      {"queue", clip},
                                                      {"getanimation", clip},
                                                      {"setanimation", clip},
                                                      {"travel", state},
                                                      {"start", state},
                                                      {"set", parameter},
                                                      {"get", parameter},
                                                      {"setdeferred", parameter}};
  if (node.items.empty()) return std::nullopt;
  if (node.form == Form::equals) return comparison_in(node);
  const Node* first = node.items.front();
  if (node.form == Form::index && node.name.empty()) {
    const bool is_set = node.is_item() && node.parent->form == Form::assign;
    return Use{parameter, node.head, first, is_set ? node.parent->head : nullptr};
  }
  const auto [receiver, name] = engine::access_of(node.form == Form::assign ? *first : node);
  if (node.form == Form::assign && node.head != nullptr && is_clip_property(name))
    return Use{clip, receiver, node.head};
  if (!node.is_call()) return std::nullopt;
  engine::Access called{receiver, name};
  std::span<Node* const> arguments = node.items;
  std::string method = plain_name(name);
  if (method == "calldeferred" || method == "call" || method == "bind") {
    // `player.play.call_deferred("run")` names the method before the dot, and `call_deferred("play", "run")` by a text.
    if (receiver != nullptr && !receiver->is_call() && methods.contains(plain_name(receiver->name))) {
      called = engine::access_of(*receiver);
      method = plain_name(called.name);
    } else {
      method = plain_name(engine::literal_of(*first).value_or(""));
      arguments = arguments.subspan(1);
    }
  }
  if (!methods.contains(method) || arguments.empty()) return std::nullopt;
  if (method.starts_with("set") && arguments.size() == 2 &&
      is_clip_property(engine::literal_of(*arguments.front()).value_or("")))
    return Use{clip, called.receiver, arguments.back()};
  return Use{methods.at(method), called.receiver, arguments.front(), arguments.size() > 1 ? arguments[1] : nullptr};
}

/// There, `self` is not the script's node.
bool is_in_inner_class(const Node& node) {
  return node.file->language == code::Language::gdscript && node.owner() != nullptr;
}

/// By its words alone.
bool seems_meant_for_player(const Use& use) {
  const std::string whole = text::to_lower(use.name->parent->source);
  const std::string receiver = text::to_lower(use.receiver != nullptr ? use.receiver->source : "");
  if (use.of == Use::Of::parameter) return whole.find(parameters_prefix) != std::string::npos;
  if (use.of == Use::Of::state) return whole.find("travel") != std::string::npos || use.is_only_compared;
  return engine::literal_of(*use.name) || receiver.find("anim") != std::string::npos;
}

/// A clip's name that goes into a `match`, an `in` or a comparison with a text, as in a handler of
/// `animation_finished`.
bool may_test_a_clip(const Node& node) {
  static const std::set<std::string> names{"currentanimation", "assignedanimation", "animname", "animationname"};
  if ((node.form != Form::name && node.form != Form::member) || !names.contains(plain_name(node.name))) return false;
  const Node& around = *node.parent;
  const auto is_text = [](const Node* each) { return !engine::literal_of(*each).value_or("").empty(); };
  return around.form == Form::equals
             ? std::ranges::any_of(around.items, is_text)
             : around.source.starts_with("match ") || around.source.starts_with(std::string(node.source) + " in ");
}

/// Whether a node of a tree has that parameter, in Godot 3 or 4. Nothing for a type that we do not know.
std::optional<bool> has_parameter(std::string_view type, const std::string& name) {
  static const std::map<std::string_view, std::set<std::string>> by_type{
      {"Add2", {"add_amount"}},
      {"Add3", {"add_amount"}},
      {"Sub2", {"sub_amount"}},
      {"Animation", {"backward"}},
      {"Blend2", {"blend_amount"}},
      {"Blend3", {"blend_amount"}},
      {"BlendSpace1D", {"blend_position", "closest"}},
      {"BlendSpace2D", {"blend_position", "closest"}},
      {"BlendTree", {}},
      {"OneShot",
       {"request", "active", "internal_active", "time_to_restart", "remaining", "fade_in_remaining",
        "fade_out_remaining"}},
      {"StateMachine", {"playback"}},
      {"TimeScale", {"scale"}},
      {"TimeSeek", {"seek_request", "seek_position"}},
      {"Transition",
       {"transition_request", "current_state", "current_index", "current", "prev", "prev_index", "prev_xfading"}}};
  static const std::set<std::string> of_all{"time", "current_length", "current_position", "current_delta"};
  constexpr std::string_view prefix = "AnimationNode";
  const auto known = type.starts_with(prefix) ? by_type.find(type.substr(prefix.size())) : by_type.end();
  return known != by_type.end() ? std::optional(known->second.contains(name) || of_all.contains(name)) : std::nullopt;
}

/// A node or, with `playback`, the state machine of a tree that has that parameter.
struct Target {
  const SceneNode* node = nullptr;
  std::string playback;
  /// In place of a node: its path leads nowhere.
  bool is_absent = false;
};

/// The script of one node at work.
class Running {
 public:
  Running(Files& files, engine::Tally& tally, const SceneNode& node, std::set<Use::Of>& computed)
      : files_(files), tally_(tally), node_(node), computed_(computed) {}

  /// Whether it led to a node.
  bool follow(const Use& use) {
    const Target target = target_of(node_, use.receiver, 0);
    if (use.receiver != nullptr && seems_meant_for_player(use)) note_receiver(*use.receiver, target);
    if (target.node == nullptr) return target.is_absent;
    const SceneNode& node = *target.node;
    // A script's own `play` takes the place of the engine's.
    const bool is_redefined = node.script != nullptr && use.name->parent->is_call() &&
                              node.script->member(engine::access_of(*use.name->parent).name) != nullptr;
    const bool fits = use.of == Use::Of::clip    ? (is_player(node) || is_sprite(node)) && !is_redefined
                      : use.of == Use::Of::state ? !target.playback.empty()
                                                 : is_tree(node);
    if (!fits) return true;
    for (const auto& [place, text, is_doubtful] : names_of(use)) {
      const Reference reference{place->file->path, place->line, text.value_or(std::string(place->source))};
      if (!text) {
        tally_.unknown(reference, "the name is not known before the game runs");
        computed_.insert(use.of);
        continue;
      }
      const std::string& name = *text;
      is_doubtful_ = is_doubtful || use.is_only_compared;
      if (use.is_only_compared && name.empty()) continue;
      if (use.of == Use::Of::clip && !is_guarded(name))
        Clips(files_, node).check(reference, "the script names", tally_, is_doubtful_);
      if (use.of == Use::Of::state) check_state(node, target.playback, reference);
      if (use.of == Use::Of::parameter && name.starts_with(parameters_prefix))
        check_parameter(node, reference, use.value);
    }
    return true;
  }

 private:
  /// It is mild, since a script may add the node.
  void note_receiver(const Node& receiver, const Target& target) {
    const Reference reference{receiver.file->path, receiver.line, std::string(receiver.source)};
    if (target.node != nullptr) tally_.sound(reference);
    if (target.is_absent)
      tally_.broken(
          {reference, fmt::format("{} leads to no node from {}", reference.name, text::quoted(node_.name)), true});
  }

  std::vector<engine::Scripts::Name> names_of(const Use& use) {
    std::vector<engine::Scripts::Name> names;
    for (std::string& text : texts_of(node_, *use.name)) names.push_back({use.name, std::move(text)});
    if (!names.empty()) return names;
    // The scene of whichever script has the call may set an exported variable.
    const auto is_fixed = [](const Node& variable) {
      return variable.function() != nullptr || variable.source.starts_with("const");
    };
    const std::vector<const engine::Script*> lineage = node_.script->lineage();
    const auto* const owner =
        *std::ranges::find(lineage, use.name->file, [](const engine::Script* each) { return &each->file; });
    return files_.scripts.names_in(*owner, *use.name, is_fixed);
  }

  static std::vector<std::string> texts_of(const SceneNode& node, const Node& value) {
    if (const Node* variable = node.script->variable_of(value);
        variable != nullptr && node.properties.contains(variable->name)) {
      const std::string& set_in_scene = text_of(*node[variable->name].value);
      return set_in_scene.empty() ? std::vector<std::string>{} : std::vector{set_in_scene};
    }
    std::vector<std::string> texts;
    for (const Node* literal : node.script->literals_of(
             value, [&](const Node& variable) { return !node.properties.contains(variable.name); }))
      texts.push_back(engine::literal_of(*literal).value());
    return texts;
  }

  bool is_guarded(const std::string& clip) const {
    return std::ranges::any_of(std::array{"has_animation(", "has_animation(&", "HasAnimation("}, [&](const char* call) {
      return node_.script->mentions(fmt::format("{}\"{}\"", call, clip));
    });
  }

  static Target at_path(const SceneNode& from, std::string_view path) {
    const Destination destination = follow_path(from, path);
    return {.node = destination.node, .is_absent = destination.is_absent};
  }

  static Target target_of_variable(const SceneNode& node, const Node& variable, std::size_t depth) {
    const std::vector<const Node*> values = node.script->values_of(variable);
    if (const Held exported = node[variable.name]; exported.value != nullptr && variable.function() == nullptr)
      return values.empty() && exported.value->is_made_by("NodePath") ? at_path(node, text_of(*exported.value))
                                                                      : Target{};
    return values.size() == 1 && values.front() != nullptr ? target_of(node, values.front(), depth + 1) : Target{};
  }

  static Target target_of(const SceneNode& node, const Node* value, std::size_t depth) {
    constexpr std::size_t longest_way = 16;
    if (engine::is_own(value)) return {&node};
    if (depth > longest_way) return {};
    if (value->form == Form::cast) return value->head != nullptr ? target_of(node, value->head, depth + 1) : Target{};
    if (value->form == Form::constant) {
      std::string path = value->name.substr(value->name.starts_with('$') ? 1 : 0);
      std::erase_if(path, [](char c) { return c == '"' || c == '\''; });
      return value->name.starts_with('$') || value->name.starts_with('%') ? at_path(node, path) : Target{};
    }
    if (const Node* variable = node.script->variable_of(*value)) return target_of_variable(node, *variable, depth);
    const bool is_index = value->form == Form::index && value->name.empty();
    const auto [receiver, name] = is_index ? engine::Access{value->head, "get"} : engine::access_of(*value);
    Target outer = name.empty() ? Target{} : target_of(node, receiver, depth + 1);
    if (outer.node == nullptr || name == "As") return outer;
    const std::string method = plain_name(name);
    if (method == "owner") return {outer.node->owner};
    if (method == "getparent") return {outer.node->parent};
    if (!value->is_call() && !is_index) {
      const Node* member = outer.node->script != nullptr ? outer.node->script->member(name) : nullptr;
      return member != nullptr && member->form == Form::variable ? target_of_variable(*outer.node, *member, depth)
                                                                 : Target{};
    }
    const std::vector<std::string> texts =
        value->items.empty() ? std::vector<std::string>{} : texts_of(node, *value->items.front());
    if (texts.size() != 1) return {};
    if (method == "getnode") return at_path(*outer.node, texts.front());
    if (method == "getnodeornull") return {at_path(*outer.node, texts.front()).node};
    const bool is_playback = texts.front().starts_with(parameters_prefix) && texts.front().ends_with("/playback");
    return method == "get" && is_playback && is_tree(*outer.node) ? Target{outer.node, texts.front()} : Target{};
  }

  /// The node of the tree that has the parameter. Without a section if there is none, which has then been noted.
  Resource owner_of(const SceneNode& tree, const std::string& parameter, const Reference& reference) {
    const std::vector<std::string_view> names = text::split(parameter, '/');
    Resource owner = files_.resource(tree["tree_root"]);
    for (std::size_t at = 1; at + 1 < names.size() && owner.section != nullptr; ++at) {
      if (names[at] == "conditions" && owner.section->type() == "AnimationNodeStateMachine") break;
      const std::map<std::string, Resource> parts = parts_of(files_, owner);
      const auto part = parts.find(std::string(names[at]));
      if (part == parts.end()) {
        report_missing(tree, owner, reference, "tree node", std::string(names[at]), names_in(parts));
        return {};
      }
      owner = part->second;
    }
    if (owner.section == nullptr) tally_.unknown(reference, "its tree was not read", tree.origin);
    return owner;
  }

  static std::vector<std::string> names_in(const std::map<std::string, Resource>& parts) {
    std::vector<std::string> names;
    names.reserve(parts.size());
    for (const auto& [name, part] : parts) names.push_back(name);
    return names;
  }

  /// `owner` lacks the name, and may lie in another file than the tree.
  void report_missing(const SceneNode& tree, Resource owner, const Reference& reference, std::string_view kind,
                      const std::string& name, const std::vector<std::string>& offered) {
    tally_.broken({reference,
                   fmt::format("the script names the {} {}, which {} lacks there{}", kind, text::quoted(name),
                               text::quoted(tree.name), text::suggestion(name, offered)),
                   is_doubtful_, owner.file->path},
                  tree.origin);
  }

  void require(const SceneNode& tree, Resource owner, const Reference& reference, std::string_view kind,
               const std::string& name, const std::vector<std::string>& offered) {
    std::ranges::count(offered, name) > 0 ? tally_.sound(reference, tree.origin)
                                          : report_missing(tree, owner, reference, kind, name, offered);
  }

  void check_state(const SceneNode& tree, const std::string& playback, const Reference& state) {
    const Resource machine = owner_of(tree, playback, state);
    if (machine.section == nullptr) return;
    std::vector<std::string> states = names_in(parts_of(files_, machine));
    states.insert(states.end(), {"Start", "End"});
    // A state of a nested machine is named by its path.
    require(tree, machine, state, "state", state.name.substr(0, state.name.find('/')), states);
  }

  void check_parameter(const SceneNode& tree, const Reference& parameter, const Node* value) {
    const Resource owner = owner_of(tree, parameter.name, parameter);
    if (owner.section == nullptr) return;
    const std::string last = parameter.name.substr(parameter.name.rfind('/') + 1);
    std::vector<std::string> offered;
    if (parameter.name.ends_with("/conditions/" + last)) {
      for (const Value& link : owner["transitions"].value->items)
        if (const Resource transition = files_.resource({owner.file, &link}); transition.section != nullptr)
          offered.push_back(text_of(*transition["advance_condition"].value));
      return require(tree, owner, parameter, "condition", last, offered);
    }
    const std::optional<bool> is_there = has_parameter(owner.section->type(), last);
    if (!is_there) return tally_.unknown(parameter, "the parameters of that kind of node are not known", tree.origin);
    if (!*is_there)
      return tally_.broken({parameter,
                            fmt::format("the script names {}, which is no parameter of an {}", text::quoted(last),
                                        owner.section->type()),
                            true},
                           tree.origin);
    tally_.sound(parameter, tree.origin);
    if (last != "transition_request" || value == nullptr) return;
    for (const Value& property : owner.section->properties.items)
      if (property.key.starts_with("input_") && property.key.ends_with("/name")) offered.push_back(property.text);
    const std::vector<std::string> inputs = texts_of(node_, *value);
    if (inputs.empty())
      tally_.unknown({parameter.path, parameter.line, std::string(value->source)},
                     "the name is not known before the game runs");
    for (const std::string& input : inputs)
      if (!input.empty()) require(tree, owner, {parameter.path, parameter.line, input}, "input", input, offered);
  }

  Files& files_;
  engine::Tally& tally_;
  const SceneNode& node_;
  std::set<Use::Of>& computed_;
  bool is_doubtful_ = false;  ///< of the name in hand
};

}  // namespace

const std::vector<Use>& PlayerCalls::uses_in(const engine::Script& script) {
  const auto [entry, is_new] = uses_.try_emplace(&script);
  if (!is_new) return entry->second;
  for (const Node* node : script.file.nodes) {
    const std::optional<Use> use = use_in(*node);
    if (!use) continue;
    entry->second.push_back(*use);
    const std::string method = plain_name(engine::access_of(*node).name);
    if (use->value != nullptr && (method == "animationsetnext" || method == "setblendtime") &&
        engine::literal_of(*use->value) != "")
      entry->second.push_back({Use::Of::clip, use->receiver, use->value});
  }
  return entry->second;
}

void PlayerCalls::follow(const SceneNode& node) {
  if (node.script == nullptr) return;
  for (const engine::Script* script : node.script->lineage())
    for (const Use& use : uses_in(*script))
      if (!is_in_inner_class(*use.name) && Running(files_, tally_, node, computed).follow(use))
        reached_.insert(use.name);
}

void PlayerCalls::count_the_rest() {
  for (const std::string& path : files_.script_paths) {
    const engine::Script* script = files_.script(path);
    if (script == nullptr && !code::can_parse()) tally_.unknown({path}, "this build of animaudit reads no scripts");
    if (script == nullptr) continue;
    static const RE2 telling_words("(?i)anim|\\bplay\\b|travel|parameters/");
    for (const Node* unread : script->file.unread)
      if (RE2::PartialMatch(std::string(unread->source), telling_words))
        tally_.unknown({path, unread->line}, "this code was not understood");
    for (const Use& use : uses_in(*script))
      if (!reached_.contains(use.name) && seems_meant_for_player(use)) {
        const auto text = engine::literal_of(*use.name);
        tally_.unknown({path, use.name->line, text.value_or(std::string(use.name->source))},
                       "it cannot be told what this is called on");
        if (!text) computed.insert(use.of);
      }
    for (const Node* node : script->file.nodes)
      if (may_test_a_clip(*node))
        tally_.unless_followed({path, node->line, std::string(node->source)},
                               "it cannot be told which names it is compared with");
  }
}

}  // namespace animaudit::godot
