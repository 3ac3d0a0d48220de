#include "oracles/project/unity/clip_targets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::unity {
namespace {

using engine::Reference;

/// Whether all its members are in the files that were read.
bool is_whole(const engine::Script* script) {
  return script != nullptr && script->lineage().back()->base_name == "MonoBehaviour" &&
         !script->mentions("partial class") && script->file.unread.empty();
}

/// Only a field that Unity saves can be animated.
bool is_saved(const engine::Node& member) {
  const std::string_view text = member.file->text;
  const auto start = static_cast<std::size_t>(member.source.data() - text.data());
  const std::string_view before = text.substr(0, start).substr(text.find_last_of(";{}", start) + 1);
  const bool is_field = !member.is_function() && member.source.starts_with(member.name);
  return is_field &&
         (before.find("public") != std::string_view::npos || before.find("Serialize") != std::string_view::npos);
}

/// An event passes one argument at most.
bool can_take_event(const engine::Node& method) {
  const auto [first, last] = method.file->members.equal_range(method.name);
  return method.items.size() <= 1 ||
         std::any_of(first, last, [](const auto& each) { return each.second->items.size() <= 1; });
}

}  // namespace

const engine::Script* ClipTargets::script_of(const std::string& guid) {
  return classes_.at(catalogue_.assets.path_of(guid).value_or(""));
}

void ClipTargets::check(const Hierarchy& hierarchy, const GameObject& player, const std::set<std::string>& clips,
                        const std::string& path) {
  const std::string where = fmt::format("{} in {}", text::quoted(player.name), path::file_name(path));
  for (const std::string& guid : clips) {
    const auto clip = catalogue_.clips.find(guid);
    if (clip == catalogue_.clips.end()) continue;
    for (const Reference& target : clip->second.paths) {
      const auto [object, is_absent] = hierarchy.follow(player, target.name);
      if (object != nullptr) {
        tally_.sound(target);
      } else if (is_absent) {
        tally_.broken({target,
                       fmt::format("a curve animates {}, which is not under {}", text::quoted(target.name), where),
                       true});
      } else {
        tally_.unknown(target, "it leads into a prefab or a model that was not read");
      }
    }
    for (const ClipFile::Property& property : clip->second.properties)
      if (const GameObject* object = hierarchy.follow(player, property.path).object)
        check_property(property, *object, where);
    for (const Reference& event : clip->second.events)
      if (!clip->second.has_several) check_event(event, player, where);
  }
}

void ClipTargets::check_property(const ClipFile::Property& property, const GameObject& target,
                                 const std::string& where) {
  const Reference& attribute = property.attribute;
  const auto component = std::ranges::find_if(target.components, [&](const Component& each) {
    return each.type == property.type && (each.type != Class::script || each.guid == property.script);
  });
  const bool has_component = component != target.components.end();
  const std::string object =
      property.path.empty() ? where : fmt::format("{} under {}", text::quoted(property.path), where);
  if (!has_component && (target.is_in_model || target.is_open))
    return tally_.unknown(attribute, "the components of a model's objects are not known");
  if (!has_component)
    return tally_.broken(
        {attribute,
         fmt::format("a curve animates {} of a component that {} lacks", text::quoted(attribute.name), object), true});
  const engine::Script* script = property.type == Class::script ? script_of(property.script) : nullptr;
  // A property that is kept by itself has its field under the name <Speed>k__BackingField.
  const std::string field = property.field();
  const engine::Node* member = script != nullptr ? script->member(field) : nullptr;
  // Unity's own components, and the scripts of its packages, show their fields in the scene.
  const bool is_in_scene = component->saved != nullptr && component->saved->mentions(fmt::format(" {}:", field));
  if (field == "m_Enabled" || field.starts_with('<') || (script == nullptr && is_in_scene) ||
      (member != nullptr && is_saved(*member)))
    return tally_.sound(attribute);
  if (property.type != Class::script)
    return tally_.unknown(attribute, "the scene does not show that its component has such a property");
  if (member == nullptr && !is_whole(script))
    return tally_.unknown(attribute, "its script, or a part of that, is not in the project");
  tally_.broken({attribute,
                 fmt::format("a curve animates {}, which is no {}field of {}", text::quoted(field),
                             member != nullptr ? "serialized " : "", path::file_name(script->file.path)),
                 true});
}

void ClipTargets::check_event(const Reference& event, const GameObject& player, const std::string& where) {
  bool is_certain = !player.is_open;
  bool has_unitys = false;
  for (const Component& component : player.components) {
    if (component.type != Class::script) continue;
    const engine::Script* script = script_of(component.guid);
    if (const engine::Node* method = script != nullptr ? script->member(event.name) : nullptr;
        method != nullptr && method->is_function()) {
      heard_.insert(event);
      if (!can_take_event(*method))
        return tally_.broken(
            {event, fmt::format("an event calls {}, which has more than one parameter", text::quoted(event.name))},
            script->file.path);
      answered_.insert(event);
      return tally_.sound(event);
    }
    // A script that is not there is one of Unity's own, unless the project has other packages or libraries.
    const bool is_unitys = !catalogue_.assets.path_of(component.guid) && !catalogue_.has_other_packages;
    is_certain &= is_whole(script) || is_unitys;
    has_unitys |= is_unitys;
  }
  if (!is_certain) return check_event_anywhere(event);
  heard_.insert(event);
  unanswered_.emplace(event, where);
  // The game may add the script that has it while it runs.
  tally_.broken({event, fmt::format("an event calls {}, which no script on {} has", text::quoted(event.name), where),
                 has_unitys || is_declared_anywhere(event.name)});
}

bool ClipTargets::is_declared_anywhere(const std::string& method) {
  return std::ranges::any_of(classes_.scripts.mentioning({method}), [&](const std::string& path) {
    const engine::Script* script = classes_.at(path);
    return script == nullptr || !script->file.unread.empty() || script->file.members.contains(method);
  });
}

void ClipTargets::check_event_anywhere(const Reference& event) {
  if (is_declared_anywhere(event.name))
    return tally_.unknown(event, "a script has the method, and may be on the object");
  tally_.broken(
      {event, fmt::format("an event calls {}, which no script of the project has", text::quoted(event.name)), true});
}

void ClipTargets::finish() {
  // Whether the clip ever plays on those that lack the method is up to the game.
  for (const auto& [event, where] : unanswered_)
    if (answered_.contains(event))
      tally_.unknown(event, fmt::format("other objects that play the clip have the method, and {} does not", where),
                     where);
  for (const auto& [guid, clip] : catalogue_.clips) {
    for (const Reference& path : clip.paths) tally_.unless_followed(path, "no Animator is known to play the clip");
    for (const Reference& event : clip.events)
      if (!heard_.contains(event)) check_event_anywhere(event);
  }
}

}  // namespace animaudit::unity
