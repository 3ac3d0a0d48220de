#include "oracles/formats/rive/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "oracles/formats/rive/links.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

using Kind = Name::Kind;

constexpr std::size_t deepest_path = 16;
constexpr std::size_t most_nested_names = 20'000;

template <class Named>
std::string name_at(const std::vector<Named>& parts, std::uint32_t id) {
  return id < parts.size() ? std::string(parts[id].name()) : std::string();
}

/// Tells, name after name, whether one came before.
class Repeats {
 public:
  bool operator()(std::string_view name) { return !seen_.insert(name).second; }

 private:
  std::set<std::string_view> seen_;
};

class Collector {
 public:
  explicit Collector(const Scene& scene) : scene_(scene) {
    for (const Artboard& artboard : scene.artboards) {
      Objects& reachable = reachable_[&artboard];
      for (const Object* object : artboard.components)
        if (is_a(object, Type::NestedInput) ||
            ((is_a(object, Type::NestedArtboard) || is_a(object, Type::TextValueRun)) && !object->name().empty()))
          reachable.push_back(object);
    }
  }

  Names run() && {
    names_.all.reserve(usual_count());
    Repeats artboards;
    for (const Artboard& artboard : scene_.artboards) add_artboard(artboard, artboards(artboard.name()));
    Repeats models;
    for (const ViewModel& model : scene_.view_models) add_view_model(model, models(model.name()));
    Repeats enums;
    for (const Enum& each : scene_.enums) {
      begin(Kind::enumeration, each, enums(each.name()));
      for (const Object* value : each.values) add(Kind::enum_value, *value).name = value->text(Key::DataEnumValue_key);
    }
    for (const FileAsset& asset : scene_.assets)
      names_.all.push_back({.kind = Kind::asset,
                            .name = asset.unique_name(),
                            .type = std::string(asset.kind()),
                            .detail = std::string(name_of(asset.storage())),
                            .offset = asset.object->offset});
    return std::move(names_);
  }

 private:
  /// A name is large, and growing the list moves them all.
  std::size_t usual_count() const {
    std::size_t count = scene_.assets.size();
    for (const Artboard& artboard : scene_.artboards) {
      count += 1 + artboard.animations.size() + reachable_.at(&artboard).size();
      for (const Machine& machine : artboard.machines) count += 1 + machine.inputs.size() + machine.layers.size();
    }
    return count + count / 2;
  }

  Name& begin(Kind kind, const Part& owner, bool is_repeat) {
    owner_ = owner.name();
    is_hidden_ = is_repeat;
    return names_.all.emplace_back(Name{.kind = kind, .name = owner_, .offset = owner.object->offset});
  }

  Name& add(Kind kind, const Object& object, std::string_view within = {}, std::string_view type = {}) {
    return names_.all.emplace_back(Name{kind,
                                        owner_,
                                        std::string(within),
                                        std::string(object.name()),
                                        std::string(type),
                                        {},
                                        object.offset,
                                        is_hidden_});
  }

  void add_artboard(const Artboard& artboard, bool is_repeat) {
    begin(Kind::artboard, artboard, is_repeat).detail =
        name_at(scene_.view_models, artboard.object->whole(Key::Artboard_viewModelId));
    for (const Animation& animation : artboard.animations) add(Kind::animation, *animation.object);
    Repeats machines;
    for (const Machine& machine : artboard.machines) {
      add(Kind::machine, *machine.object);
      is_hidden_ = machines(machine.name()) || is_repeat;
      for (const Object* input : machine.inputs)
        if (input != nullptr) add(Kind::input, *input, machine.name(), input_type(*input));
      for (const Layer& layer : machine.layers) add(Kind::layer, *layer.object, machine.name());
      is_hidden_ = is_repeat;
    }
    for (const Object* object : artboard.components)
      if (is_a(object, Type::Event) && !object->name().empty()) add(Kind::event, *object);
    add_contents(artboard, "");
  }

  void add_contents(const Artboard& artboard, const std::string& path) {
    if (std::find(trail_.begin(), trail_.end(), &artboard) != trail_.end()) return;
    const Objects& reachable = reachable_[&artboard];
    if (!path.empty()) nested_names_ += reachable.size();
    if (!path.empty() && (trail_.size() >= deepest_path || nested_names_ > most_nested_names)) {
      names_.has_every_path = false;
      return;
    }
    trail_.push_back(&artboard);
    const auto path_to = [&](const Object& nested) {
      return fmt::format("{}{}{}", path, path.empty() ? "" : "/", nested.name());
    };
    // A path leads through the first nested artboard of each name.
    std::map<std::string_view, const Object*> first;
    for (const Object* object : reachable)
      if (object->is(Type::NestedArtboard)) first.emplace(object->name(), object);
    for (const Object* object : reachable) {
      if (object->is(Type::TextValueRun)) {
        add(Kind::text_run, *object, path);
      } else if (object->is(Type::NestedArtboard)) {
        const Artboard* shown = shown_by(scene_, *object);
        Name& nested = add(Kind::nested, *object);
        nested.name = path_to(*object);
        nested.detail = shown != nullptr ? shown->name() : "";
        if (shown != nullptr && first[object->name()] == object) add_contents(*shown, path_to(*object));
      } else if (const Object* input = exposed_by(scene_, artboard, *object)) {
        const Object* host = artboard.components[artboard.parent_of(object->whole(Key::Component_parentId))];
        if (first[host->name()] == host) add(Kind::nested_input, *input, path_to(*host), input_type(*input));
      }
    }
    trail_.pop_back();
  }

  void add_view_model(const ViewModel& model, bool is_repeat) {
    begin(Kind::view_model, model, is_repeat);
    for (const Object* property : model.properties) {
      Name& name = add(Kind::property, *property, {}, property_type(*property));
      if (property->is(Type::ViewModelPropertyViewModel))
        name.detail =
            name_at(scene_.view_models, property->whole(Key::ViewModelPropertyViewModel_viewModelReferenceId));
      if (property->is(Type::ViewModelPropertyEnumCustom))
        name.detail = name_at(scene_.enums, property->whole(Key::ViewModelPropertyEnumCustom_enumId));
    }
    for (const Instance& instance : model.instances) add(Kind::instance, *instance.object);
  }

  const Scene& scene_;
  std::map<const Artboard*, Objects> reachable_;
  Names names_;
  std::string owner_;
  bool is_hidden_ = false;
  std::vector<const Artboard*> trail_;
  std::size_t nested_names_ = 0;
};

}  // namespace

std::string_view name_of(Name::Kind kind) {
  constexpr std::array<std::string_view, 15> names{
      "artboard", "animation",  "state machine", "input",    "layer", "nested artboard", "nested input", "text run",
      "event",    "view model", "property",      "instance", "enum",  "enum value",      "asset"};
  return names[static_cast<std::size_t>(kind)];
}

std::string Name::subject() const {
  std::string joined;
  for (const std::string* part : {&owner, &within})
    if (!part->empty()) joined.append(*part).append("/");
  return joined + name;
}

std::string Name::place() const {
  const std::string inner =
      within.empty()
          ? ""
          : fmt::format(" {} {}", kind == Kind::input || kind == Kind::layer ? "of" : "at", text::quoted(within));
  return owner.empty() ? inner : fmt::format("{} in {}", inner, text::quoted(owner));
}

std::string Name::description() const {
  return fmt::format("the {}{}{} {}{}", type, type.empty() ? "" : " ", name_of(kind), text::quoted(name), place());
}

const Name* Names::find(const Name& wanted) const {
  const auto found = std::find_if(all.begin(), all.end(), [&](const Name& each) {
    return !each.is_hidden && each.is_sibling_of(wanted) && each.name == wanted.name;
  });
  return found != all.end() ? &*found : nullptr;
}

std::vector<std::string> Names::siblings(const Name& wanted) const {
  std::vector<std::string> names;
  for (const Name& each : all)
    if (!each.is_hidden && each.is_sibling_of(wanted)) names.push_back(each.name);
  return names;
}

const Name* Names::default_artboard() const {
  return !all.empty() && all.front().kind == Kind::artboard ? &all.front() : nullptr;
}

Names names_of(const Scene& scene) { return Collector(scene).run(); }

}  // namespace animaudit::rive
