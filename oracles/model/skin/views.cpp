#include "oracles/model/skin/views.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "oracles/asset/metric_json.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/motion/mirror.hpp"
#include "oracles/model/skin/borrowing.hpp"
#include "oracles/model/skin/deformed.hpp"
#include "oracles/model/skin/frames.hpp"

namespace animaudit::skin {
namespace {

Json point_json(Vec3 v) { return Json::array({io::rounded(v.x, 7), io::rounded(v.y, 7), io::rounded(v.z, 7)}); }

void limit_poses(double poses, const io::Limits& limits) {
  if (!(poses <= static_cast<double>(limits.joint_poses)))
    throw io::ReadError(io::Fault::limit,
                        fmt::format("has {:.0f} poses in its clips (limit {})", poses, limits.joint_poses));
}

}  // namespace

const std::vector<Figures>& SkinnedClip::figures(const std::vector<double>& times, double least_stretch,
                                                 double least_collapse) const {
  if (asked == std::tie(times, least_stretch, least_collapse)) return answer;
  asked = {times, least_stretch, least_collapse};
  answer.clear();
  in_batches(body->character, animation, times, [&](std::size_t, const std::vector<Pose>& poses) {
    const auto measured = Deformed(*body, poses, Binding::lbs, least_collapse).measure(body->whole, least_stretch);
    answer.insert(answer.end(), measured.begin(), measured.begin() + static_cast<std::ptrdiff_t>(poses.size()));
  });
  return answer;
}

CharacterViews::CharacterViews(Character character, const LoadOptions& options, std::optional<Import> import)
    : character_(std::move(character)), import_(std::move(import)) {
  const auto* borrowed = options.formats.find<Borrowed>();
  if (borrowed != nullptr && !character_.surfaces.empty()) skin::play(character_, *borrowed);
  double poses = 0;
  for (const Animation& animation : character_.animations)
    poses += animation.is_playable ? poses_in(character_, animation) : 0;
  limit_poses(poses, options.limits);
  if (!character_.surfaces.empty()) body_.emplace(character_);
  play_clips();
  if (import_ && !character_.mapping) play_cuts(*import_, options.limits);
}

CharacterViews::CharacterViews(Character character) : character_(std::move(character)) { play_clips(); }

CharacterViews::Played& CharacterViews::play(std::deque<Played>& among, const Animation& animation, std::string name,
                                             const std::vector<bool>& helpers, bool is_mirrored) {
  const bool has_all_keys = animation.is_playable && animation.is_decoded;
  std::vector<double> times = has_all_keys ? frame_times(character_, animation) : std::vector<double>{};
  Played& played = among.emplace_back(
      Played{std::move(name), has_all_keys ? to_motion(character_, animation, times, helpers) : motion::Motion({}, 1)});
  played.is_decoded = animation.is_decoded;
  if (!has_all_keys) return played;
  if (is_mirrored) played.motion = motion::mirrored(played.motion);
  played.keyed = {&character_, &animation};
  if (has_weight_keys(animation)) played.morphed = {&character_, &animation};
  played.skinned = {body_ ? &*body_ : nullptr, &animation, std::move(times)};
  if (!played.motion.joints().empty()) played.views.emplace(played.motion);
  return played;
}

/// A take that the game plays whole keeps its name, by which settings and baselines know it.
void CharacterViews::play_cuts(const Import& import, const io::Limits& limits) {
  for (Played& take : clips_) take.motion.import_scale = import.scale;
  if (import.cuts.empty()) return;
  const std::vector<bool> helpers = find_helpers(character_);
  for (Played& take : clips_) take.role = View::Role::only_held;
  std::set<std::string> names(names_.names.begin(), names_.names.end());
  double poses = 0;
  for (const Import::Cut& cut : import.cuts) {
    if (is_whole(cut, character_) && !cut.shifts_phase) {
      clips_[cut.take].role = View::Role::both;
      character_.animations[cut.take].loops |= cut.loops;
      continue;
    }
    const Animation& part = cut_animations_.emplace_back(cut_from(character_, cut));
    limit_poses(poses += poses_in(character_, part), limits);
    std::string name = cut.name;
    while (name.empty() || !names.insert(name).second) name += " (cut)";
    Played& played = play(cuts_, part, name, helpers, cut.is_mirrored);
    played.role = View::Role::only_played;
    played.motion.import_scale = import.scale;
    played.motion.has_own_phase = !cut.shifts_phase;
  }
}

void CharacterViews::play_clips() {
  const std::vector<bool> helpers = find_helpers(character_);
  std::map<std::string, int> namesakes;
  for (const Animation& animation : character_.animations) {
    const int copy = ++namesakes[animation.name];
    const std::string name =
        names_.names.emplace_back(character_.goes_by_file_name && clips_.empty() ? ""
                                  : animation.name.empty() ? fmt::format("#{}", names_.names.size())
                                  : copy > 1               ? fmt::format("{}#{}", animation.name, copy)
                                                           : animation.name);
    play(clips_, animation, name, helpers);
  }
  metrics_ = {{"nodes", static_cast<double>(character_.nodes.size())},
              {"clips", static_cast<double>(character_.animations.size())},
              {"vertices", body_ ? static_cast<double>(body_->vertices.size()) : 0}};
}

Views CharacterViews::missing(const std::string& why_not) {
  Views views = motion::MotionViews::missing(why_not);
  views.insert(views.end(),
               {View::missing<Character>(why_not), View::missing<Body>(why_not), View::missing<SkinnedClip>(why_not),
                View::missing<KeyedClip>(why_not), View::missing<ClipNames>(why_not)});
  return views;
}

void CharacterViews::add_views_of(const Played& played, Views& all) const {
  Views own = played.views ? played.views->views() : Views{};
  if (played.keyed.animation != nullptr) {
    own.push_back(View::of(played.keyed));
    if (played.morphed.animation != nullptr) own.push_back(View::of(played.morphed));
  } else {
    const std::string why_not = played.is_decoded ? "its key times are not valid" : "its keys cannot be decoded";
    own = motion::MotionViews::missing(why_not);
    own.push_back(View::missing<KeyedClip>(why_not));
  }
  if (body_ && played.views && played.views->clip() != nullptr) own.push_back(View::of(played.skinned));
  for (View& view : own) {
    // The file's figures are those of its takes.
    if (played.role == View::Role::only_played && view.type == typeid(Metrics)) continue;
    std::tie(view.clip, view.role) = std::tie(played.name, played.role);
    all.push_back(std::move(view));
  }
}

Views CharacterViews::played_views() const {
  Views all;
  for (const Played& played : clips_) add_views_of(played, all);
  for (View& view : all) view.role = View::Role::only_played;
  return all;
}

Views CharacterViews::views() const {
  Views all{View::of(character_), View::of(names_)};
  // A clip without a name has the figures of its file.
  if (!character_.goes_by_file_name) all.push_back(View::of(metrics_));
  if (body_) all.push_back(View::of(*body_));
  if (character_.has_looks && !character_.has_undecoded_mesh) all.push_back(View::of(looks_));
  if (import_) all.push_back(View::of(*import_));
  // The cuts come first, since a take without a name stands for any clip.
  for (const auto* group : {&cuts_, &clips_})
    for (const Played& played : *group) add_views_of(played, all);
  if (character_.has_undecoded_mesh) {
    const std::string why_not = "a mesh cannot be decoded";
    all.insert(all.end(), {View::missing<Character>(why_not), View::missing<Body>(why_not)});
  }
  static const Undecoded told_by_the_reader;
  if (character_.has_undecoded_mesh ||
      std::any_of(clips_.begin(), clips_.end(), [](const Played& played) { return !played.is_decoded; }))
    all.push_back(View::of(told_by_the_reader));
  return all;
}

void CharacterViews::describe(Json& out) const {
  for (const char* list : {"nodes", "skins", "meshes", "animations"}) out[list] = Json::array();
  for (const Node& node : character_.nodes) out["nodes"].push_back({{"name", node.name}, {"parent", node.parent}});
  for (const Skin& skin : character_.skins) out["skins"].push_back({{"joints", skin.joints}});
  for (const Surface& surface : character_.surfaces)
    out["meshes"].push_back({{"node", surface.node},
                             {"primitive", surface.primitive},
                             {"vertices", surface.vertex_count()},
                             {"triangles", surface.triangles.size() / 3},
                             {"influences", surface.influences},
                             {"morphs", surface.morphs.size()}});
  for (const Animation& animation : character_.animations)
    out["animations"].push_back({{"name", animation.name},
                                 {"duration", io::rounded(animation.duration, 7)},
                                 {"key_rate", io::rounded(1 / animation.key_interval(), 5)},
                                 {"channels", animation.channels.size()}});
  if (const auto& mapping = character_.mapping)
    out["unmapped"] = {{"motion", mapping->unused}, {"character", mapping->unmoved}};
}

std::string CharacterViews::outline() const {
  std::string out = text::count_of(character_.nodes.size(), "node") + '\n';
  const auto add = [&](const std::string& line) { out += unicode::printable_line(line) + '\n'; };
  for (const Surface& surface : character_.surfaces)
    add(fmt::format("mesh {}: {} vertices, {}, {} joints, up to {} each", surface.name, surface.vertex_count(),
                    text::count_of(surface.triangles.size() / 3, "triangle"),
                    character_.skins[surface.skin].joints.size(), surface.influences));
  for (std::size_t i = 0; i < character_.animations.size(); ++i)
    add(fmt::format("clip {:<32} {:>7.3f} s at {:.4g} fps",
                    names_.names[i].empty() ? character_.animations[i].name : names_.names[i],
                    character_.animations[i].duration, 1 / character_.animations[i].key_interval()));
  for (const Animation& cut : cut_animations_) add(fmt::format("cut  {:<32} {:>7.3f} s", cut.name, cut.duration));
  if (character_.mapping && !character_.mapping->unused.empty())
    add("not mapped in the motion: " + text::join(character_.mapping->unused, ", "));
  if (character_.mapping && !character_.mapping->unmoved.empty())
    add("not mapped in the character: " + text::join(character_.mapping->unmoved, ", "));
  return out;
}

std::vector<double> times_to_sample(const SampleRequest& request, double duration, double interval) {
  std::vector<double> times = request.times;
  for (const double frame : request.frames) times.push_back(frame * interval);
  for (const double time : times)
    if (!(time >= 0 && time < 1e15)) throw UserError(fmt::format("there is no time {}; a clip starts at 0", time));
  return times.empty()
             ? even_times({.duration = duration}, static_cast<std::size_t>(std::round(duration / interval)) + 1)
             : times;
}

const Animation* choose_animation(const Character& character, const std::string& wanted) {
  std::vector<std::string> names;
  for (const Animation& animation : character.animations) {
    if (!wanted.empty() && wanted != animation.name && wanted != fmt::format("#{}", names.size())) {
      names.push_back(animation.name);
      continue;
    }
    if (!animation.is_playable)
      throw UserError(fmt::format("the key times of the animation {} are not valid", text::quoted(animation.name)));
    return &animation;
  }
  if (wanted.empty()) return nullptr;
  if (io::parse_count(wanted) < names.size() && io::parse_count(wanted))
    return choose_animation(character, "#" + wanted);
  std::string help = text::suggestion(wanted, names);
  if (help.empty() && !names.empty()) help = "; it has " + text::listing(names);
  throw UserError(fmt::format("there is no animation {}{}", text::quoted(wanted), help));
}

void CharacterViews::sample(const SampleRequest& request, Json& out) const {
  const Animation* animation = choose_animation(character_, request.animation);
  const std::vector<double> times = animation != nullptr
                                        ? times_to_sample(request, animation->duration, animation->key_interval())
                                        : times_to_sample(request, 0, 1);
  Json nodes = Json::array();
  Json meshes = Json::array();
  for (const Node& node : character_.nodes)
    nodes.push_back({{"index", nodes.size()}, {"name", node.name}, {"positions", Json::array()}});
  for (const Surface& surface : character_.surfaces)
    meshes.push_back({{"node", surface.node}, {"primitive", surface.primitive}, {"positions", Json::array()}});
  for (const double time : times) {
    const Pose pose = pose_at(character_, animation, time);
    for (std::size_t i = 0; i < nodes.size(); ++i) nodes[i]["positions"].push_back(point_json(pose.world[i].origin));
    for (std::size_t i = 0; request.vertices && i < meshes.size(); ++i) {
      Json& points = meshes[i]["positions"].emplace_back(Json::array());
      const Surface& surface = character_.surfaces[i];
      for (const Vec3& point :
           request.one_hot ? skinned(character_, one_hot(surface), pose) : skinned(character_, surface, pose))
        points.push_back(point_json(point));
    }
  }
  out["times"] = times;
  out["nodes"] = std::move(nodes);
  if (request.vertices) out["meshes"] = std::move(meshes);
  if (const auto& mapping = character_.mapping)
    out["unmapped"] = {{"motion", mapping->unused}, {"character", mapping->unmoved}};
}

}  // namespace animaudit::skin
