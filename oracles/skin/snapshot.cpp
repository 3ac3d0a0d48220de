#include "oracles/skin/snapshot.hpp"

#include <algorithm>

#include "oracles/asset/numbers.hpp"
#include "oracles/io/cbor.hpp"
#include "oracles/io/json_whole.hpp"
#include "oracles/io/varint.hpp"
#include "oracles/motion/motion_json.hpp"
#include "oracles/skin/views.hpp"

// The bulk is a run of blocks, each after its length: an index in JSON, the skin's numbers, then each clip's poses.
namespace animaudit::skin {
namespace {

using io::append_block;
using io::take_block;

/// Names may be in any encoding, which JSON text cannot hold.
std::string pack(const Json& index) {
  std::string bytes;
  Json::to_cbor(index, bytes);
  return bytes;
}

bool fits(const Surface& surface, const Skin& skin, std::size_t nodes) {
  return (surface.positions.empty() || surface.influences <= surface.weights.size()) &&
         surface.weights.size() == surface.influences * surface.vertex_count() &&
         surface.joints.size() == surface.weights.size() && skin.inverse_binds.size() == skin.joints.size() &&
         std::none_of(surface.joints.begin(), surface.joints.end(), [](float joint) { return joint < 0; }) &&
         std::all_of(skin.joints.begin(), skin.joints.end(), [&](std::size_t node) { return node < nodes; });
}

class StoredCharacter final : public Viewable {
 public:
  explicit StoredCharacter(std::string_view bulk) {
    const Json index = io::parse_cbor(take_block(bulk));
    std::string_view values = take_block(bulk);
    Numbers numbers = Numbers::read(index, values);
    auto array = numbers.arrays.begin();
    for (const Json& name : index.at("nodes")) character_.nodes.push_back({name.get<std::string>()});
    for (const Json& entry : index.at("surfaces")) {
      if (numbers.arrays.end() - array < 4) throw std::runtime_error("its skin is cut short");
      Skin& skin = character_.skins.emplace_back(Skin{io::wholes_in(entry.at("joints"))});
      for (std::size_t i = 0; i + 11 < array->values.size(); i += 12) {
        const auto at = [&](std::size_t first) {
          return Vec3{array->values[i + first], array->values[i + first + 1], array->values[i + first + 2]};
        };
        skin.inverse_binds.push_back({{at(0), at(3), at(6)}, at(9)});
      }
      character_.surfaces.push_back({.name = entry.at("name"),
                                     .skin = character_.skins.size() - 1,
                                     .positions = std::move(array[1].values),
                                     .influences = io::whole_in(entry.at("influences")),
                                     .joints = std::move(array[2].values),
                                     .weights = std::move(array[3].values)});
      if (!fits(character_.surfaces.back(), skin, character_.nodes.size()))
        throw std::runtime_error("its weights do not fit its vertices and joints");
      array += 4;
    }
    names_.names = index.at("names").get<std::vector<std::string>>();
    for (const Json& clip : index.at("clips"))
      clips_.emplace_back(clip.at("name"), motion::read_snapshot(clip, take_block(bulk)));
  }

  Views views() const override {
    Views all{View::of(character_), View::of(names_)};
    for (const auto& [name, clip] : clips_)
      for (View& view : clip->views()) all.emplace_back(std::move(view)).clip = name;
    return all;
  }

 private:
  Character character_;
  ClipNames names_;
  std::vector<std::pair<std::string, std::unique_ptr<Viewable>>> clips_;
};

}  // namespace

std::optional<std::string> write_snapshot(const CharacterViews& asset, Json& summary) {
  if (is_damaged(asset.views())) return std::nullopt;
  const Character& character = asset.character();
  Json index{{"nodes", Json::array()},
             {"surfaces", Json::array()},
             {"names", asset.clip_names().names},
             {"clips", Json::array()}};
  Numbers numbers;
  for (const Node& node : character.nodes) index["nodes"].push_back(node.name);
  for (const Surface& surface : character.surfaces) {
    const Skin& skin = character.skins[surface.skin];
    index["surfaces"].push_back({{"name", surface.name}, {"influences", surface.influences}, {"joints", skin.joints}});
    summary["meshes"].push_back(
        {{"name", surface.name}, {"vertices", surface.vertex_count()}, {"joints", skin.joints.size()}});
    std::vector<float> binds;
    for (const Affine& bind : skin.inverse_binds)
      for (std::size_t i = 0; i < 12; ++i)
        binds.push_back(static_cast<float>(i < 9 ? bind.axes[i / 3][i % 3] : bind.origin[i % 3]));
    numbers.arrays.insert(
        numbers.arrays.end(),
        {{.values = binds}, {.values = surface.positions}, {.values = surface.joints}, {.values = surface.weights}});
  }
  std::string blocks;
  append_block(blocks, numbers.write(index));
  for (const CharacterViews::Played& played : asset.clips()) {
    Json& clip = index["clips"].emplace_back(Json{{"name", played.name}});
    append_block(blocks, motion::write_snapshot(*played.views->clip(), played.views->metrics(), clip));
    summary["clips"].emplace_back(Json{{"name", played.name}, {"frames", clip["frames"]}}).update(clip["metrics"]);
  }
  std::string bulk;
  append_block(bulk, pack(index));
  return bulk + blocks;
}

std::unique_ptr<Viewable> read_snapshot(const Json& /*summary*/, std::string_view bulk) {
  return std::make_unique<StoredCharacter>(bulk);
}

}  // namespace animaudit::skin
