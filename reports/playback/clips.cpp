// What the page needs to play clips and the skins on them.

#include "oracles/formats/trace/trace.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/compare.hpp"
#include "oracles/model/motion/human.hpp"
#include "oracles/model/motion/kinematics.hpp"
#include "reports/playback/mesh.hpp"
#include "reports/playback/playback.hpp"
#include "reports/playback/timeline.hpp"

// Skeletal motion, with its skin and its trace.
namespace animaudit::reports {
namespace {

/// How many frames of the old side go by in one of the new side.
double pace_between(double old_frame_time, double frame_time) {
  return motion::is_valid_frame_time(old_frame_time) && !motion::is_same_frame_time(old_frame_time, frame_time)
             ? frame_time / old_frame_time
             : 1;
}

/// Between two frames, and NaN past the last.
double value_at(const float* values, std::size_t count, double frame) {
  const auto before = static_cast<std::size_t>(frame);
  if (before >= count) return NAN;
  const double share = frame - static_cast<double>(before);
  return share > 0 && before + 1 < count ? std::lerp(double{values[before]}, double{values[before + 1]}, share)
                                         : double{values[before]};
}

Json skeleton_of(const motion::Motion& motion, const motion::Clip* clip, std::span<const std::size_t> frames,
                 double scale = 1, double pace = 1) {
  const motion::Tracks own = clip != nullptr ? motion::Tracks() : motion::world_positions(motion);
  const motion::Tracks& world = clip != nullptr ? clip->positions() : own;
  const motion::Anatomy anatomy = clip != nullptr ? clip->anatomy() : motion::find_anatomy(motion);
  Json json{{"joints", Json::array()},
            {"parents", Json::array()},
            {"details", anatomy.is_detail},
            {"size", scale * anatomy.size}};
  const std::size_t hips = anatomy.feet.size() > 1 ? motion::common_ancestor(motion.joints(), anatomy.feet) : 0;
  for (std::size_t j = 0; j < motion.joints().size(); ++j) {
    json["joints"].push_back(motion.joints()[j].name);
    // What only places the character is no bone.
    json["parents"].push_back(anatomy.carries_travel[j] || j == hips ? motion::no_parent : motion.joints()[j].parent);
  }
  std::vector<float> positions;
  for (const std::size_t frame : frames)
    for (std::size_t row = 0; row < world.rows(); ++row)
      positions.push_back(static_cast<float>(
          scale * value_at(world.row(row), motion.frame_count(), pace * static_cast<double>(frame))));
  json["hips"] = hips;
  if (const motion::Human* human = clip != nullptr ? clip->human() : nullptr)
    json["sides"] = {human->legs[0].upper, human->legs[1].upper};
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

/// `side` goes before the name of each lane. A side of another rate runs at `pace`.
void add_trace_lanes(const trace::Trace& trace, std::span<const std::size_t> frames, const std::string& side,
                     double pace, Json& json) {
  const auto lane = [&](const char* name, auto label) {
    json["lanes"].push_back(lane_of(side + name, frames, [&](std::size_t i) {
      const auto frame = static_cast<std::size_t>(pace * static_cast<double>(frames[i]));
      return frame < trace.frames.size() ? std::string(label(frame)) : "";
    }));
  };
  lane("state", [&](std::size_t frame) { return trace.state(frame); });
  lane("owner", [&](std::size_t frame) {
    std::vector<std::string> owners;
    for (const trace::Displacement& applied : trace.displacements(frame)) owners.push_back(trace.text(applied.owner));
    return text::join(owners, " + ");
  });
  lane("hits", [&](std::size_t frame) { return trace.text(trace.gameplay.ticks[frame].hits); });
  lane("cancels", [&](std::size_t frame) { return trace.text(trace.gameplay.ticks[frame].cancels); });
}

void add_trace(const trace::Trace& trace, std::span<const std::size_t> frames, Json& json) {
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

std::size_t up_axis_of(motion::Quat basis) { return std::abs(rotate(basis, {0, 1, 0}).z) > 0.9 ? 2 : 1; }

Json axes_of(motion::Quat basis) {
  const motion::Vec3 ahead = rotate(basis, {0, 0, 1});
  return {{"up", up_axis_of(basis)}, {"ahead", {ahead.x, ahead.y, ahead.z}}};
}

/// One clip, before its frames are chosen.
struct Source {
  std::string name;
  const motion::Motion* motion = nullptr;  ///< null for a trace without poses, and for a clip of morphs alone
  const skin::Animation* animation = nullptr;
  std::size_t count = 0;
  double frame_time = 0;
  ShownClip shown;
  std::size_t width = 0;  ///< in floats, of a frame
  double old_pace = 1;
  std::size_t old_count = 0;  ///< in the new side's frames
  std::string only_on;        ///< the side of a diff, if the other lacks the clip

  std::size_t floats() const { return std::max(count, old_count) * width; }
};

std::optional<Source> source_of(const PlaybackInput& input, const std::string& name, const StageMesh* mesh) {
  constexpr double usual_frame_time = 1.0 / 30;
  constexpr std::size_t room_for_plots = 32;
  const auto* keyed = find_view<skin::KeyedClip>(input.views, name);
  const auto* trace = find_view<trace::Trace>(input.views);
  Source source{name, find_view<motion::Motion>(input.views, name),
                keyed != nullptr && mesh != nullptr ? keyed->animation : nullptr};
  if (const motion::Motion* motion = source.motion; motion != nullptr && motion->frame_count() > 0 &&
                                                    !motion->joints().empty() &&
                                                    motion::misplaced_joints(motion->joints()).empty()) {
    source.count = motion->frame_count();
    source.frame_time = motion::is_valid_frame_time(motion->frame_time()) ? motion->frame_time() : usual_frame_time;
  } else if (source.motion = nullptr; source.animation != nullptr) {
    source.frame_time = source.animation->key_interval();
    source.count = static_cast<std::size_t>(std::lround(source.animation->duration / source.frame_time)) + 1;
  } else if (trace != nullptr) {
    source.count = trace->frames.size();
    source.frame_time = 1 / trace->header.rate;
  } else {
    return std::nullopt;
  }
  ShownClip& shown =
      source.shown = {find_view<motion::Clip>(input.views, name), find_view<motion::Clip>(input.old_views, name),
                      find_view<skin::SkinnedClip>(input.views, name)};
  if (shown.old == nullptr && name.empty()) shown.old = find_view<motion::Clip>(input.old_views);
  if (shown.old != nullptr && shown.old->frame_count() == 0) shown.old = nullptr;
  const auto* old_trace = find_view<trace::Trace>(input.old_views);
  if (shown.old != nullptr || old_trace != nullptr) {
    constexpr double longest = 1e7;
    source.old_pace = pace_between(shown.old != nullptr ? shown.old->motion().frame_time() : 1 / old_trace->header.rate,
                                   source.frame_time);
    const auto count = static_cast<double>(shown.old != nullptr ? shown.old->frame_count() : old_trace->frames.size());
    source.old_count =
        static_cast<std::size_t>(std::clamp(std::round((count - 1) / source.old_pace) + 1, 0.0, longest));
  }
  for (const checks::Finding& finding : input.entry.outcome.findings)
    if (finding.clip == name) shown.findings.push_back(&finding);
  source.width = room_for_plots + (source.motion != nullptr ? 3 * source.motion->joints().size() : 0) +
                 (shown.old != nullptr ? 3 * shown.old->joints().size() : 0) +
                 (source.animation != nullptr ? mesh->frame_width() : 0);
  return source;
}

/// The most that any clip may take. What the short ones leave goes to the long ones.
std::size_t fair_share(const std::vector<Source>& sources, std::size_t budget) {
  std::multiset<std::size_t> needs;
  for (const Source& source : sources) needs.insert(source.floats());
  std::size_t left = needs.size();
  for (const std::size_t need : needs) {
    if (need > budget / left) return budget / left;
    budget -= need;
    --left;
  }
  return std::numeric_limits<std::size_t>::max();
}

Json clip_of(const PlaybackInput& input, Source source, const StageMesh* mesh, std::size_t most_floats) {
  ShownClip& shown = source.shown;
  const std::size_t count = std::max(source.count, source.old_count);
  const std::vector<std::size_t> frames =
      frames_to_show(count, std::max<std::size_t>(most_floats / source.width, 1), shown.findings);
  shown.frames.assign(frames.begin(), std::ranges::lower_bound(frames, source.count));
  Json json{{"name", source.name},    {"fps", 1 / source.frame_time},
            {"count", count},         {"frames", packed_over(frames, std::identity{})},
            {"lanes", Json::array()}, {"plots", plots_of(shown)}};
  if (!source.only_on.empty()) json["onlyOn"] = source.only_on;
  // Two rates seldom end on the same instant.
  const double leeway = source.old_pace == 1 ? 0 : std::max(1.0, 1 / source.old_pace);
  if (const std::size_t shorter = std::min(source.count, source.old_count);
      shorter > 0 && static_cast<double>(count - shorter) > leeway)
    json["lanes"].push_back(
        {{"name", "length"},
         {"runs", Json::array({{shorter, count - 1, count > source.count ? "only old" : "only new"}})}});
  json.update(axes_of(source.motion != nullptr ? source.motion->basis : motion::Quat{}));
  if (source.motion != nullptr) json["skeleton"] = skeleton_of(*source.motion, shown.clip, frames);
  if (shown.old != nullptr)
    json["old"] =
        skeleton_of(shown.old->motion(), shown.old, frames,
                    shown.clip != nullptr ? motion::unit_between(*shown.old, *shown.clip) : 1, source.old_pace);
  if (const auto* trace = find_view<trace::Trace>(input.views)) {
    const auto* old_trace = find_view<trace::Trace>(input.old_views);
    if (old_trace != nullptr) add_trace_lanes(*old_trace, frames, "old ", source.old_pace, json);
    add_trace_lanes(*trace, frames, old_trace != nullptr ? "new " : "", 1, json);
    add_trace(*trace, shown.frames, json);
  }
  if (shown.clip != nullptr) add_footing(*shown.clip, shown.frames, json);
  if (source.animation == nullptr) return json;
  std::vector<double> times;
  times.reserve(shown.frames.size());
  for (const std::size_t frame : shown.frames)
    times.push_back(shown.skinned != nullptr ? shown.skinned->frame_times[frame]
                                             : static_cast<double>(frame) * source.frame_time);
  mesh->add_poses(source.animation, times, json);
  return json;
}

std::vector<Source> sources_of(const PlaybackInput& input, const StageMesh* mesh) {
  std::vector<Source> sources;
  std::set<std::string> names;
  for (const View& view : input.views) {
    const bool is_of_clip = view.type == typeid(motion::Motion) || view.type == typeid(skin::KeyedClip) ||
                            view.type == typeid(trace::Trace);
    if (auto source = is_of_clip && names.insert(view.clip).second ? source_of(input, view.clip, mesh) : std::nullopt)
      sources.push_back(std::move(*source));
  }
  return sources;
}

/// Marks the clips that the old side lacks, and adds those that only it has. Those are played as skeletons.
void add_sides(const PlaybackInput& input, std::vector<Source>& sources) {
  const std::vector<Source> old_sources = sources_of({input.entry, input.source, input.old_views}, nullptr);
  const auto lacks = [](const std::vector<Source>& side, const Source& source) {
    const auto is_it = [&](const Source& each) { return each.name == source.name || each.name.empty(); };
    return !source.name.empty() && std::ranges::none_of(side, is_it);
  };
  for (Source& source : sources)
    if (!old_sources.empty() && source.motion != nullptr && lacks(old_sources, source)) source.only_on = "new";
  for (const Source& old : old_sources)
    if (lacks(sources, old)) sources.emplace_back(old).only_on = "old";
}

}  // namespace

void add_clips(const PlaybackInput& input, Json& out) {
  const auto* character = find_view<skin::Character>(input.views);
  const std::optional<StageMesh> meshes = character != nullptr ? std::optional<StageMesh>(*character) : std::nullopt;
  const StageMesh* mesh = meshes && !meshes->is_empty() ? &*meshes : nullptr;
  std::vector<Source> sources = sources_of(input, mesh);
  add_sides(input, sources);
  const std::size_t share = fair_share(sources, input.most_floats);
  for (const Source& source : sources) out["clips"].push_back(clip_of(input, source, mesh, share));
  if (mesh == nullptr) return;
  out["mesh"] = mesh->to_json(input.entry.outcome.findings, input.most_floats);
  if (!sources.empty()) return;
  Json still{{"name", "at rest"},
             {"fps", 30},
             {"count", 1},
             {"frames", packed_floats(std::array{0.0F})},
             {"lanes", Json::array()},
             {"plots", Json::array()}};
  still.update(axes_of(character->basis));
  mesh->add_poses(nullptr, std::array{0.0}, still);
  out["clips"].push_back(std::move(still));
}

}  // namespace animaudit::reports
