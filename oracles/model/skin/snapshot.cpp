#include "oracles/model/skin/snapshot.hpp"

#include <algorithm>
#include <set>

#include "oracles/asset/metric_json.hpp"
#include "oracles/io/json.hpp"
#include "oracles/model/skin/character_codec.hpp"

namespace animaudit::skin {
namespace {

class StoredCharacter final : public Viewable {
 public:
  explicit StoredCharacter(std::string_view bulk) : views_(decode_character(bulk)) {}
  Views views() const override { return views_.views(); }

 private:
  CharacterViews views_;
};

}  // namespace

std::optional<std::string> write_snapshot(const CharacterViews& asset, Json& summary) {
  if (is_damaged(asset.views())) return std::nullopt;
  const Character& character = asset.character();
  summary["holds"] = "the whole character";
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

std::unique_ptr<Viewable> read_snapshot(const Json& /*summary*/, std::string_view bulk) {
  return std::make_unique<StoredCharacter>(bulk);
}

}  // namespace animaudit::skin
