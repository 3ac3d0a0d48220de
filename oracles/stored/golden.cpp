#include "oracles/stored/golden.hpp"

#include "oracles/formats.hpp"
#include "oracles/io/json.hpp"
#include "oracles/stored/release_0_1.hpp"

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
  return sides;
}

}  // namespace animaudit::stored
