#include "reports/playback/clips.hpp"

#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"
#include "oracles/motion/kinematics.hpp"
#include "oracles/trace/trace.hpp"
#include "reports/playback/timeline.hpp"

// Skeletal motion, with its skin and its trace.
namespace animaudit::reports {
namespace {

/// Of one asset, shared among its clips.
constexpr std::size_t most_floats = 1'500'000;

Json skeleton_of(const motion::Motion& motion, const motion::Clip* clip, std::span<const std::size_t> frames) {
  const motion::Tracks own = clip != nullptr ? motion::Tracks() : motion::world_positions(motion);
  const motion::Tracks& world = clip != nullptr ? clip->positions() : own;
  const motion::Anatomy anatomy = clip != nullptr ? clip->anatomy() : motion::find_anatomy(motion);
  Json json{
      {"joints", Json::array()}, {"parents", Json::array()}, {"details", anatomy.is_detail}, {"size", anatomy.size}};
  const std::size_t hips = anatomy.feet.size() > 1 ? motion::common_ancestor(motion.joints(), anatomy.feet) : 0;
  for (std::size_t j = 0; j < motion.joints().size(); ++j) {
    json["joints"].push_back(motion.joints()[j].name);
    // What only places the character is no bone.
    json["parents"].push_back(anatomy.carries_travel[j] || j == hips ? motion::no_parent : motion.joints()[j].parent);
  }
  std::vector<float> positions;
  for (const std::size_t frame : frames)
    for (std::size_t row = 0; row < world.rows(); ++row)
      positions.push_back(frame < motion.frame_count() ? world.row(row)[frame] : NAN);
  json["hips"] = hips;
  json["positions"] = packed_floats(positions);
  return json;
}

void add_footing(const motion::Clip& clip, std::span<const std::size_t> frames, Json& json) {
  const auto& footing = clip.footing().footing;
  if (!footing) return;
  json["up"] = footing->up_axis;
  json["floor"] = std::abs(footing->stance_height) < 0.1 * clip.size() ? 0 : footing->rest_height;
  for (const std::size_t foot : std::span(footing->feet).first(std::min<std::size_t>(footing->feet.size(), 4)))
    json["lanes"].emplace_back(lane_of(clip.joints()[foot].name, frames, [&](std::size_t i) {
      return footing->is_down(clip, foot, frames[i]) ? "down" : "";
    }))["foot"] = foot;
}

void add_trace(const trace::Trace& trace, std::span<const std::size_t> frames, Json& json) {
  const auto lane = [&](const char* name, auto label) {
    json["lanes"].push_back(lane_of(name, frames, [&](std::size_t i) { return label(frames[i]); }));
  };
  lane("state", [&](std::size_t frame) { return trace.state(frame); });
  lane("owner", [&](std::size_t frame) {
    std::vector<std::string> owners;
    for (const trace::Displacement& applied : trace.displacements(frame)) owners.push_back(trace.text(applied.owner));
    return text::join(owners, " + ");
  });
  lane("hits", [&](std::size_t frame) { return trace.text(trace.gameplay.ticks[frame].hits); });
  lane("cancels", [&](std::size_t frame) { return trace.text(trace.gameplay.ticks[frame].cancels); });
  std::set<trace::Word> clips;
  for (const trace::LayerKind& kind : trace.kinds)
    if (kind.role == trace::LayerKind::Role::blend && clips.size() < 16) clips.insert(kind.clip);
  Json weights{{"title", "blend weights"}, {"unit", ""}, {"findings", Json::array()}};
  for (const trace::Word clip : clips)
    weights["series"].push_back({{"name", trace.text(clip)}, {"values", packed_over(frames, [&](std::size_t frame) {
                                                                return trace.blend_weight(frame, clip);
                                                              })}});
  if (!clips.empty()) json["plots"].insert(json["plots"].begin(), std::move(weights));
  for (const motion::Capsule& capsule : trace.header.capsules)
    json["capsules"].push_back(
        {{"from", capsule.from}, {"to", capsule.to}, {"radius", capsule.radius}, {"name", capsule.name}});
}

/// Three axes and an origin for each bone in each frame.
std::string palettes_of(const skin::Body& body, const skin::SkinnedClip* played, std::span<const std::size_t> frames) {
  std::vector<float> values;
  for (const std::size_t frame : frames) {
    const skin::Pose pose = played != nullptr ? pose_at(body.character, played->animation, played->frame_times[frame])
                                              : pose_at(body.character, nullptr, 0);
    for (const skin::Body::Bone& bone : body.bones) {
      const skin::Affine matrix = pose.world[bone.node] * bone.from_bind;
      for (std::size_t i = 0; i < 12; ++i)
        values.push_back(static_cast<float>(i < 9 ? matrix.axes[i / 3][i % 3] : matrix.origin[i % 3]));
    }
  }
  return packed_floats(values);
}

Json mesh_of(const skin::Body& body) {
  std::vector<float> vertices;
  std::vector<float> triangles;
  std::vector<float> influences;
  for (const motion::Vec3& vertex : body.vertices)
    for (std::size_t axis = 0; axis < 3; ++axis) vertices.push_back(static_cast<float>(vertex[axis]));
  for (const skin::Triangle& triangle : body.whole.triangles)
    triangles.insert(triangles.end(), triangle.begin(), triangle.end());
  for (const auto& [bone, weight] : body.all_influences)
    influences.insert(influences.end(), {static_cast<float>(bone), weight});
  Json bones = Json::array();
  for (const skin::Body::Bone& bone : body.bones) bones.push_back(body.character.label(bone.node));
  return {
      {"vertices", packed_floats(vertices)},
      {"triangles", packed_floats(triangles)},
      {"influences", packed_floats(influences)},
      {"firstInfluence", packed_floats(std::vector<float>(body.first_influence.begin(), body.first_influence.end()))},
      {"bones", std::move(bones)}};
}

std::size_t up_axis_of(motion::Quat basis) { return std::abs(rotate(basis, {0, 1, 0}).z) > 0.9 ? 2 : 1; }

Json clip_of(const PlaybackInput& input, const std::string& name, const motion::Motion* motion, std::size_t budget) {
  ShownClip shown{find_view<motion::Clip>(input.views, name), find_view<motion::Clip>(input.old_views, name),
                  find_view<skin::SkinnedClip>(input.views, name)};
  const auto* trace = find_view<trace::Trace>(input.views);
  if (shown.old == nullptr && name.empty()) shown.old = find_view<motion::Clip>(input.old_views);
  if (shown.old != nullptr && shown.old->frame_count() == 0) shown.old = nullptr;
  for (const checks::Finding& finding : input.entry.outcome.findings)
    if (finding.clip == name) shown.findings.push_back(&finding);
  const std::size_t count = motion != nullptr ? motion->frame_count() : trace->frames.size();
  const std::size_t width = 32 + (motion != nullptr ? 3 * motion->joints().size() : 0) +
                            (shown.old != nullptr ? 3 * shown.old->joints().size() : 0) +
                            (shown.skinned != nullptr ? 12 * shown.skinned->body->bones.size() : 0);
  shown.frames = frames_to_show(count, std::max<std::size_t>(budget / width, 1), shown.findings);
  const double frame_time = motion == nullptr                                   ? 1 / trace->header.rate
                            : motion::is_valid_frame_time(motion->frame_time()) ? motion->frame_time()
                                                                                : 1.0 / 30;
  Json json{{"name", name},
            {"fps", 1 / frame_time},
            {"count", count},
            {"frames", packed_over(shown.frames, std::identity{})},
            {"up", motion != nullptr ? up_axis_of(motion->basis) : 1},
            {"lanes", Json::array()},
            {"plots", plots_of(shown)}};
  if (motion != nullptr) json["skeleton"] = skeleton_of(*motion, shown.clip, shown.frames);
  if (shown.old != nullptr) json["old"] = skeleton_of(shown.old->motion(), shown.old, shown.frames);
  if (trace != nullptr) add_trace(*trace, shown.frames, json);
  if (shown.clip != nullptr) add_footing(*shown.clip, shown.frames, json);
  if (shown.skinned != nullptr) json["palettes"] = palettes_of(*shown.skinned->body, shown.skinned, shown.frames);
  return json;
}

}  // namespace

void add_clips(const PlaybackInput& input, Json& out) {
  std::vector<const View*> motions;
  for (const View& view : input.views) {
    const auto* motion = view.type == typeid(motion::Motion) ? static_cast<const motion::Motion*>(view.data) : nullptr;
    if (motion != nullptr && motion->frame_count() > 0 && !motion->joints().empty() &&
        motion::misplaced_joints(motion->joints()).empty())
      motions.push_back(&view);
  }
  for (const View* view : motions)
    out["clips"].push_back(
        clip_of(input, view->clip, static_cast<const motion::Motion*>(view->data), most_floats / motions.size()));
  if (motions.empty() && find_view<trace::Trace>(input.views) != nullptr)
    out["clips"].push_back(clip_of(input, "", nullptr, most_floats));
  const auto* body = find_view<skin::Body>(input.views);
  if (body == nullptr || body->whole.triangles.empty()) return;
  out["mesh"] = mesh_of(*body);
  const std::vector<std::size_t> still{0};
  if (motions.empty())
    out["clips"].push_back({{"name", "at rest"},
                            {"fps", 30},
                            {"count", 1},
                            {"frames", packed_over(still, std::identity{})},
                            {"up", up_axis_of(body->character.basis)},
                            {"lanes", Json::array()},
                            {"plots", Json::array()},
                            {"palettes", palettes_of(*body, nullptr, still)}});
}

}  // namespace animaudit::reports
