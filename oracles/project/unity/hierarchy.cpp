#include "oracles/project/unity/hierarchy.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "oracles/formats/unity/import.hpp"
#include "oracles/io/number.hpp"
#include "oracles/model/motion/mirror.hpp"

namespace animaudit::unity {
namespace {

/// Mirrored into right-handed space, as the curves are.
motion::Trs rest_of(const Object& transform) {
  const auto number = [&](const char* field, const char* axis, double usual) {
    return io::parse_number(transform[field][axis].text).value_or(usual);
  };
  const auto vector = [&](const char* field, double usual) {
    return motion::Vec3{number(field, "x", usual), number(field, "y", usual), number(field, "z", usual)};
  };
  const motion::Vec3 axis = vector("m_LocalRotation", 0);
  return {motion::reflected(vector("m_LocalPosition", 0)),
          motion::reflected(motion::Quat{number("m_LocalRotation", "w", 1), axis.x, axis.y, axis.z}),
          vector("m_LocalScale", 1)};
}

}  // namespace

const Component* GameObject::find(Class type) const {
  const auto found = std::ranges::find(components, type, &Component::type);
  return found != components.end() ? &*found : nullptr;
}

Hierarchy::Destination Hierarchy::follow(const GameObject& from, std::string_view path) const {
  if (path.empty()) return {&from};
  bool is_absent = !from.is_open;
  // Several children may have one name, and a name may have a slash.
  for (const std::size_t index : from.children) {
    const GameObject& child = objects[index];
    if (path == child.name) return {&child};
    if (child.name.empty() && child.is_open) is_absent = false;
    if (!path.starts_with(child.name + "/")) continue;
    const Destination below = follow(child, path.substr(child.name.size() + 1));
    if (below.object != nullptr) return below;
    is_absent &= below.is_absent;
  }
  return {nullptr, is_absent};
}

const GameObject* Hierarchy::first_with(Class type, const GameObject& from) const {
  if (from.find(type) != nullptr) return &from;
  for (const std::size_t child : from.children)
    if (const GameObject* found = first_with(type, objects[child])) return found;
  return nullptr;
}

engine::Skeleton Hierarchy::skeleton_under(const GameObject& root) const {
  engine::Skeleton skeleton{{.name = root.name}};
  std::vector<const GameObject*> sources{&root};
  for (std::size_t parent = 0; parent < sources.size(); ++parent) {
    for (const std::size_t index : sources[parent]->children) {
      const GameObject& child = objects[index];
      sources.push_back(&child);
      skeleton.push_back({child.name, static_cast<int>(parent),
                          child.transform != nullptr ? rest_of(*child.transform) : child.rest,
                          parent == 0 ? child.name : skeleton[parent].address + "/" + child.name});
    }
  }
  return skeleton;
}

Hierarchy hierarchy_of(const engine::Model& model, const std::string& name, const std::string& meta) {
  // An old `.meta` lists "400002: Hips", and a newer one "4: 400002" with "second: Hips" on the next line.
  static const RE2 id_line(R"((?m)^ +(?:(\d{6,}): |\d+: (-?\d{6,})\r?\n +second: )([^\r\n]*))");
  double scale = scale_factor_in(meta);
  if (meta.find("useFileScale: 0") == std::string::npos) scale *= model.metres_per_unit;
  // A model's only top node becomes the root, unless the import is told to keep it under one.
  const bool has_own_root = std::ranges::count(model.nodes, motion::no_parent, &engine::Bone::parent) == 1 &&
                            meta.find("preserveHierarchy: 1") == std::string::npos;
  Hierarchy made;
  if (!has_own_root) made.objects.push_back({.is_in_model = true});
  const std::size_t first = made.objects.size();
  std::map<std::string, std::size_t> by_name{{"//RootNode", 0}};
  for (const engine::Bone& node : model.nodes) {
    if (!made.objects.empty())
      made.objects[node.parent == motion::no_parent ? 0 : first + static_cast<std::size_t>(node.parent)]
          .children.push_back(made.objects.size());
    by_name.emplace(node.name, made.objects.size());
    made.objects.push_back({.name = node.name,
                            .rest = {node.rest.translation * scale, node.rest.rotation, node.rest.scale},
                            .is_in_model = true});
  }
  made.objects.front().name = name;
  // Newer ids are hashes of a node's path, and so are the same for the root's object, transform and Animator in all.
  for (const char* id : {"919132149155446097", "-8679921383154817045", "5866666021909216657"}) made.by_id[id] = 0;
  std::array<std::string, 3> parts;
  for (re2::StringPiece rest(meta); RE2::FindAndConsume(&rest, id_line, parts.data(), &parts[1], &parts[2]);)
    if (by_name.contains(parts[2])) made.by_id[parts[0] + parts[1]] = by_name.at(parts[2]);
  return made;
}

}  // namespace animaudit::unity
