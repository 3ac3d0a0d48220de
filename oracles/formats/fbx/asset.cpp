#include "oracles/formats/fbx/asset.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/formats/fbx/baking.hpp"
#include "oracles/formats/fbx/player.hpp"
#include "oracles/formats/fbx/residue.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/skin/listing.hpp"
#include "oracles/model/skin/snapshot.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::fbx {
namespace {

Views missing_scene(const std::string& why_not) {
  Views views = skin::CharacterViews::missing(why_not);
  views.push_back(View::missing<Scene>(why_not));
  return views;
}

skin::Takes takes_of(const Scene& scene) {
  skin::Takes takes{.frame_rate = scene.document.frame_rate};
  for (const Take& take : scene.takes) takes.starts.emplace(take.name, take.start);
  return takes;
}

class FbxAsset final : public Asset {
 public:
  FbxAsset(std::string bytes, const io::Source& source, const std::string& path, const LoadOptions& options)
      : bytes_(bytes.starts_with(binary_mark) ? std::move(bytes) : unicode::decode_text(std::move(bytes))) {
    try {
      scene_ = std::make_unique<Scene>(bytes_, options.limits);
      skin::Character character = bake(*scene_, options.limits);
      if (options.is_compared) residue_ = read_residue(*scene_, source, path, options, character);
      auto import = skin::import_of(source, path, character, takes_of(*scene_), options);
      character_ = std::make_unique<skin::CharacterViews>(std::move(character), options, std::move(import));
    } catch (const SyntaxError& error) {
      syntax_.all.push_back({.message = error.what(), .place = {error.line}});
    }
  }

  Views views() const override {
    Views all = character_ ? character_->views() : missing_scene("the file cannot be parsed");
    if (character_) all.push_back(View::of(*scene_));
    all.push_back(View::of(syntax_));
    return all;
  }

  void describe(Json& out) const override {
    if (!character_) return;
    character_->describe(out);
    const Document& document = scene_->document;
    out.update({{"version", document.file.version},
                {"binary", document.file.is_binary},
                {"frame_rate", document.frame_rate},
                {"metres_per_unit", io::significant(document.metres_per_unit)},
                {"up", document.up.x != 0   ? "x"
                       : document.up.y != 0 ? "y"
                                            : "z"}});
    if (character_->character().mapping) return;
    // A take without keys is no clip, and is listed all the same.
    out["animations"] = Json::array();
    for (const Take& take : scene_->takes)
      out["animations"].push_back({{"name", take.name},
                                   {"duration", io::rounded(take.duration(), 7)},
                                   {"start", io::rounded(take.start, 7)},
                                   {"layers", take.layers.size()},
                                   {"has_keys", take.key_range().has_value()}});
  }

  void list_contents(Json& out) const override {
    if (character_) list_character(character_->character(), out);
  }

  std::string outline() const override {
    if (!character_) return "";
    const Document& document = scene_->document;
    return fmt::format("FBX {}, {}; {} fps; a unit is {} m; {}\n{}", document.file.version,
                       document.file.is_binary ? "binary" : "ASCII", document.frame_rate,
                       text::figure(document.metres_per_unit, 6), axes_in_words(document), character_->outline());
  }

  /// From the curves themselves, in the file's units and axes.
  void sample(const SampleRequest& request, Json& out) const override {
    if (!character_) return;
    if (character_->character().mapping) return character_->sample(request, out);
    const Take* take = chosen_take(request.animation);
    const Player player(*scene_, take);
    const auto point_json = [](Vec3 v) {
      return Json::array({io::rounded(v.x, 7), io::rounded(v.y, 7), io::rounded(v.z, 7)});
    };
    const std::vector<double> times =
        skin::times_to_sample(request, take != nullptr ? take->duration() : 0, 1 / scene_->document.frame_rate);
    Json nodes = Json::array();
    Json meshes = Json::array();
    for (const Model& node : scene_->nodes)
      nodes.push_back({{"index", nodes.size()}, {"name", node.object->name}, {"positions", Json::array()}});
    for (const Mesh& mesh : scene_->meshes)
      meshes.push_back({{"node", mesh.surface.node}, {"primitive", 0}, {"positions", Json::array()}});
    for (const double time : times) {
      const skin::Pose pose = player.pose(time);
      for (std::size_t i = 0; i < nodes.size(); ++i) nodes[i]["positions"].push_back(point_json(pose.world[i].origin));
      for (std::size_t i = 0; request.vertices && i < meshes.size(); ++i) {
        Json& points = meshes[i]["positions"].emplace_back(Json::array());
        Mesh mesh = scene_->meshes[i];
        if (request.one_hot) mesh.surface = one_hot(std::move(mesh.surface));
        for (const Vec3& point : player.vertices(mesh, pose, time)) points.push_back(point_json(point));
      }
    }
    out["times"] = times;
    out["nodes"] = std::move(nodes);
    if (request.vertices) out["meshes"] = std::move(meshes);
  }

  FileResidue residue() const override { return residue_; }

  std::optional<std::string> snapshot(Json& summary) const override {
    return character_ ? write_snapshot(*character_, summary) : std::nullopt;
  }

 private:
  /// Without a name, the first that has keys.
  const Take* chosen_take(const std::string& wanted) const {
    std::vector<std::string> names;
    for (const Take& take : scene_->takes) {
      if (wanted.empty() ? take.key_range().has_value()
                         : wanted == take.name || wanted == fmt::format("#{}", names.size()))
        return &take;
      names.push_back(take.name);
    }
    if (wanted.empty()) return nullptr;
    throw UserError(fmt::format("there is no take {}{}", text::quoted(wanted), text::suggestion(wanted, names)));
  }

  std::string bytes_;
  Syntax syntax_;
  FileResidue residue_;
  std::unique_ptr<Scene> scene_;
  std::unique_ptr<skin::CharacterViews> character_;
};

}  // namespace

const Format format{
    .kind = "fbx",
    .extensions = {".fbx"},
    .recognises = [](std::string_view head) { return head.starts_with(binary_mark) || head.starts_with("; FBX "); },
    .read = [](const io::Source& source, const std::string& path,
               const LoadOptions& options) -> std::unique_ptr<Asset> {
      return std::make_unique<FbxAsset>(io::read_file(source, path, options.limits), source, path, options);
    },
    .missing_views = missing_scene,
    .restore = skin::read_snapshot,
    .names_its_clips = true,
    // For its textures.
    .other_files = OtherFiles{.hold_content = true}};

}  // namespace animaudit::fbx
