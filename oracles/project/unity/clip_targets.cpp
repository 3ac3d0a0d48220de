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

}  // namespace

const engine::Script* ClipTargets::script_of(const std::string& guid) {
  return classes_.at(catalogue_.assets.path_of(guid).value_or(""));
}

void ClipTargets::check(const Hierarchy& hierarchy, const GameObject& player, const std::string& path) {
  const auto controller = catalogue_.controllers.find(player.animator()->guid);
  if (controller == catalogue_.controllers.end()) return;
  const std::string where = fmt::format("{} in {}", text::quoted(player.name), path::file_name(path));
  for (const std::string& guid : controller->second.clips) {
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
  const bool has_component = std::ranges::any_of(target.components, [&](const Component& each) {
    return each.type == property.type && (each.type != Class::script || each.guid == property.script);
  });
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
  const std::string field = attribute.name.substr(0, attribute.name.find('.'));
  if (!is_whole(script) || field == "m_Enabled" || field.starts_with('<') || script->member(field) != nullptr)
    return tally_.sound(attribute);
  tally_.broken({attribute,
                 fmt::format("a curve animates {}, which is no field of {}", text::quoted(field),
                             path::file_name(script->file.path)),
                 true});
}

void ClipTargets::check_event(const Reference& event, const GameObject& player, const std::string& where) {
  bool is_certain = !player.is_open;
  for (const Component& component : player.components) {
    if (component.type != Class::script) continue;
    const engine::Script* script = script_of(component.guid);
    if (const engine::Node* method = script != nullptr ? script->member(event.name) : nullptr;
        method != nullptr && method->is_function()) {
      heard_.insert(event);
      return tally_.sound(event);
    }
    is_certain &= is_whole(script);
  }
  if (!is_certain) return check_event_anywhere(event);
  heard_.insert(event);
  // The game may add the script that has it while it runs.
  tally_.broken({event, fmt::format("an event calls {}, which no script on {} has", text::quoted(event.name), where),
                 is_declared_anywhere(event.name)});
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
  for (const auto& [guid, clip] : catalogue_.clips) {
    for (const Reference& path : clip.paths) tally_.unless_followed(path, "no Animator is known to play the clip");
    for (const Reference& event : clip.events)
      if (!heard_.contains(event)) check_event_anywhere(event);
  }
}

}  // namespace animaudit::unity
