#include "oracles/project/unity/catalogue.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <limits>

#include "oracles/formats/unity/curves.hpp"
#include "oracles/formats/unity/state_graphs.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/unity/part_ids.hpp"

namespace animaudit::unity {
namespace {

using engine::Reference;

/// Unity's own packages bring no clips for a game to play; those of others may.
bool lists_other_packages(const io::Source& source, const std::string& root) {
  static const RE2 package(R"re("([a-z][\w-]*\.[\w.-]+)"\s*:)re");
  const std::string manifest = io::text_if_any(source, path::join(root, "Packages/manifest.json"));
  std::string name;
  for (re2::StringPiece rest(manifest); RE2::FindAndConsume(&rest, package, &name);)
    if (!name.starts_with("com.unity.")) return true;
  return false;
}

/// Nothing for what every object or its Animator has, and for a class that others derive from.
std::optional<ClipFile::Property> property_in(const std::string& path, const Value& curve) {
  static const std::set<std::string> always_there{"", "0", "1", "4", "8", "25", "53", "56", "95", "224"};
  const auto type = io::parse_count(curve["classID"].text);
  if (always_there.contains(curve["classID"].text) || !type || *type > std::numeric_limits<std::uint16_t>::max())
    return std::nullopt;
  return ClipFile::Property{curve["path"].text,
                            static_cast<Class>(*type),
                            Link(curve["script"]).guid,
                            {path, curve["attribute"].line, curve["attribute"].text}};
}

/// Goes through all that a controller leads to. Its file also keeps objects that nothing refers to any more.
class ControllerWalk {
 public:
  ControllerWalk(const Catalogue& catalogue, const File& file, engine::Tally& tally, Controller& controller)
      : catalogue_(catalogue), file_(file), tally_(tally), controller_(controller) {}

  void from(const Object& root) {
    for (const Value& parameter : root["m_AnimatorParameters"].items) {
      const auto type = static_cast<std::uint8_t>(io::parse_count(parameter["m_Type"].text).value_or(0));
      controller_.parameters[parameter["m_Name"].text] = static_cast<ParameterType>(type);
    }
    for (const Value& layer : root["m_AnimatorLayers"].items) {
      controller_.layers.insert(layer["m_Name"].text);
      controller_.layer_numbers.insert(std::to_string(controller_.layer_numbers.size()));
    }
    for (pending_ = {{&root, "the controller"}}; !pending_.empty();) {
      auto [object, owner] = std::move(pending_.back());
      pending_.pop_back();
      if (object->type == Class::state) owner = "state " + text::quoted((*object)["m_Name"].text);
      if (object->type == Class::state || object->type == Class::machine)
        controller_.states.insert((*object)["m_Name"].text);
      if (object->type == Class::state) controller_.tags.insert((*object)["m_Tag"].text);
      check_parameters(*object, owner);
      follow_links(object->fields(), owner);
    }
  }

 private:
  void follow_links(const Value& value, const std::string& owner) {
    if (!value["fileID"].exists()) {
      for (const Value& item : value.items) follow_links(item, owner);
      return;
    }
    const Link link(value);
    if (const Object* object = file_.find(value)) {
      if (seen_.insert(object).second) pending_.emplace_back(object, owner);
    } else if (link.is_local()) {
      tally_.broken({{controller_.path, value.line, link.id},
                     fmt::format("{} leads to the object {}, which the file lacks", owner, link.id)});
    } else if (link.is_set() && value.key == "m_Motion") {
      controller_.clips.insert(link.guid);
      catalogue_.follow(controller_.path, value, owner + " plays a clip");
    }
  }

  void check_parameters(const Object& object, const std::string& owner) {
    using enum ParameterType;
    static const std::map<std::string, std::vector<ParameterType>> types_by_mode{{"1", {boolean, trigger}},
                                                                                 {"2", {boolean, trigger}},
                                                                                 {"3", {real, whole}},
                                                                                 {"4", {real, whole}},
                                                                                 {"6", {whole}},
                                                                                 {"7", {whole}}};
    for (const Value& condition : object["m_Conditions"].items) {
      const auto types = types_by_mode.find(condition["m_ConditionMode"].text);
      require(condition["m_ConditionEvent"],
              types != types_by_mode.end() ? types->second : std::vector<ParameterType>{}, "a transition tests");
    }
    for (const std::string use : {"m_Speed", "m_CycleOffset", "m_Time", "m_Mirror"})
      if (object[use + "ParameterActive"].text == "1")
        require(object[use + "Parameter"], {use == "m_Mirror" ? boolean : real}, owner + " reads");
    if (object.type != Class::blend_tree || object["m_Childs"].items.empty()) return;
    const std::string& blend = object["m_BlendType"].text;
    const std::string tree = fmt::format("the blend tree of {} reads", owner);
    const bool is_direct = blend == "4";
    if (!is_direct) require(object["m_BlendParameter"], {real}, tree);
    if (!is_direct && blend != "0") require(object["m_BlendParameterY"], {real}, tree);
    for (const Value& child : object["m_Childs"].items)
      if (is_direct) require(child["m_DirectBlendParameter"], {real}, tree);
  }

  /// Any type will do if `types` is empty.
  void require(const Value& name, const std::vector<ParameterType>& types, const std::string& user) {
    const Reference reference{controller_.path, name.line, name.text};
    const auto found = controller_.parameters.find(name.text);
    if (found == controller_.parameters.end()) {
      std::vector<std::string> names;
      names.reserve(controller_.parameters.size());
      for (const auto& [each, type] : controller_.parameters) names.push_back(each);
      tally_.broken({reference, fmt::format("{} the parameter {}, which the controller lacks{}", user,
                                            text::quoted(name.text), text::suggestion(name.text, names))});
    } else if (!types.empty() && std::ranges::count(types, found->second) == 0) {
      tally_.broken({reference, fmt::format("{} {} as {}, and it is {}", user, text::quoted(name.text),
                                            name_of(types.front()), name_of(found->second))});
    } else {
      tally_.sound(reference);
    }
  }

  const Catalogue& catalogue_;
  const File& file_;
  engine::Tally& tally_;
  Controller& controller_;
  std::vector<std::pair<const Object*, std::string>> pending_;
  std::set<const Object*> seen_;
};

}  // namespace

std::string_view name_of(ParameterType type) {
  using enum ParameterType;
  static const std::map<ParameterType, std::string_view> names{
      {real, "a float"}, {whole, "an int"}, {boolean, "a bool"}, {trigger, "a trigger"}};
  return names.contains(type) ? names.at(type) : "of an unknown type";
}

Catalogue::Catalogue(const engine::Game& game, engine::Tally& tally)
    : assets(game.source, game.root),
      has_other_packages(lists_other_packages(game.source, game.root)),
      game_(game),
      tally_(tally) {
  using Add = void (Catalogue::*)(const std::string&, const std::string&, const File&);
  const auto read_all = [&](std::string_view extension, Add add) {
    // A file without a `.meta` gets a new GUID when Unity opens the project, so it may be any that is missing.
    const std::vector<std::string>& files = assets.with_extension(std::string(extension));
    bool are_all_read = std::ranges::all_of(
        files, [&](const std::string& file) { return game.source.stat(file + ".meta").type == io::EntryType::file; });
    for (const auto& each : assets.paths())
      if (path::extension(each.second) == extension)
        are_all_read &= open(each.second, [&](const File& file) { (this->*add)(each.first, each.second, file); });
    return are_all_read;
  };
  // Each kind links only to the kinds before it.
  for (const auto& [guid, path] : assets.paths())
    if (path::extension(path) == ".fbx") add_model(guid, path);
  has_unread_clip = !read_all(".anim", &Catalogue::add_clip) || !assets.with_extension(".blend").empty() ||
                    !assets.with_extension(".dae").empty();
  has_unread_controller = !read_all(".controller", &Catalogue::add_controller);
  read_all(".overridecontroller", &Catalogue::add_override);
  // An audio track has an `m_Clip` too, and none of the fields of animation.
  for (const std::string& timeline : assets.with_extension(".playable"))
    open(timeline, [&](const File& file) {
      for (const Object& object : file.objects()) {
        played.merge(guids_in(object.text()));
        for (const char* key : {"m_Clip", "m_InfiniteClip"})
          if (object.mentions("m_MatchTargetFields:")) follow(timeline, object[key], "the timeline plays a clip");
      }
    });
}

bool Catalogue::follow(const std::string& from, const Value& link, const std::string& what) const {
  const Link to(link);
  if (!to.is_set() || to.is_local()) return true;
  const Reference reference{from, link.line, to.guid};
  static const RE2 built_in("0{16}[d-f]0{15}");
  const bool is_built_in = RE2::FullMatch(to.guid, built_in);
  if (const auto model = clips.find(to.guid); model != clips.end() && model->second.is_model &&
                                              !model->second.names.empty() && !model->second.names.contains(to.id)) {
    tally_.broken({reference, fmt::format("{} that is gone: {} no longer has one with the id {}", what,
                                          path::file_name(assets.path_of(to.guid).value()), to.id)});
    return false;
  }
  if (const auto clip = clips.find(to.guid);
      clip != clips.end() && (!clip->second.is_imported || (clip->second.is_legacy && link.key == "m_Motion"))) {
    tally_.broken(
        {reference, fmt::format("{} of {}, which is {}", what, path::file_name(assets.path_of(to.guid).value()),
                                clip->second.is_imported ? "legacy, so no controller can play it"
                                                         : "imported without animation")});
    return false;
  }
  if (is_built_in || assets.path_of(to.guid)) {
    tally_.sound(reference);
    return true;
  }
  tally_.broken({reference,
                 fmt::format("{} that is gone: no file has the GUID {}{}", what, to.guid,
                             has_other_packages ? ", unless it is in a package" : ""),
                 has_other_packages});
  return false;
}

bool Catalogue::follow_key(const std::string& from, const Value& link) {
  const Link to(link);
  const std::optional<std::string> file = assets.path_of(to.guid);
  if (!file) return follow(from, link, "a key shows an asset");
  const auto [entry, is_new] = sprite_ids_.try_emplace(to.guid);
  const std::string meta = is_new ? io::text_if_any(game_.source, *file + ".meta") : "";
  try {
    if (is_new) entry->second = ids_in_picture(meta);
  } catch (const io::ReadError& error) {
    tally_.unknown({*file + ".meta", error.line}, std::string("the file ") + error.what());
  }
  // Unity's own kinds of file, such as a material, are one object each.
  const bool is_whole_file = link["type"].text == "2";
  const Reference reference{from, link.line, to.guid};
  if (!entry->second && !is_whole_file) {
    tally_.unknown(reference, fmt::format("the parts of {} are not known", path::file_name(*file)));
  } else if (entry->second && !entry->second->contains(to.id)) {
    tally_.broken({reference, fmt::format("a key shows a sprite that is gone: {} no longer has one with the id {}",
                                          path::file_name(*file), to.id)});
    return false;
  } else if (game_.source.stat(*file).type != io::EntryType::file) {
    tally_.unknown(reference, fmt::format("only the .meta of {} is here", path::file_name(*file)));
  } else {
    tally_.sound(reference);
  }
  return true;
}

bool Catalogue::open(const std::string& path, const std::function<void(const File&)>& use) const try {
  std::string text = io::read_text_file(game_.source, path);
  if (!text::trim(text).starts_with("%YAML")) throw io::ReadError(io::Fault::unsupported, "is not saved as text");
  const bool is_scene = path.ends_with(".prefab") || path.ends_with(".unity");
  // Most objects of a scene are never parsed, so a conflict among them would go unseen.
  if (const std::size_t at = text.find("\n<<<<<<< "); at != std::string::npos && is_scene) {
    const auto line = static_cast<std::size_t>(std::ranges::count(std::string_view(text).substr(0, at), '\n')) + 2;
    tally_.broken({{path, line}, "the file has the marks of a merge conflict, so Unity cannot load it"});
    return false;
  }
  use(File(std::move(text)));
  return true;
} catch (const io::ReadError& error) {
  tally_.unknown({path, error.line}, std::string("the file ") + error.what());
  return false;
}

void Catalogue::add_controller(const std::string& guid, const std::string& path, const File& file) {
  const Object* root = file.first(Class::controller);
  if (root == nullptr) throw io::ReadError(io::Fault::unreadable, "has no controller");
  Controller controller{path};
  ControllerWalk(*this, file, tally_, controller).from(*root);
  played.insert(controller.clips.begin(), controller.clips.end());
  for (engine::StateGraph& graph : state_graphs(path, file, *root)) graphs.push_back(std::move(graph));
  controllers[guid] = std::move(controller);
}

void Catalogue::add_override(const std::string& guid, const std::string& path, const File& file) {
  const Object* root = file.first(Class::override_controller);
  if (root == nullptr) throw io::ReadError(io::Fault::unreadable, "has no override controller");
  follow(path, (*root)["m_Controller"], "it overrides a controller");
  const auto base = controllers.find(Link((*root)["m_Controller"]).guid);
  Controller controller = base != controllers.end() ? base->second : Controller{};
  for (const Value& pair : (*root)["m_Clips"].items) {
    if (!Link(pair["m_OverrideClip"]).is_set()) continue;
    follow(path, pair["m_OverrideClip"], "it plays a clip");
    controller.clips.erase(Link(pair["m_OriginalClip"]).guid);
    controller.clips.insert(*played.insert(Link(pair["m_OverrideClip"]).guid).first);
  }
  if (base != controllers.end()) controllers[guid] = std::move(controller);
}

void Catalogue::add_event(ClipFile& clip, const std::string& path, const Value& event) const {
  const Reference reference{path, event["functionName"].line, event["functionName"].text};
  if (reference.name.empty())
    return tally_.broken({reference, fmt::format("the event at {} has no function name", event["time"].text)});
  clip.events.push_back(reference);
}

void Catalogue::add_clip(const std::string& guid, const std::string& path, const File& file) {
  const Object* root = file.first(Class::clip);
  if (root == nullptr) throw io::ReadError(io::Fault::unreadable, "has no clip");
  ClipFile& clip = clips[guid];
  clip.is_legacy = (*root)["m_Legacy"].text == "1";
  clip.names = {{root->id, (*root)["m_Name"].text}};
  std::set<std::string> seen{""};
  std::set<std::tuple<std::string, Class, std::string>> seen_properties;
  for (const Value& list : root->fields().items) {
    if (!list.key.ends_with("Curves") || list.key.ends_with("EditorCurves")) continue;
    for (const Value& curve : list.items) {
      if (const Value& target = path_of_curve(curve); seen.insert(target.text).second)
        clip.paths.push_back({path, target.line, target.text});
      if (const auto property = property_in(path, curve);
          property &&
          seen_properties.emplace(property->path, property->type, property->script + property->field()).second)
        clip.properties.push_back(*property);
      if (list.key != "m_PPtrCurves") continue;
      // The frames of one curve are mostly lost together, so the first stands for the rest.
      for (const Value& key : curve["curve"].items)
        if (!follow_key(path, key["value"])) break;
    }
  }
  for (const Value& event : (*root)["m_Events"].items) add_event(clip, path, event);
}

void Catalogue::add_model(const std::string& guid, const std::string& path) try {
  const std::string meta = path + ".meta";
  const std::string text = io::read_text_file(game_.source, meta);
  const auto has = [&](std::string_view setting) { return text.find(setting) != std::string::npos; };
  ClipFile& clip = clips[guid];
  clip.is_imported = !has(" importAnimation: 0") && !has(" animationType: 0");
  clip.is_legacy = has(" animationType: 1");
  if (!has("takeName:") || !clip.is_imported) return;
  const Value importer = parse_yaml(text)["ModelImporter"];
  const std::vector<Value>& cuts = importer["animations"]["clipAnimations"].items;
  clip.has_several = cuts.size() > 1;
  clip.names = names_of_cuts(importer);
  clip.is_model = true;
  const auto model = game_.model_at(path);
  for (const Value& cut : cuts) {
    for (const Value& event : cut["events"].items) add_event(clip, meta, event);
    const Reference take{meta, cut["takeName"].line, cut["takeName"].text};
    if (!model) {
      tally_.unknown(take, "its model was not read");
    } else if (take.name.empty() || std::ranges::count(model->clips, take.name) > 0) {
      tally_.sound(take);
    } else {
      // Unity's own Standard Assets name other takes than the only one that their models have.
      tally_.broken(
          {take,
           fmt::format("the clip {} is cut from the take {}, and the model has {}", text::quoted(cut["name"].text),
                       text::quoted(take.name), model->clips.empty() ? "none" : "only " + text::listing(model->clips)),
           model->clips.size() == 1});
    }
  }
} catch (const io::ReadError& error) {
  tally_.unknown({path + ".meta", error.line}, std::string("the file ") + error.what());
}

}  // namespace animaudit::unity
