#include "oracles/model/skin/snapshot.hpp"

#include <algorithm>
#include <set>

#include "oracles/asset/metric_json.hpp"
#include "oracles/asset/numbers.hpp"
#include "oracles/io/cbor.hpp"
#include "oracles/io/json_whole.hpp"
#include "oracles/io/varint.hpp"
#include "oracles/model/motion/motion_json.hpp"
#include "oracles/model/skin/character_codec.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::skin {
namespace {

using io::take_block;

constexpr const char* whole_key = "holds";

bool fits(const Surface& surface, const Skin& skin, std::size_t nodes) {
  return surface.has_whole_weights() && skin.inverse_binds.size() == skin.joints.size() &&
         std::all_of(skin.joints.begin(), skin.joints.end(), [&](std::size_t node) { return node < nodes; });
}

class StoredCharacter final : public Viewable {
 public:
  explicit StoredCharacter(std::string_view bulk) : views_(decode_character(bulk)) {}
  Views views() const override { return views_.views(); }

 private:
  CharacterViews views_;
};

/// A golden of the first release is a run of blocks, each after its length: an index, the skinned vertices, and then
/// each clip's poses.
class PartialCharacter final : public Viewable {
 public:
  explicit PartialCharacter(std::string_view bulk) : character_{.is_partial = true} {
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
  summary[whole_key] = "the whole character";
  summary["nodes"] = character.nodes.size();
  const auto list_mesh = [&](const Surface& surface, std::size_t node) -> Json& {
    Json& entry = summary["meshes"].emplace_back(Json{
        {"name", surface.name}, {"vertices", surface.vertex_count()}, {"triangles", surface.triangles.size() / 3}});
    if (const std::size_t targets = character.nodes[node].morph_names.size(); targets > 0) entry["morphs"] = targets;
    return entry;
  };
  for (const Surface& surface : character.surfaces)
    list_mesh(surface, surface.node)["joints"] = character.skins[surface.skin].joints.size();
  std::set<std::size_t> listed;
  for (const Prop& prop : character.props)
    if (listed.insert(prop.mesh).second) list_mesh(character.rigid_meshes[prop.mesh], prop.node);
  for (const CharacterViews::Played& played : asset.clips()) {
    Json& entry = summary["clips"].emplace_back(Json{{"name", played.name}, {"frames", played.motion.frame_count()}});
    Metrics quality = played.views ? played.views->metrics() : Metrics{};
    std::erase_if(quality, [](const Metric& metric) { return !metric.noise; });
    entry.update(metrics_to_json(quality));
  }
  return encode_character(character);
}

std::unique_ptr<Viewable> read_snapshot(const Json& summary, std::string_view bulk) {
  if (summary.contains(whole_key)) return std::make_unique<StoredCharacter>(bulk);
  return std::make_unique<PartialCharacter>(bulk);
}

}  // namespace animaudit::skin
