#include "oracles/formats/tensor/smpl.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/asset/numbers.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/families.hpp"

namespace animaudit::tensor {
namespace {

std::size_t extent_of(const Arrays& arrays, const char* name, std::size_t axis) {
  const Array* array = find_array(arrays, name);
  return array != nullptr && axis < array->shape.size() ? array->shape[axis] : 0;
}

void add_influences(skin::Surface& surface, const std::vector<double>& weights, std::size_t joints) {
  for (auto row = weights.begin(); row != weights.end(); row += static_cast<std::ptrdiff_t>(joints))
    surface.influences =
        std::max(surface.influences,
                 joints - static_cast<std::size_t>(std::count(row, row + static_cast<std::ptrdiff_t>(joints), 0.0)));
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] != 0) {
      surface.joints.push_back(static_cast<float>(i % joints));
      surface.weights.push_back(static_cast<float>(weights[i]));
    }
    if (i % joints + 1 < joints) continue;
    surface.joints.resize((i / joints + 1) * surface.influences);
    surface.weights.resize(surface.joints.size());
  }
}

}  // namespace

std::optional<skin::Character> read_smpl(const Arrays& arrays, const std::vector<double>& betas,
                                         std::vector<Diagnostic>& faults) {
  const std::size_t vertices = extent_of(arrays, "v_template", 0);
  const std::size_t joints = extent_of(arrays, "kintree_table", 1);
  const std::size_t shapes = extent_of(arrays, "shapedirs", 2);
  const auto take = [&](const char* name, const Shape& due, bool is_needed = true) {
    const Array* array = find_array(arrays, name);
    if (array != nullptr && array->is_numeric() && array->shape == due && array->size() > 0) {
      std::vector<double> values = array->values();
      if (!std::all_of(values.begin(), values.end(), [](double value) { return std::abs(value) < 1e20; }))
        faults.push_back({name, "holds NaN or infinity"});
      return values;
    }
    if (array != nullptr || is_needed)
      faults.push_back({name, array == nullptr ? "is missing"
                              : array->kind == 'O'
                                  ? "is a Python object; export it as a dense array"
                                  : fmt::format("is {}, and must be {}", text::shape(array->shape), text::shape(due))});
    return std::vector<double>{};
  };
  std::vector<double> shaped = take("v_template", {vertices, 3});
  const std::vector<double> tree = take("kintree_table", {2, joints});
  const std::vector<double> faces = take("f", {extent_of(arrays, "f", 0), 3});
  const std::vector<double> weights = take("weights", {vertices, joints});
  const std::vector<double> regressor = take("J_regressor", {joints, vertices});
  const std::vector<double> by_pose =
      take("posedirs", {vertices, 3, 9 * (std::max<std::size_t>(joints, 1) - 1)}, false);
  const std::vector<double> by_shape = betas.empty() ? std::vector<double>{} : take("shapedirs", {vertices, 3, shapes});
  if (faults.empty() && betas.size() > shapes)
    faults.push_back({"shapedirs", fmt::format("has {}, and {} betas are given; pass fewer with --betas",
                                               text::count_of(shapes, "shape"), betas.size())});
  if (std::any_of(faces.begin(), faces.end(),
                  [&](double corner) { return !(corner >= 0 && corner < static_cast<double>(vertices)); }))
    faults.push_back({"f", "names a vertex that there is not"});
  if (!faults.empty()) return std::nullopt;

  for (std::size_t i = 0; i < shaped.size(); ++i)
    for (std::size_t b = 0; b < betas.size(); ++b) shaped[i] += by_shape[i * shapes + b] * betas[b];
  skin::Character character{
      .skins = {{}},
      .surfaces = {
          {.name = "body", .positions = {shaped.begin(), shaped.end()}, .morphs_follow_pose = !by_pose.empty()}}};
  std::vector<motion::Vec3> places(joints);
  for (std::size_t i = 0; i < regressor.size(); ++i)
    places[i / vertices] = places[i / vertices] + motion::Vec3{shaped[i % vertices * 3], shaped[i % vertices * 3 + 1],
                                                               shaped[i % vertices * 3 + 2]} *
                                                      regressor[i];
  const std::vector<motion::Joint> named = motion::known_skeleton(joints == 24 ? 24 : 22);
  for (std::size_t j = 0; j < joints; ++j) {
    const bool has_parent = tree[j] >= 0 && tree[j] < static_cast<double>(joints);
    if (!has_parent && tree[j] != -1 && tree[j] < 4294967295.0)
      faults.push_back({"kintree_table", fmt::format("gives joint {} the parent {}", j, tree[j])});
    const auto parent = static_cast<std::size_t>(has_parent ? tree[j] : 0);
    character.nodes.push_back({{j < named.size() && joints >= named.size() ? named[j].name : fmt::format("joint{}", j),
                                has_parent ? static_cast<int>(parent) : motion::no_parent,
                                {has_parent ? places[j] - places[parent] : places[j]}}});
    character.skins[0].joints.push_back(j);
    character.skins[0].inverse_binds.push_back({.origin = places[j] * -1});
  }
  if (!character.sort_nodes().empty()) faults.push_back({"kintree_table", "has a joint that is its own ancestor"});
  skin::Surface& surface = character.surfaces[0];
  for (const double corner : faces) surface.triangles.push_back(static_cast<std::uint32_t>(corner));
  add_influences(surface, weights, joints);
  surface.morphs.resize(by_pose.size() / shaped.size());
  for (std::size_t i = 0; i < by_pose.size(); ++i)
    surface.morphs[i % surface.morphs.size()].push_back(static_cast<float>(by_pose[i]));
  return faults.empty() ? std::optional(std::move(character)) : std::nullopt;
}

}  // namespace animaudit::tensor
