#include "oracles/formats/fbx/scene.hpp"

#include <fmt/core.h>

#include "oracles/io/errors.hpp"

namespace animaudit::fbx {

Scene::Scene(std::string_view bytes, const io::Limits& limits) : document(bytes, limits), takes(read_takes(document)) {
  for (const Object* model : document.all("Model")) {
    const double inherit = model->properties.number("InheritType", 1);
    node_of.emplace(model, nodes.size());
    nodes.push_back({.object = model,
                     .inherit = inherit == 0   ? Model::Inherit::without_shear
                                : inherit == 2 ? Model::Inherit::without_scale
                                               : Model::Inherit::whole});
  }
  if (const double poses = static_cast<double>(nodes.size()) * static_cast<double>(takes.size());
      poses > static_cast<double>(limits.items))
    throw io::ReadError(io::Fault::limit, fmt::format("has {} takes of {} nodes (limit {} in all)", takes.size(),
                                                      nodes.size(), limits.items));
  skin::Character tree{.nodes = std::vector<skin::Node>(nodes.size())};
  for (std::size_t i = 0; i < nodes.size(); ++i)
    for (const Object::Connection& connection : nodes[i].object->connections)
      if (const auto child = node_of.find(connection.source); child != node_of.end() && connection.property.empty())
        tree.nodes[child->second].parent = nodes[child->second].parent = static_cast<int>(i);
  if (const std::vector<std::size_t> lost = tree.sort_nodes(); !lost.empty())
    throw SyntaxError(
        fmt::format("the node {} is its own ancestor, or hangs under one that is", nodes[lost.front()].object->name));
  order = std::move(tree.order);
  for (std::size_t i = 0; i < nodes.size(); ++i)
    if (auto mesh = read_mesh(*this, i)) meshes.push_back(std::move(*mesh));
}

}  // namespace animaudit::fbx
