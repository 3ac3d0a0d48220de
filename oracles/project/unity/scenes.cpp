// Ties controllers and their clips to the objects and the scripts of a Unity project's scenes and prefabs.

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/engine/engine.hpp"
#include "oracles/project/unity/animator_calls.hpp"

namespace animaudit::unity {
namespace {

using engine::Reference;

std::vector<const Object*> components_of(const File& file, const Object* owner) {
  std::vector<const Object*> components;
  if (owner == nullptr) return components;
  // The key is "component", or in old files the number of the class.
  for (const Value& entry : (*owner)["m_Component"].items)
    if (const Object* component = entry.items.empty() ? nullptr : file.find(entry.items.front()))
      components.push_back(component);
  return components;
}

bool is_transform(const Object* object) {
  return object->type == Class::transform || object->type == Class::rect_transform;
}

enum class Presence : std::uint8_t { absent, unknown, present };

/// The children of a prefab's instance, or of a model, are not in the file.
Presence presence_of(const File& file, const Object& transform, std::string_view path, std::size_t depth = 0) {
  engine::limit_depth(depth, transform.fields().line);
  Presence best = Presence::absent;
  for (const Value& link : transform["m_Children"].items) {
    const Object* child = file.find(link);
    const Object* owner = child != nullptr ? file.find((*child)["m_GameObject"]) : nullptr;
    if (owner == nullptr) {
      best = std::max(best, Presence::unknown);
    } else if (const std::string& name = (*owner)["m_Name"].text; path == name) {
      return Presence::present;
    } else if (path.starts_with(name + "/")) {
      best = std::max(best, presence_of(file, *child, path.substr(name.size() + 1), depth + 1));
    }
  }
  return best;
}

class SceneSurvey {
 public:
  SceneSurvey(const engine::Game& game, engine::Tally& tally)
      : tally_(tally), catalogue_(game, tally), classes_(game.source, catalogue_.files[".cs"]) {}

  void run() && {
    for (const char* extension : {".prefab", ".unity"})
      for (const std::string& path : catalogue_.files[extension])
        catalogue_.open(path, [&](const File& file) { add_file(path, file); });
    for (Attachment& attachment : attachments_) {
      add_overrides(attachment.beside);
      for (auto& [field, controllers] : attachment.by_field) add_overrides(controllers);
    }
    follow_animator_calls(catalogue_, attachments_, classes_, tally_);
    for (const auto& [guid, clip] : catalogue_.clips) {
      for (const Reference& path : clip.paths) tally_.unless_followed(path, "no Animator is known to play the clip");
      for (const Reference& event : clip.events)
        if (!heard_.contains(event)) check_event_anywhere(event);
    }
  }

 private:
  /// Until all files have been seen, an Animator stands for its controllers under this name.
  static std::string animator_name(const std::string& path, const std::string& id) { return path + "&" + id; }

  void add_overrides(std::set<std::string>& animators) {
    std::set<std::string> guids;
    for (const std::string& animator : animators)
      guids.insert(controllers_[animator].begin(), controllers_[animator].end());
    animators = std::move(guids);
  }

  void add_file(const std::string& path, const File& file) {
    for (const Object& object : file.objects()) {
      if (object.is_stripped) continue;
      if (object.type == Class::animator) add_animator(path, file, object);
      if (object.type == Class::script) add_script(path, file, object);
      if (object.type != Class::prefab_instance || !object.mentions("propertyPath: m_Controller")) continue;
      for (const Value& change : object["m_Modification"]["m_Modifications"].items) {
        if (change["propertyPath"].text != "m_Controller") continue;
        catalogue_.follow(path, change["objectReference"], "an instance has a controller");
        const Link target(change["target"]);
        controllers_[animator_name(catalogue_.path_of(target.guid).value_or(""), target.id)].insert(
            Link(change["objectReference"]).guid);
      }
    }
  }

  void add_script(const std::string& path, const File& file, const Object& component) {
    const auto script = catalogue_.path_of(std::string(component.guid_under("m_Script:")));
    if (!script || !calls_animator(*script)) return;
    Attachment& attachment = attachments_.emplace_back(Attachment{*script});
    for (const Object* beside : components_of(file, file.find(component["m_GameObject"])))
      if (beside->type == Class::animator) attachment.beside.insert(animator_name(path, beside->id));
    for (const Value& field : component.fields().items)
      if (const Object* target = file.find(field);
          target != nullptr && target->type == Class::animator && !target->is_stripped)
        attachment.by_field[field.key].insert(animator_name(path, target->id));
  }

  bool calls_animator(const std::string& path) {
    const auto [entry, is_new] = calls_animator_.try_emplace(path);
    if (const engine::Script* script = is_new ? classes_.at(path) : nullptr)
      entry->second = script->mentions("Animator");
    return entry->second;
  }

  void add_animator(const std::string& path, const File& file, const Object& animator) {
    const Object* owner = file.find(animator["m_GameObject"]);
    const std::string name = text::quoted(owner != nullptr ? (*owner)["m_Name"].text : "");
    catalogue_.follow(path, animator["m_Controller"], fmt::format("the Animator of {} has a controller", name));
    const Link link(animator["m_Controller"]);
    if (link.is_set()) controllers_[animator_name(path, animator.id)].insert(link.guid);
    const auto controller = catalogue_.controllers.find(link.guid);
    if (controller == catalogue_.controllers.end()) return;
    const std::vector<const Object*> components = components_of(file, owner);
    const auto transform = std::ranges::find_if(components, is_transform);
    const std::string where = fmt::format("{} in {}", name, path::file_name(path));
    for (const std::string& guid : controller->second.clips) {
      const auto clip = catalogue_.clips.find(guid);
      if (clip == catalogue_.clips.end()) continue;
      for (const Reference& target : clip->second.paths) {
        const Presence presence =
            transform != components.end() ? presence_of(file, **transform, target.name) : Presence::unknown;
        if (presence == Presence::present) tally_.sound(target);
        if (presence == Presence::unknown) tally_.unknown(target, "it leads into a model or the instance of a prefab");
        if (presence == Presence::absent)
          tally_.broken({target,
                         fmt::format("a curve animates {}, which is not under {}", text::quoted(target.name), where),
                         true});
      }
      for (const Reference& event : clip->second.events)
        if (!clip->second.has_several && !components.empty()) check_event(event, components, where);
    }
  }

  void check_event(const Reference& event, const std::vector<const Object*>& components, const std::string& where) {
    bool is_certain = true;
    for (const Object* component : components) {
      if (component->type != Class::script) continue;
      const engine::Script* script = classes_.at(catalogue_.path_of(Link((*component)["m_Script"]).guid).value_or(""));
      if (const engine::Node* method = script != nullptr ? script->member(event.name) : nullptr;
          method != nullptr && method->is_function()) {
        heard_.insert(event);
        return tally_.sound(event);
      }
      is_certain &= script != nullptr && script->lineage().back()->base_name == "MonoBehaviour" &&
                    !script->mentions("partial class") && script->file.unread.empty();
    }
    if (!is_certain) return check_event_anywhere(event);
    heard_.insert(event);
    // An instance of the object may have been given the script that has it.
    tally_.broken({event, fmt::format("an event calls {}, which no script on {} has", text::quoted(event.name), where),
                   is_declared_anywhere(event.name)});
  }

  bool is_declared_anywhere(const std::string& method) {
    return std::ranges::any_of(classes_.mentioning({method}), [&](const std::string& path) {
      const engine::Script* script = classes_.at(path);
      return script == nullptr || !script->file.unread.empty() || script->file.members.contains(method);
    });
  }

  void check_event_anywhere(const Reference& event) {
    if (is_declared_anywhere(event.name))
      return tally_.unknown(event, "a script has the method, and may be on the object");
    tally_.broken(
        {event, fmt::format("an event calls {}, which no script of the project has", text::quoted(event.name)), true});
  }

  engine::Tally& tally_;
  Catalogue catalogue_;
  Classes classes_;
  std::vector<Attachment> attachments_;
  std::map<std::string, std::set<std::string>> controllers_;  ///< by Animator
  std::map<std::string, bool> calls_animator_;
  std::set<Reference> heard_;
};

}  // namespace
}  // namespace animaudit::unity

const animaudit::engine::Engine animaudit::engine::unity_engine{
    "unity", "ProjectSettings", [](const Game& game, Tally& tally) { unity::SceneSurvey(game, tally).run(); }};
