// Expands the instances in a Unity scene or prefab.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/unity/hierarchy.hpp"

namespace animaudit::unity {
namespace {

bool is_transform(const Object& object) {
  return object.type == Class::transform || object.type == Class::rect_transform;
}

/// Before Unity 2018.3 the keys had other names. A prefab's own file then had an instance of nothing.
std::string source_of(const Object& instance) {
  const std::string_view guid = instance.guid_under("m_SourcePrefab:");
  return std::string(guid.empty() ? instance.guid_under("m_ParentPrefab:") : guid);
}

std::string either_id(const Object& object, std::string_view key, std::string_view old_key) {
  return std::string(object.id_under(key).empty() ? object.id_under(old_key) : object.id_under(key));
}

/// What a part of an instance is called in the file that has the instance.
std::string id_within(const std::string& instance, const std::string& part) {
  std::array<std::int64_t, 2> ids{};
  std::from_chars(instance.data(), instance.data() + instance.size(), ids[0]);
  std::from_chars(part.data(), part.data() + part.size(), ids[1]);
  return std::to_string(static_cast<std::uint64_t>(ids[0] ^ ids[1]) & (~std::uint64_t{0} >> 1U));
}

}  // namespace

/// Each object goes by the links that lead from it. They are found in the text, since parsing a whole scene is slow.
struct FileLinks {
  using ById = std::multimap<std::string, const Object*>;

  explicit FileLinks(const File& file) {
    for (const Object& object : file.objects()) {
      if (object.is_stripped) {
        parts.emplace(either_id(object, "m_PrefabInstance:", "m_PrefabInternal:"), &object);
      } else if (object.type == Class::prefab_instance) {
        if (!source_of(object).empty()) children.emplace(object.id_under("m_TransformParent:"), &object);
      } else if (!object.id_under("m_GameObject:").empty()) {
        components.emplace(object.id_under("m_GameObject:"), &object);
        if (is_transform(object)) children.emplace(object.id_under("m_Father:"), &object);
      }
    }
  }

  static std::vector<const Object*> at(const ById& links, const std::string& id) {
    std::vector<const Object*> found;
    for (auto [each, end] = links.equal_range(id); each != end; ++each) found.push_back(each->second);
    return found;
  }

  ById children;    ///< transforms and instances, by their parent, which is "0" at the top
  ById components;  ///< by their object
  ById parts;       ///< the stand-ins for the parts of an instance, by the instance
};

class Expander::Expansion {
 public:
  Expansion(Expander& expander, const std::string& path, const File& file, std::size_t depth)
      : expander_(expander), path_(path), file_(file), links_(file), depth_(depth) {}

  Hierarchy run(bool is_whole) && {
    for (const Object* root : FileLinks::at(links_.children, "0")) add(*root, is_whole, 0);
    for (const PendingLink& link : pending_) {
      auto& objects = made_.objects[link.object].components[link.component].objects;
      objects.erase(link.field);
      if (made_.by_id.contains(link.id)) objects[link.field] = made_.by_id.at(link.id);
    }
    return std::move(made_);
  }

 private:
  /// A field may lead to an object that is not made yet.
  struct PendingLink {
    std::size_t object;
    std::size_t component;
    std::string field;
    std::string id;
  };

  std::size_t add_object(GameObject object) {
    constexpr std::size_t most_objects = 500'000;
    if (made_.objects.size() >= most_objects)
      throw io::ReadError(io::Fault::limit, fmt::format("has more than {} objects with its instances", most_objects));
    made_.objects.push_back(std::move(object));
    return made_.objects.size() - 1;
  }

  std::optional<std::size_t> add(const Object& object, bool is_whole, std::size_t depth) {
    engine::limit_depth(depth, 0);
    if (object.type == Class::prefab_instance) return add_instance(object, is_whole, depth);
    const Object* owner = file_.find(std::string(object.id_under("m_GameObject:")));
    if (owner == nullptr) return std::nullopt;
    const std::size_t index = add_object({.name = owner->name(), .transform = &object});
    add_components(owner->id, index);
    add_children(object.id, index, is_whole || made_.objects[index].plays_clips(), depth);
    return index;
  }

  void add_children(const std::string& transform, std::size_t parent, bool is_whole, std::size_t depth) {
    made_.by_id[transform] = parent;
    for (const Object* child : FileLinks::at(links_.children, transform))
      if (const auto index = add(*child, is_whole, depth + 1)) made_.objects[parent].children.push_back(*index);
  }

  void add_components(const std::string& owner, std::size_t index) {
    made_.by_id[owner] = index;
    for (const Object* object : FileLinks::at(links_.components, owner)) {
      made_.by_id[object->id] = index;
      const Component& component = made_.objects[index].components.emplace_back(Component{
          object->type, std::string(object->guid_under(object->type == Class::script ? "m_Script:" : "m_Controller:")),
          object});
      if (object->type != Class::script || !expander_.uses_animator_(component.guid)) continue;
      for (const Value& field : object->fields().items)
        set_field(index, made_.objects[index].components.size() - 1, field.key, field);
    }
  }

  void set_field(std::size_t object, std::size_t component, const std::string& field, const Value& value) {
    if (value["fileID"].exists())
      pending_.push_back({object, component, field, Link(value).is_local() ? Link(value).id : ""});
    if (value.kind == Value::Kind::word || value.kind == Value::Kind::text)
      made_.objects[object].components[component].texts[field] = {path_, value.line, value.text};
  }

  /// The copy of a prefab's or a model's objects, with its root first.
  std::size_t copy_of(const Hierarchy& source) {
    const std::size_t first = made_.objects.size();
    if (source.objects.empty()) add_object({.is_open = true});
    for (GameObject object : source.objects) {
      for (std::size_t& child : object.children) child += first;
      for (Component& component : object.components)
        for (auto& [field, target] : component.objects) target += first;
      add_object(std::move(object));
    }
    return first;
  }

  std::optional<std::size_t> add_instance(const Object& instance, bool is_whole, std::size_t depth) {
    const std::vector<const Object*> parts = FileLinks::at(links_.parts, instance.id);
    const bool has_additions = std::ranges::any_of(parts, [&](const Object* part) {
      return links_.components.contains(part->id) || links_.children.contains(part->id);
    });
    const bool sets_controller = instance.mentions("propertyPath: m_Controller");
    if (!is_whole && !has_additions && !sets_controller && !expander_.has_animator(source_of(instance)))
      return std::nullopt;
    const Hierarchy& source =
        expander_.source(source_of(instance), is_whole || has_additions || sets_controller, depth_ + 1);
    const std::size_t root = copy_of(source);
    const std::size_t end = made_.objects.size();
    const auto part_with = [&](const std::string& id) {
      return source.by_id.contains(id) ? std::optional(root + source.by_id.at(id)) : std::nullopt;
    };
    for (const auto& [id, index] : source.by_id) made_.by_id[id_within(instance.id, id)] = root + index;
    for (const Value& change : instance["m_Modification"]["m_Modifications"].items)
      modify(change, part_with(Link(change["target"]).id), root);
    for (const Value& link : instance["m_Modification"]["m_RemovedGameObjects"].items)
      for (std::size_t each = root; each < end && part_with(Link(link).id); ++each)
        std::erase(made_.objects[each].children, part_with(Link(link).id));
    for (const Object* part : parts) {
      std::optional<std::size_t> index =
          part_with(either_id(*part, "m_CorrespondingSourceObject:", "m_PrefabParentObject:"));
      if (!index && !links_.components.contains(part->id) && !links_.children.contains(part->id)) continue;
      // Something was added to a part that cannot be told, so it may be anywhere in the instance.
      for (std::size_t each = root; !index && each < end; ++each) made_.objects[each].is_open = true;
      if (!index) index = add_object({.is_open = true});
      add_components(part->id, *index);
      add_children(part->id, *index, true, depth);
    }
    return root;
  }

  void modify(const Value& change, std::optional<std::size_t> target, std::size_t root) {
    const std::string& property = change["propertyPath"].text;
    if (property == "m_Controller") {
      // A model's Animator is on its root, and in no file.
      std::vector<Component>& components = made_.objects[target.value_or(root)].components;
      std::erase_if(components, [](const Component& each) { return each.type == Class::animator; });
      components.push_back({Class::animator, Link(change["objectReference"]).guid});
    }
    if (property == "m_Name" && (target || made_.objects[root].is_open))
      made_.objects[target.value_or(root)].name = change["value"].text;
    if (!target) return;
    std::vector<Component>& components = made_.objects[*target].components;
    for (Component& component : components)
      if (component.type == Class::animation && property.starts_with("m_Animation")) component.saved = nullptr;
    for (std::size_t at = 0; at < components.size(); ++at)
      if (!components[at].texts.empty())
        set_field(*target, at, property,
                  components[at].texts.contains(property) ? change["value"] : change["objectReference"]);
  }

  Expander& expander_;
  const std::string& path_;
  const File& file_;
  FileLinks links_;
  std::size_t depth_;
  Hierarchy made_;
  std::vector<PendingLink> pending_;
};

Hierarchy Expander::expand(const std::string& path, const File& file) {
  return Expansion(*this, path, file, 0).run(false);
}

const File* Expander::prefab(const std::string& guid) {
  const auto [entry, is_new] = prefabs_.try_emplace(guid);
  const std::string path = assets_.path_of(guid).value_or("");
  if (!is_new || path::extension(path) != ".prefab") return entry->second.get();
  try {
    if (std::string text = io::read_text_file(game_.source, path); text::trim(text).starts_with("%YAML"))
      entry->second = std::make_unique<File>(std::move(text));
  } catch (const io::ReadError&) {
    // It is counted where it is read for its own sake.
    return nullptr;
  }
  return entry->second.get();
}

bool Expander::has_animator(const std::string& guid) {
  const auto [entry, is_new] = has_animator_.try_emplace(guid);
  const auto brings_one = [&](const Object& object) {
    return object.type == Class::animator || object.type == Class::animation ||
           (object.type == Class::prefab_instance &&
            (object.mentions("propertyPath: m_Controller") || has_animator(source_of(object))));
  };
  if (const File* file = is_new ? prefab(guid) : nullptr)
    entry->second = std::ranges::any_of(file->objects(), brings_one);
  return entry->second;
}

const Hierarchy& Expander::source(const std::string& guid, bool is_whole, std::size_t depth) {
  constexpr std::size_t deepest_instance = 32;
  const std::string path = assets_.path_of(guid).value_or("");
  const File* file = prefab(guid);
  const auto [entry, is_new] = sources_.try_emplace({guid, is_whole || file == nullptr});
  if (!is_new || path.empty() || depth > deepest_instance) return entry->second;
  if (file != nullptr) {
    entry->second = Expansion(*this, path, *file, depth).run(is_whole);
  } else if (const auto model = game_.model_at(path); model && !model->nodes.empty()) {
    entry->second = hierarchy_of(*model, std::string(path::stem(path)), io::text_if_any(game_.source, path + ".meta"));
  }
  return entry->second;
}

}  // namespace animaudit::unity
