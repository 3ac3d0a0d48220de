// Ties controllers and their clips to the objects and the scripts of a Unity project's scenes and prefabs.

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/unity/animator_calls.hpp"
#include "oracles/project/unity/clip_targets.hpp"
#include "oracles/project/unity/legacy_calls.hpp"
#include "oracles/project/unity/scene_index.hpp"

namespace animaudit::unity {
namespace {

class SceneSurvey {
 public:
  SceneSurvey(const engine::Game& game, engine::Tally& tally)
      : game_(game),
        tally_(tally),
        catalogue_(game, tally),
        classes_(game.source, catalogue_.assets.with_extension(".cs")) {}

  void run() && {
    for (const char* extension : {".prefab", ".unity"})
      for (const std::string& path : catalogue_.assets.with_extension(extension))
        has_unread_scene_ |= !catalogue_.open(path, [&](const File& file) { add_file(path, file); });
    const bool has_computed_state = follow_animator_calls(catalogue_, attached_to(Class::animator), classes_, tally_);
    follow_legacy_calls(catalogue_, legacy_players_, attached_to(Class::animation), classes_, tally_);
    targets_.finish();
    const auto may_name = [&](const std::string& state) {
      return scene_texts_.contains(state) ||
             !classes_.scripts.mentioning({'"' + state + '"', '.' + state + '"'}).empty();
    };
    for (const engine::StateGraph& graph : catalogue_.graphs)
      find_stuck_states(graph, {may_name, has_computed_state || has_unread_scene_}, tally_);
    note_unplayed();
  }

 private:
  bool uses_animator(const std::string& guid) {
    const auto [entry, is_new] = uses_animator_.try_emplace(guid);
    if (const engine::Script* script = is_new ? classes_.at(catalogue_.assets.path_of(guid).value_or("")) : nullptr)
      entry->second = script->mentions("Animator") || std::ranges::any_of(legacy_signs, [&](const std::string& sign) {
                        return script->mentions(sign);
                      });
    return entry->second;
  }

  void add_file(const std::string& path, const File& file) {
    for (const Object& object : file.objects())
      if (!object.is_stripped) follow_links(path, file, object);
    const Hierarchy hierarchy = expander_.expand(path, file);
    for (const GameObject& object : hierarchy.objects) {
      if (const auto guid = player_on(&object, Class::animator); guid && catalogue_.controllers.contains(*guid))
        targets_.check(hierarchy, object, catalogue_.controllers.at(*guid).clips, path);
      if (const auto key = player_on(&object, Class::animation))
        targets_.check(hierarchy, object, legacy_players_.at(*key).clips, path);
      for (const Component& component : object.components)
        if (component.type == Class::script && uses_animator(component.guid))
          for (const Class player : {Class::animator, Class::animation}) attach(hierarchy, object, component, player);
    }
  }

  void follow_links(const std::string& path, const File& file, const Object& object) {
    if (object.type == Class::animator) {
      const Object* owner = file.find(object["m_GameObject"]);
      catalogue_.follow(
          path, object["m_Controller"],
          fmt::format("the Animator of {} has a controller", text::quoted(owner != nullptr ? owner->name() : "")));
    }
    if (object.type == Class::prefab_instance && object.mentions("propertyPath: m_Controller"))
      for (const Value& change : object["m_Modification"]["m_Modifications"].items)
        if (change["propertyPath"].text == "m_Controller")
          catalogue_.follow(path, change["objectReference"], "an instance has a controller");
    if (object.type == Class::animation)
      for (const Value& clip : object["m_Animations"].items)
        if (catalogue_.follow(path, clip, "a legacy Animation has a clip")) require_legacy(path, clip);
    // A script or a legacy Animation may be given a clip, and a button may call `Play` with a text.
    if (object.type == Class::script || object.type == Class::animation)
      catalogue_.played.merge(guids_in(object.text()));
    if (object.type == Class::script && object.mentions("m_MethodName: Play")) add_texts(object.fields());
  }

  void require_legacy(const std::string& path, const Value& link) {
    const std::string guid = Link(link).guid;
    if (const auto clip = catalogue_.clips.find(guid); clip != catalogue_.clips.end() && !clip->second.is_legacy)
      tally_.broken(
          {{path, link.line, guid},
           fmt::format("a legacy Animation has a clip of {}, which is not marked as legacy, so it cannot play it",
                       path::file_name(catalogue_.assets.path_of(guid).value())),
           true},
          "legacy");
  }

  void add_texts(const Value& value) {
    if (value.key == "m_StringArgument") scene_texts_.insert(value.text);
    for (const Value& item : value.items) add_texts(item);
  }

  /// What an attachment knows the object's Animator or Animation by.
  std::optional<std::string> player_on(const GameObject* holder, Class type) {
    const Component* component = holder != nullptr ? holder->find(type) : nullptr;
    if (component == nullptr) return std::nullopt;
    if (type == Class::animator) return component->guid;
    const LegacyPlayer player(catalogue_, *component);
    return legacy_players_.try_emplace(player.key, player).first->first;
  }

  std::vector<Attachment> attached_to(Class type) { return {attachments_[type].begin(), attachments_[type].end()}; }

  void attach(const Hierarchy& hierarchy, const GameObject& object, const Component& script, Class type) {
    Attachment attachment{catalogue_.assets.path_of(script.guid).value(), player_on(&object, type),
                          player_on(hierarchy.first_with(type, object), type)};
    for (const auto& [field, target] : script.objects)
      if (const auto player = player_on(&hierarchy.objects[target], type)) attachment.by_field[field] = *player;
    attachment.texts = script.texts;
    for (const auto& [field, text] : script.texts) scene_texts_.insert(text.name);
    attachments_[type].insert(std::move(attachment));
  }

  /// A script may load any file under Resources by its name, and a ScriptableObject may hold a clip.
  void note_unplayed() {
    constexpr std::uint64_t largest_object = 1U << 20U;
    if (catalogue_.has_unread_controller || has_unread_scene_ || catalogue_.controllers.empty()) return;
    for (const std::string& path : catalogue_.assets.with_extension(".asset"))
      if (game_.source.stat(path).size < largest_object)
        catalogue_.played.merge(guids_in(io::text_if_any(game_.source, path)));
    for (const auto& [guid, path] : catalogue_.assets.paths())
      if ((path::extension(path) == ".fbx" || path::extension(path) == ".anim") && !catalogue_.played.contains(guid) &&
          path.find("/Resources/") == std::string::npos)
        tally_.unplayed(path);
  }

  const engine::Game& game_;
  engine::Tally& tally_;
  Catalogue catalogue_;
  Classes classes_;
  ClipTargets targets_{catalogue_, classes_, tally_};
  Expander expander_{game_, catalogue_.assets, [this](const std::string& guid) { return uses_animator(guid); }};
  std::map<Class, std::set<Attachment>> attachments_;  ///< by the class of player
  std::map<std::string, LegacyPlayer> legacy_players_;
  std::map<std::string, bool> uses_animator_;
  std::set<std::string> scene_texts_;  ///< that may name a state
  bool has_unread_scene_ = false;
};

}  // namespace
}  // namespace animaudit::unity

const animaudit::engine::Engine animaudit::engine::unity_engine{
    .name = "Unity",
    .kind = "unity",
    .marker = "ProjectSettings",
    .script_endings = {".cs"},
    .names_takes = false,
    .follow = [](const Game& game, Tally& tally) { unity::SceneSurvey(game, tally).run(); },
    .index = unity::index_scenes};
