#include "oracles/stored/golden.hpp"

#include "oracles/formats.hpp"
#include "oracles/io/json.hpp"
#include "oracles/model/skin/views.hpp"
#include "oracles/stored/release_0_1.hpp"
#include "oracles/stored/release_0_2.hpp"

namespace animaudit::stored {
namespace {

struct Migration {
  std::string_view kind;
  const char* later_key;  ///< every later release has this key in its summary
  std::unique_ptr<Viewable> (*restore)(const Json& summary, std::string_view bulk);
};

constexpr std::array migrations{
    Migration{"gltf", "holds", character_of_0_1},
    Migration{"gf5", "holds", character_of_0_1},
    Migration{"tensor", "holds", arrays_of_0_1},
    Migration{"openpose", "holds", arrays_of_0_1},
};

}  // namespace

std::unique_ptr<Viewable> restore(const Format& format, const Json& summary, std::string_view bulk) {
  for (const Migration& migration : migrations)
    if (migration.kind == format.kind && !summary.contains(migration.later_key))
      return migration.restore(summary, bulk);
  return format.restore(summary, bulk);
}

const Format& reader_for(const Views& golden, const Format& today) {
  // Release 0.1 took every numpy file for a tensor.
  const auto* kind = find_view<AssetKind>(golden);
  const bool was_tensor = kind != nullptr && kind->name == "tensor" && today.kind == "landmarks" && !today.folder;
  return was_tensor ? *format_named(kind->name) : today;
}

Comparable comparable(Views golden, Views asset) {
  Comparable sides{std::move(golden), std::move(asset)};
  if (const auto* narrowing = find_view<Narrowing>(sides.golden)) narrowing->apply(sides);
  // Before release 0.3, a golden held only what was compared by meaning.
  if (find_view<FileResidue>(sides.golden) == nullptr) update_array_motion(sides);
  const auto* residue = find_view<FileResidue>(sides.asset);
  if (!sides.golden.empty() && sides.not_held.empty() && find_view<FileResidue>(sides.golden) == nullptr) {
    if (residue != nullptr && !residue->empty()) sides.not_held = "the parts that are compared as they stand";
    if (find_view<skin::Looks>(sides.asset) != nullptr) sides.not_held = "materials, textures, UVs and normals";
  }
  return sides;
}

}  // namespace animaudit::stored
