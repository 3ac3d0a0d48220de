// Takes the stride from the views that hold a clip's keys.

#include <set>

#include "repairs/exact/gltf_parts.hpp"
#include "repairs/registry.hpp"

namespace animaudit::repairs {
namespace {

Edit drop_strides(const Job& job, std::span<Target> /*targets*/) {
  GltfFile file(job);
  std::map<std::size_t, io::Field> keys;  // by accessor
  for (const io::Field& animation : file.list("animations"))
    for (const io::Field& sampler : animation["samplers"].items())
      for (const char* data : {"input", "output"})
        keys.emplace(sampler[data].count(0, gltf::largest_count), sampler[data]);

  // A view needs its stride for vertex data, and for keys that do not lie end to end.
  const std::vector<io::Field>& accessors = file.list("accessors");
  const auto strided_view_of = [&](std::size_t accessor) -> std::optional<std::size_t> {
    const std::size_t view = gltf::count_or(accessors.at(accessor), "bufferView", gltf::largest_count);
    return view < file.list("bufferViews").size() && file.list("bufferViews")[view].has("byteStride")
               ? std::optional(view)
               : std::nullopt;
  };
  std::set<std::size_t> in_need;
  for (std::size_t accessor = 0; accessor < accessors.size(); ++accessor) {
    const auto view = strided_view_of(accessor);
    if (!view) continue;
    constexpr std::size_t float_type = 5126;
    const bool is_packed = keys.contains(accessor) &&
                           gltf::count_or(accessors[accessor], "componentType", 0) == float_type &&
                           file.read(keys.at(accessor)).width * sizeof(float) ==
                               gltf::count_or(file.list("bufferViews")[*view], "byteStride", 0);
    if (!is_packed) in_need.insert(*view);
  }
  for (const auto& [accessor, reference] : keys) {
    const auto view = strided_view_of(accessor);
    if (view && in_need.contains(*view)) file.relocate(accessor, file.read(reference).values);
    if (view && !in_need.contains(*view)) file.json["bufferViews"][*view].erase("byteStride");
  }
  return std::move(file).finish();
}

}  // namespace

const Repair gltf_strides{.done = "the keys lie in views without a stride", .applies = is_gltf, .make = drop_strides};

}  // namespace animaudit::repairs
