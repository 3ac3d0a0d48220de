// Whether an FBX can be read, and what an engine would make of it.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "checks/diagnostics.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/fbx/asset.hpp"
#include "oracles/formats/fbx/player.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/skin/import.hpp"

namespace animaudit::checks {
namespace {

constexpr Option target_engine{.key = "engine",
                               .type = OptionType::text,
                               .choices = "unity|unreal|godot",
                               .doc = "The engine that imports the files."};

class ImportCheck {
 public:
  ImportCheck(const fbx::Scene& scene, Context& context) : scene_(scene), context_(context), rest_(scene, nullptr) {}

  void run() const {
    check_roots();
    check_bone_names();
    check_bind_pose();
    check_scales();
    for (const fbx::Mesh& mesh : scene_.meshes) check_weights(mesh);
    check_skinning();
    for (const fbx::Take& take : scene_.takes) check_take(take);
    check_rest_pose();
    if (scene_.document.is_version_6()) report("version", {}, "it is FBX 6, which assimp and three.js refuse");
  }

 private:
  /// A warning where one of `engines` imports the file. Where another does, it is of no interest.
  void report(std::string subject, std::initializer_list<std::string_view> engines, std::string message) const {
    const Setting* declared = context_.setting(target_engine);
    const std::string_view engine = declared != nullptr ? declared->text : import_ != nullptr ? import_->engine : "";
    const bool hurts = std::find(engines.begin(), engines.end(), engine) != engines.end();
    if (!engine.empty() && !hurts) return;
    context_.report({.message = std::move(message),
                     .subject = std::move(subject),
                     .severity = hurts ? std::nullopt : std::optional(Severity::note)});
  }

  const std::string& name_of_node(std::size_t node) const { return scene_.nodes[node].object->name; }
  std::size_t parent_of_node(std::size_t node) const { return static_cast<std::size_t>(scene_.nodes[node].parent); }
  static bool is_scaled(motion::Vec3 scale) { return length(scale - motion::Vec3{1, 1, 1}) > 0.01; }

  /// Unreal takes an empty above the bones for one of them, unless it has the name that Blender gives an armature.
  void check_roots() const {
    std::vector<std::size_t> top(scene_.nodes.size());
    for (const std::size_t i : scene_.order) {
      const std::size_t parent = parent_of_node(i);
      const bool is_top = parent >= top.size() || (!scene_.nodes[parent].is_bone() &&
                                                   text::equal_ignoring_case(name_of_node(parent), "armature") &&
                                                   parent_of_node(parent) >= top.size());
      top[i] = is_top ? i : top[parent];
    }
    std::set<std::string> roots;
    for (const fbx::Mesh& mesh : scene_.meshes) {
      std::set<std::string> own;
      for (const std::size_t joint : mesh.skin.joints)
        if (joint != mesh.surface.node) own.insert(name_of_node(top[joint]));
      if (own.size() > 1) roots.merge(own);
    }
    if (!roots.empty())
      report("roots", {"unreal"},
             fmt::format("one skin has several root bones, which Unreal refuses: {}",
                         text::listing(std::vector(roots.begin(), roots.end()))));
  }

  void check_bone_names() const {
    std::set<std::string_view> seen;
    std::set<std::string> repeated;
    for (const fbx::Model& node : scene_.nodes)
      if (node.is_bone() && !seen.insert(node.object->name).second) repeated.insert(node.object->name);
    if (!repeated.empty())
      report("names", {"unreal"},
             fmt::format("several bones have one name, which Unreal refuses: {}",
                         text::listing(std::vector(repeated.begin(), repeated.end()))));
  }

  void check_bind_pose() const {
    std::set<const fbx::Object*> posed;
    for (const fbx::Object* pose : scene_.document.all("Pose"))
      for (const fbx::Record& entry : pose->record->children)
        if (pose->subclass == "BindPose" && !entry["Node"].values.empty())
          posed.insert(scene_.document.find(entry["Node"].values.front()));
    std::set<std::string> missing;
    for (const fbx::Mesh& mesh : scene_.meshes)
      for (const std::size_t joint : mesh.skin.joints)
        if (joint != mesh.surface.node && !posed.contains(scene_.nodes[joint].object))
          missing.insert(name_of_node(joint));
    if (!missing.empty())
      report("bind pose", {"unreal"},
             fmt::format("the bind pose lacks {}, which may come out turned in Unreal",
                         text::listing(std::vector(missing.begin(), missing.end()))));
  }

  void check_scales() const {
    constexpr double large_factor = 30;
    std::set<std::size_t> above_skeleton;
    std::vector<std::string> compensated;
    for (std::size_t i = 0; i < scene_.nodes.size(); ++i) {
      const std::size_t parent = parent_of_node(i);
      if (!scene_.nodes[i].is_bone() || parent >= scene_.nodes.size()) continue;
      if (!scene_.nodes[parent].is_bone()) above_skeleton.insert(parent);
      if (scene_.nodes[i].inherit == fbx::Model::Inherit::without_scale && scene_.nodes[parent].is_bone() &&
          is_ever_scaled(parent))
        compensated.push_back(name_of_node(i));
    }
    for (const std::size_t node : above_skeleton)
      if (const double scale = std::abs(rest_.node(node).scale().at(0).x);
          scale > large_factor || scale < 1 / large_factor)
        report("scale", {"unreal"},
               fmt::format("{} scales the skeleton by {}, which sockets, physics and root motion then inherit",
                           name_of_node(node), text::figure(scale)));
    if (!compensated.empty())
      report(
          "scale compensation", {"unity"},
          fmt::format("Maya's segment scale compensation, which Unity does not support, undoes a parent's scale on {}",
                      text::listing(compensated)));
  }

  bool is_ever_scaled(std::size_t node) const {
    return is_scaled(rest_.node(node).scale().at(0)) ||
           std::any_of(scene_.takes.begin(), scene_.takes.end(),
                       [&](const fbx::Take& take) { return has_scale_keys(take, node); });
  }

  bool has_scale_keys(const fbx::Take& take, std::size_t node) const {
    for (const fbx::Curve* curve : fbx::Driven(&take, *scene_.nodes[node].object, "Lcl Scaling").changing_curves())
      for (const fbx::Curve::Key& key : curve->keys)
        if (std::abs(key.value - curve->keys.front().value) > 0.01 * std::abs(key.value)) return true;
    return false;
  }

  void check_skinning() const {
    std::vector<std::string> meshes;
    for (const fbx::Mesh& mesh : scene_.meshes)
      if (mesh.uses_dual_quaternions) meshes.push_back(mesh.surface.name);
    if (!meshes.empty())
      report(meshes.front() + "/skinning", {"unity", "unreal", "godot"},
             meshes.size() == 1
                 ? fmt::format("{} is skinned by dual quaternions, and engines skin it linearly", meshes.front())
                 : fmt::format("{} are skinned by dual quaternions, and engines skin them linearly",
                               text::listing(meshes, 3)));
  }

  /// Importers pass over it, whichever the engine is.
  void report_damage(std::string subject, std::string message) const {
    context_.report({.message = std::move(message), .subject = std::move(subject), .severity = Severity::warning});
  }

  void check_weights(const fbx::Mesh& mesh) const {
    constexpr std::size_t kept_by_unity = 4;
    constexpr float weight_that_shows = 0.05F;
    const skin::Surface& surface = mesh.surface;
    if (mesh.unweighted > 0)
      report(surface.name + "/unweighted", {"unity"},
             fmt::format("{} has no weight on {} of its {} vertices, which Unity ties to its first bone", surface.name,
                         mesh.unweighted, surface.vertex_count()));
    if (!mesh.stray_users.empty())
      report_damage(
          surface.name + "/stray",
          fmt::format("{} has {} vertices, and one past those is named by {}", surface.name, surface.vertex_count(),
                      text::listing(std::vector(mesh.stray_users.begin(), mesh.stray_users.end()), 3)));
    if (mesh.has_open_polygon)
      report_damage(surface.name + "/polygon",
                    fmt::format("the last polygon of {} has no end, so its list is cut short", surface.name));
    std::size_t crowded = 0;
    for (std::size_t v = 0; surface.influences > kept_by_unity && v < surface.vertex_count(); ++v) {
      const auto weights = std::span(surface.weights).subspan(v * surface.influences, surface.influences);
      crowded +=
          static_cast<std::size_t>(std::count_if(
              weights.begin(), weights.end(), [](float weight) { return weight > weight_that_shows; })) > kept_by_unity
              ? 1U
              : 0U;
    }
    // A stray vertex or two move no more than a pixel.
    constexpr std::size_t most_vertices_for_one = 200;
    if (crowded > 0 && (import_ == nullptr ||
                        (!import_->keeps_all_weights && crowded * most_vertices_for_one > surface.vertex_count())))
      report(
          surface.name + "/influences", {"unity"},
          fmt::format("{} has over four weights of more than 5% on {} of its vertices, and Unity keeps four by default",
                      surface.name, crowded));
  }

  /// A file of clips has no bind pose, and exporters write whichever frame was on the screen as its rest pose.
  void check_rest_pose() const {
    constexpr double same_turn = 0.5;
    constexpr std::size_t fewest_bones = 8;
    constexpr std::size_t most_frames = 240;
    const auto take = std::find_if(scene_.takes.begin(), scene_.takes.end(),
                                   [](const fbx::Take& each) { return each.key_range().has_value(); });
    if (!scene_.meshes.empty() || take == scene_.takes.end()) return;
    const fbx::Player player(scene_, &*take);
    std::vector<std::size_t> moving;
    for (std::size_t i = 0; i < scene_.nodes.size(); ++i)
      if (scene_.nodes[i].is_bone() && !player.node(i).changing_curves().empty()) moving.push_back(i);
    const double rate = scene_.document.frame_rate;
    for (std::size_t frame = 0;
         moving.size() >= fewest_bones && frame < most_frames && static_cast<double>(frame) <= take->duration() * rate;
         ++frame) {
      const auto is_at_rest = [&](std::size_t i) {
        return angle_between(player.plain_local(i, static_cast<double>(frame) / rate).rotation,
                             rest_.plain_local(i, 0).rotation) < same_turn;
      };
      if (std::all_of(moving.begin(), moving.end(), is_at_rest))
        return report(
            "rest pose", {"godot"},
            fmt::format(
                "the rest pose is frame {} of the motion, so Godot retargets it wrongly unless that is a T-pose",
                frame));
    }
  }

  void check_take(const fbx::Take& take) const {
    const auto keys = take.key_range();
    if (!keys) return;
    const double rate = scene_.document.frame_rate;
    const std::string name = "the take " + text::quoted(take.name);
    constexpr double slack_in_frames = 0.02;
    // NTSC's rates are written short.
    const double frames =
        take.duration() * (std::abs(rate - std::round(rate)) > 0.01 ? std::round(rate) / 1.001 : rate);
    if (std::abs(frames - std::round(frames)) > slack_in_frames)
      report(take.name + "/frames", {"unreal"},
             fmt::format("{} is {:.2f} frames long, which Unreal 5 refuses unless it is told to snap", name, frames));
    // Several takes may share one timeline, so keys beyond the range say nothing. A range beyond the keys does.
    const double keyed = std::min(keys->second, take.stop) - std::max(keys->first, take.start);
    if (keys->second > keys->first &&
        (take.duration() == 0 || (take.duration() - keyed > 1 && 2 * keyed < take.duration())))
      report(take.name + "/range", {"unity", "unreal", "godot"},
             fmt::format("{} runs from {} to {} s and its keys from {} to {} s, so the clip has the wrong length", name,
                         text::figure(take.start), text::figure(take.stop), text::figure(keys->first),
                         text::figure(keys->second)));
  }

  const fbx::Scene& scene_;
  Context& context_;
  fbx::Player rest_;
  const skin::Import* import_ = context_.beside<skin::Import>();
};

void check_import(const fbx::Scene& scene, Context& context) { ImportCheck(scene, context).run(); }

}  // namespace

const Rule fbx_syntax{.id = "fbx.syntax",
                      .explains_damage = true,
                      .summary = "An FBX cannot be parsed, or its parts do not fit one another.",
                      .why = "An importer refuses it, or leaves part of it out without a word.",
                      .fix = "Export it again. If git changed its line ends, mark `*.fbx` as `binary`.",
                      .checks = {on<report_diagnostics<fbx::Syntax>>()}};

const Rule fbx_import{
    .id = "fbx.import",
    .severity = Severity::warning,
    .summary = "An engine would refuse an FBX, or play it differently from how its author saw it.",
    .why = "Each engine's importer supports a different part of the format.",
    .fix = "Change what is named and export again, or change the engine's import setting for it.",
    .details =
        "The engine is known from a `.meta` or an `.import` beside the file, or from `engine`. Where it is not known, "
        "every finding is a note. Where it is, the findings that affect that engine are "
        "warnings, and the others are left out. A weight or a shape on a vertex that is not there, and a polygon "
        "without an end, are warnings for any engine. The manual [lists them](fbx.md#engines).",
    .example = "[rules]\nfbx.import.engine = \"unity\"\n",
    .options = {&target_engine},
    .checks = {on<check_import>()}};

}  // namespace animaudit::checks
