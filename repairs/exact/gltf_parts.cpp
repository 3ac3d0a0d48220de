#include "repairs/exact/gltf_parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "oracles/model/skin/views.hpp"

namespace animaudit::repairs {
namespace {

constexpr std::size_t per_set = 4;

std::size_t position_in(const io::Field& field) { return field.count(0, gltf::largest_count); }

void change_primitive(GltfFile& file, const io::Field& primitive, const ChangeInfluences& change) {
  const io::Field attributes = primitive["attributes"];
  std::array<std::vector<io::Field>, 2> accessors;  // of the joints and of the weights
  std::array<std::vector<gltf::Elements>, 2> sets;
  if (gltf::extension_of(primitive, {"KHR_draco_mesh_compression"}))
    throw Refusal("a mesh that Draco has compressed cannot be written back; repair the file before it is compressed");
  for (std::size_t set = 0; attributes.has(fmt::format("WEIGHTS_{}", set)); ++set)
    for (std::size_t side = 0; side < 2; ++side)
      sets[side].push_back(file.read(
          accessors[side].emplace_back(attributes[fmt::format("{}_{}", side == 0 ? "JOINTS" : "WEIGHTS", set)])));

  const auto old = sets;
  std::array<std::vector<float>, 2> own{std::vector<float>(per_set * sets[0].size()),
                                        std::vector<float>(per_set * sets[0].size())};
  for (std::size_t vertex = 0; vertex < sets[1].front().count(); ++vertex) {
    const auto for_each_value = [&](auto visit) {
      for (std::size_t side = 0; side < 2; ++side)
        for (std::size_t i = 0; i < own[side].size(); ++i)
          visit(own[side][i], sets[side][i / per_set].values.at(per_set * vertex + i % per_set));
    };
    for_each_value([](float& gathered, float stored) { gathered = stored; });
    change(own[0], own[1], sets[1].front().step);
    for_each_value([](float gathered, float& stored) { stored = gathered; });
  }
  for (std::size_t side = 0; side < 2; ++side)
    for (std::size_t set = 0; set < sets[side].size(); ++set)
      if (sets[side][set].values != old[side][set].values)
        file.rewrite(position_in(accessors[side][set]), sets[side][set].values);
}

}  // namespace

Edit change_rotations(const Job& job, std::span<Target> targets, const std::function<void(Rotations&)>& change) {
  GltfFile file(job);
  const auto* clips = find_view<skin::ClipNames>(job.views);
  std::set<std::size_t> seen;
  for (Target& target : targets) target.stretch = whole_clip;
  for (std::size_t at = 0; at < file.list("animations").size(); ++at) {
    const auto is_for_it = [&](const Target& each) {
      return each.finding->clip.empty() || each.finding->clip == clips->names.at(at);
    };
    if (std::ranges::none_of(targets, is_for_it)) continue;
    const io::Field& animation = file.list("animations")[at];
    for (const io::Field& channel : animation["channels"].items()) {
      const io::Field sampler = animation["samplers"].item(position_in(channel["sampler"]));
      if (channel["target"]["path"].text() != "rotation" || !seen.insert(position_in(sampler["output"])).second)
        continue;
      const std::vector<float> old = file.read(sampler["output"]).values;
      Rotations rotations{old, io::field(sampler.json(), "interpolation") == "CUBICSPLINE" ? 3U : 1U};
      change(rotations);
      if (rotations.values != old) file.rewrite(position_in(sampler["output"]), rotations.values);
    }
  }
  return std::move(file).finish();
}

Edit change_influences(const Job& job, const ChangeInfluences& change) {
  GltfFile file(job);
  std::set<std::size_t> seen;
  for (const io::Field& mesh : file.list("meshes"))
    for (const io::Field& primitive : mesh["primitives"].items())
      if (const auto weights = primitive["attributes"].find("WEIGHTS_0");
          weights && seen.insert(position_in(*weights)).second)
        change_primitive(file, primitive, change);
  return std::move(file).finish();
}

}  // namespace animaudit::repairs
