// Unity's clips, controllers and timelines, and the import settings of its models.

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

#include "oracles/asset/plain_formats.hpp"
#include "oracles/formats/unity/curves.hpp"
#include "oracles/formats/unity/file.hpp"
#include "oracles/formats/unity/state_graphs.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/engine/asset.hpp"

namespace animaudit::unity {
namespace {

/// Whether a field plays no part in the game. `holder` is the key of the list that its map is in, if any.
bool is_inert(std::string_view key, std::string_view holder) {
  static const std::set<std::string_view> keys{
      // The editor's bookkeeping.
      "serializedVersion", "m_ObjectHideFlags", "m_EditorHideFlags", "m_EditorClassIdentifier",
      "m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset", "m_PrefabParentObject", "m_PrefabInternal",
      "fileFormatVersion", "timeCreated", "licenseType", "animationImportErrors", "animationImportWarnings",
      "animationRetargetingWarnings",
      // The layout of the graph.
      "m_AnyStatePosition", "m_EntryPosition", "m_ExitPosition", "m_ParentStateMachinePosition",
      // Copies and hashes of the curves, and how the editor drags their tangents.
      "m_EditorCurves", "m_EulerEditorCurves", "m_ClipBindingConstant", "tangentMode"};
  // Among a blend tree's children it is a coordinate of the blend.
  if (key == "m_Position") return holder != "m_Childs";
  // A parameter points back to its controller.
  return keys.contains(key) || (key == "m_Controller" && holder == "m_AnimatorParameters");
}

/// What names a member of a list whose order means nothing. Empty for any other list.
std::string name_in_list(const Value& item, std::string_view list) {
  if (list == "m_AnimatorParameters") return text::quoted(item["m_Name"].text);
  if (list == "clipAnimations") return text::quoted(item["name"].text);
  if (!list.ends_with("Curves") || !path_of_curve(item).exists()) return "";
  return text::quoted(path_of_curve(item).text) + (item["attribute"].exists() ? " " + item["attribute"].text : "");
}

/// Follows the links from a file's main object, so that ids and the objects that nothing leads to play no part.
class Meaning {
 public:
  engine::Contents of_asset(const File& file) && {
    file_ = &file;
    const auto is_main = [](const Object& each) { return each["m_ObjectHideFlags"].text == "0"; };
    // Unity numbers the main object by its class, as in 7400000.
    const auto is_numbered_so = [](const Object& each) {
      return each.id == fmt::format("{}00000", static_cast<int>(each.type));
    };
    auto main = std::ranges::find_if(file.objects(), is_numbered_so);
    if (main == file.objects().end()) main = std::ranges::find_if(file.objects(), is_main);
    name_of(main != file.objects().end() ? *main : file.objects().front());
    for (; !pending_.empty(); pending_.pop_front()) add_part(*pending_.front());
    return std::move(contents_);
  }

  engine::Contents of_import(const Value& meta) && {
    const Value& importer = meta["ModelImporter"];
    if (!importer.exists()) throw io::ReadError(io::Fault::unreadable, "has no ModelImporter");
    contents_.fields.add(contents_.add_part("the import"), json_of(importer, "", 0));
    return std::move(contents_);
  }

 private:
  static std::string_view kind_of(const Object& object) {
    static const std::map<Class, std::string_view> kinds{{Class::clip, "clip"},
                                                         {Class::controller, "controller"},
                                                         {Class::state, "state"},
                                                         {Class::machine, "state machine"},
                                                         {Class::override_controller, "override controller"},
                                                         {Class::script, "object"}};
    return kinds.contains(object.type) ? kinds.at(object.type) : "";
  }

  /// Namesakes are numbered in the order in which they are reached.
  const std::string& name_of(const Object& object) {
    const auto [entry, is_new] = names_.try_emplace(&object);
    if (!is_new) return entry->second;
    const std::string_view kind = kind_of(object).empty() ? "object" : kind_of(object);
    entry->second = fmt::format("{} {}", kind, text::quoted(object["m_Name"].text));
    if (const std::size_t count = ++namesakes_[entry->second]; count > 1) entry->second += fmt::format(" ({})", count);
    pending_.push_back(&object);
    return entry->second;
  }

  void add_part(const Object& object) {
    if (object.type == Class::clip && !object["m_Events"].exists())
      throw io::ReadError(io::Fault::unreadable, "has a clip that is cut short", object.fields().line);
    if (object.type == Class::clip)
      contents_.clips.emplace_back(clip_of(object, samples_, sampled_)).part = names_.at(&object);
    if (object.type == Class::clip && object["m_Legacy"].text == "1") contents_.add_name("clip", object["m_Name"].text);
    if (object.type == Class::controller) contents_.graphs = state_graphs({}, *file_, object);
    if (object.type == Class::state) contents_.add_name("state", object["m_Name"].text);
    for (const Value& parameter : object["m_AnimatorParameters"].items)
      contents_.add_name("parameter", parameter["m_Name"].text);
    contents_.fields.add(contents_.add_part(names_.at(&object)), json_of(object.fields(), "", 0));
  }

  /// Transitions and blend trees are written out where they are used.
  Json json_of_link(const Value& value, std::size_t depth) {
    const Link link(value);
    if (!link.is_local()) return link.is_set() ? Json(link.guid + "/" + link.id) : Json();
    const Object* object = file_ != nullptr ? file_->find(value) : nullptr;
    if (object == nullptr) return "the missing object " + link.id;
    return kind_of(*object).empty() ? json_of(object->fields(), "", depth + 1) : Json(name_of(*object));
  }

  Json json_of(const Value& value, std::string_view holder, std::size_t depth) {
    budget_.spend(value, depth);
    if (value["fileID"].exists()) return json_of_link(value, depth);
    if (value.kind == Value::Kind::list) return json_of_list(value, depth);
    if (value.kind != Value::Kind::map) return engine::scalar_of(value);
    Json members = Json::object();
    for (const Value& member : value.items)
      if (!is_inert(member.key, holder) && !sampled_.contains(&member))
        put(members, member.key, json_of(member, "", depth + 1));
    return members;
  }

  Json json_of_list(const Value& list, std::size_t depth) {
    const bool is_named = !list.items.empty() && !name_in_list(list.items.front(), list.key).empty();
    Json all = is_named ? Json::object() : Json::array();
    for (const Value& item : list.items) {
      Json json = json_of(item, list.key, depth + 1);
      // A curve's keys are one field, and not a dozen each.
      if (list.key == "m_Curve" || list.key == "curve") json = canonical_text(json);
      is_named ? put(all, name_in_list(item, list.key), std::move(json)) : all.push_back(std::move(json));
    }
    return all;
  }

  /// Old files repeat a key in one map.
  void put(Json& members, std::string key, Json json) const {
    if (members.contains(key)) key += fmt::format(" ({})", members.size());
    members[key] = std::move(json);
  }

  const File* file_ = nullptr;
  engine::Contents contents_;
  engine::Budget budget_;
  engine::SampleBudget samples_;
  std::set<const Value*> sampled_;  ///< the lists of keys that are compared by what they play
  std::map<const Object*, std::string> names_;
  std::map<std::string, std::size_t> namesakes_;
  std::deque<const Object*> pending_;
};

std::unique_ptr<Asset> read_unity(const io::Source& source, const std::string& path, const LoadOptions& options) {
  std::string text = io::with_line_feeds(unicode::decode_text(io::read_file(source, path, options.limits)));
  return engine::make_asset(path::extension(path) == ".meta" ? Meaning().of_import(parse_yaml(text))
                                                             : Meaning().of_asset(File(std::move(text))),
                            source, format.kind, path, options);
}

/// Unity can also write its assets in binary, and others write `.anim` too. Those are counted as not checked.
bool claims_unity(const io::Source& source, const std::string& path, bool /*is_named*/,
                  const LoadOptions& /*options*/) {
  constexpr std::size_t head_size = 512;
  const std::string extension = path::extension(path);
  if (extension == ".meta") return true;
  const std::string head = io::peek_text(source, path, head_size);
  if (extension == ".asset") return head.find("\nAnimationClip:") != std::string::npos;
  return head.find("tag:unity3d.com") != std::string::npos;
}

}  // namespace

const Format format{.kind = "unity",
                    .read = read_unity,
                    .missing_views = engine::missing_views,
                    .restore = engine::restore,
                    .shared = SharedEndings{{".anim", ".controller", ".overridecontroller", ".playable", ".asset",
                                             ".fbx.meta", ".dae.meta", ".blend.meta"},
                                            claims_unity}};

}  // namespace animaudit::unity
