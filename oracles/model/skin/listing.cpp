#include "oracles/model/skin/listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracles/io/digest.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::skin {
namespace {

template <class Value>
std::string digest_of_values(const std::vector<Value>& values) {
  return io::short_digest({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)});
}

Json figures_of(std::initializer_list<double> values) {
  Json json = Json::array();
  for (const double value : values) json.push_back(io::significant(value));
  return json;
}

Json channels_of(const Character& character, const Animation& animation) {
  constexpr std::array<std::string_view, 3> interpolations{"step", "linear", "cubic"};
  Json json = Json::object();
  for (const Channel& channel : animation.channels) {
    if (channel.values.empty()) continue;
    const auto [least, most] = std::minmax_element(channel.values.begin(), channel.values.end());
    json[fmt::format("{}.{}", character.label(channel.node), channel.path_name())] =
        fmt::format("{} {} keys, {:.6g} to {:.6g}, times {}, values {}", channel.times.size(),
                    interpolations[static_cast<std::size_t>(channel.interpolation)], *least, *most,
                    digest_of_values(channel.times), digest_of_values(channel.values));
  }
  return json;
}

}  // namespace

void list_character(const Character& character, Json& out) {
  for (std::size_t i = 0; i < character.nodes.size(); ++i) {
    const int parent = character.nodes[i].parent;
    const Trs& rest = character.nodes[i].rest;
    out["nodes"].push_back(
        {{"name", character.label(i)},
         {"parent", parent == motion::no_parent ? Json() : Json(character.label(static_cast<std::size_t>(parent)))},
         {"translation", figures_of({rest.translation.x, rest.translation.y, rest.translation.z})},
         {"rotation", figures_of({rest.rotation.x, rest.rotation.y, rest.rotation.z, rest.rotation.w})},
         {"scale", figures_of({rest.scale.x, rest.scale.y, rest.scale.z})}});
  }
  for (const Surface& surface : character.surfaces)
    out["meshes"].push_back({{"name", surface.name},
                             {"vertices", surface.vertex_count()},
                             {"triangles", surface.triangles.size() / 3},
                             {"positions", digest_of_values(surface.positions)},
                             {"joints", digest_of_values(surface.joints)},
                             {"weights", digest_of_values(surface.weights)},
                             {"morphs", surface.morphs.size()}});
  for (const Prop& prop : character.props) {
    const Surface& mesh = character.rigid_meshes[prop.mesh];
    out["props"].push_back({{"name", character.mesh_label(prop.node)},
                            {"vertices", mesh.vertex_count()},
                            {"triangles", mesh.triangles.size() / 3},
                            {"positions", digest_of_values(mesh.positions)},
                            {"morphs", mesh.morphs.size()}});
  }
  for (const Animation& animation : character.animations)
    out["animations"].push_back({{"name", animation.name},
                                 {"duration", io::significant(animation.duration)},
                                 {"channels", channels_of(character, animation)}});
}

}  // namespace animaudit::skin
