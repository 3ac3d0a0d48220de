#include "oracles/gesture/wiring.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "oracles/formats/rive/writer.hpp"
#include "oracles/gesture/keys.hpp"
#include "oracles/gesture/pivots.hpp"
#include "oracles/gesture/puppet.hpp"
#include "oracles/gesture/staging.hpp"
#include "oracles/gesture/state_machine.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gesture {
namespace {

using rive::Key;
using rive::Object;
using rive::Type;

constexpr double longest_animation = 1e6;
enum Interpolation : std::uint8_t { linear = 1, cubic = 2 };

/// How wide and how tall the mouth is.
Point mouth_shape(const std::string& viseme, std::size_t position) {
  const std::map<std::string, Point> known{{"rest", {1, 1}},   {"a", {1.05, 1.7}},  {"e", {1.3, 1.15}},
                                           {"o", {0.7, 1.55}}, {"m", {0.95, 0.45}}, {"f", {1.12, 0.7}}};
  const auto found = known.find(text::to_lower(viseme));
  const auto angle = static_cast<double>(position);
  return found != known.end() ? found->second : Point{1 + 0.3 * std::sin(2 * angle), 1 + 0.5 * std::sin(angle)};
}

/// A held pose would jump back to rest at each loop, and so would keys that end elsewhere than they began.
bool loops(const std::string& gesture, const std::map<std::string, Spec>& tracks) {
  const auto jumps = [](const auto& track) {
    const Spec& spec = track.second;
    return spec.keys.empty() ? spec.pattern == Pattern::hold : spec.keys.front()[1] != spec.keys.back()[1];
  };
  const auto is_cycle = [](const auto& track) { return track.second.pattern == Pattern::oscillate; };
  return std::none_of(tracks.begin(), tracks.end(), jumps) &&
         (gesture == idle_gesture || std::any_of(tracks.begin(), tracks.end(), is_cycle));
}

/// Makes the animations, which go at the end of the artboard.
class Wirer {
 public:
  Wirer(const Rig& rig, const Manifest& manifest, const Defaults& defaults, const ByChannel<Spec>& specs)
      : rig_(rig),
        puppet_(rig, manifest),
        defaults_(defaults),
        specs_(specs),
        rival_properties_(rival_properties(rig)),
        rival_constraints_(rival_constraints(rig)) {
    objects.emplace_back(Type::CubicEaseInterpolator);
    for (const landmarks::Side side : landmarks::both_sides) add_draw_rules(side);
    for (const auto& [gesture, tracks] : specs)
      for (const auto& [channel, spec] : tracks) body_channels_.insert(channel);
    for (const auto& [channel, value] : rig.turned_at_rest()) body_channels_.insert(channel);
    add_gesture(idle_gesture);
    for (const std::string& gesture : defaults.gestures)
      if (gesture != idle_gesture) add_gesture(gesture);
    add_blink();
    for (std::size_t i = 0; i < defaults.visemes.size(); ++i) add_viseme(i);
  }

  std::vector<Object> objects;
  std::map<std::string, std::size_t> animation_ids;

 private:
  /// The draw rules that bring one arm before the figure, and when each gesture does.
  struct Forward {
    std::map<std::uint32_t, std::uint32_t> rules;  ///< with the target that each has at rest
    std::uint32_t target = 0;
    std::map<std::string, FrameRange> frames;
  };

  void begin_animation(const std::string& name, double length, bool is_loop) {
    if (length > longest_animation) throw WiringError(fmt::format("{} would last {} frames", name, length));
    if (!animation_ids.emplace(name, rig_.artboard.animations.size() + animation_ids.size()).second)
      throw WiringError(fmt::format("two animations would be named {}", text::quoted(name)));
    objects.push_back({Type::LinearAnimation,
                       {{Key::Animation_name, name},
                        {Key::LinearAnimation_fps, defaults_.playback_fps},
                        {Key::LinearAnimation_duration, length},
                        {Key::LinearAnimation_loopValue, is_loop}}});
  }

  void begin_track(std::uint32_t node, Key key) {
    objects.push_back({Type::KeyedObject, {{Key::KeyedObject_objectId, node}}});
    objects.push_back({Type::KeyedProperty, {{Key::KeyedProperty_propertyKey, static_cast<std::uint32_t>(key)}}});
  }

  /// `owner` is the channel or the layer that keys the property; two must never share one.
  void add_track(const std::string& owner, std::uint32_t node, Key key, const Keys& keys,
                 Interpolation interpolation = cubic) {
    if (const std::string& first = owners_.emplace(std::pair(node, key), owner).first->second; first != owner)
      throw WiringError(fmt::format("{} and {} would both key {}; give their roles a node each", first, owner,
                                    rig_.describe(node, key)));
    begin_track(node, key);
    for (const auto& [frame, value] : keys) {
      objects.push_back({Type::KeyFrameDouble,
                         {{Key::KeyFrame_frame, frame},
                          {Key::InterpolatingKeyFrame_interpolationType, static_cast<int>(interpolation)},
                          {Key::KeyFrameDouble_value, value}}});
      if (interpolation == cubic)
        objects.back().set({Key::InterpolatingKeyFrame_interpolatorId, rig_.artboard.slots.size()});
    }
  }

  double rest(std::uint32_t node, Key key) const { return rig_.rest().value(node, key); }

  /// An arm that stays about as the art has it keeps its place in the draw order too.
  bool leaves_its_pose(const std::map<std::string, Keys>& keys, landmarks::Side side, double frame) const {
    constexpr double least_change = 15;  // degrees or percent
    const auto is_of_arm = [&](const std::string& channel) {
      return role_of(channel).ends_with("arm_" + name_of(side));
    };
    return std::ranges::any_of(rig_.turned_at_rest(), [&](const auto& each) { return is_of_arm(each.first); }) ||
           std::ranges::any_of(keys, [&](const auto& each) {
             return is_of_arm(each.first) && std::abs(value_at(each.second, frame)) > least_change;
           });
  }

  /// The frames from the first to the last in which a hand is over the body.
  std::optional<FrameRange> frames_over_body(const std::map<std::string, Spec>& tracks, landmarks::Side side,
                                             const Cover& cover) const {
    constexpr double most_samples = 1000;
    double length = 1;
    for (const auto& [channel, spec] : tracks) length = std::max(length, std::min(length_of(spec), longest_animation));
    std::map<std::string, Keys> keys;
    for (const auto& [channel, spec] : tracks)
      if (rig_.property_of(channel)) keys[channel] = keys_of(spec, limit_of(defaults_.limits, channel), length);
    std::optional<FrameRange> frames;
    const auto step = static_cast<std::size_t>(length / most_samples) + 1;
    for (std::size_t frame = 0; static_cast<double>(frame) <= length; frame += step) {
      if (!leaves_its_pose(keys, side, static_cast<double>(frame))) continue;
      rive::Pose::Values values = rig_.rest().values();
      for (const auto& [channel, own] : keys)
        values[rig_.property_of(channel).value()] =
            rig_.stored_value(channel, value_at(own, static_cast<double>(frame)));
      const rive::Pose pose(rig_.artboard, std::move(values));
      if (const Figure figure = puppet_.in(pose); is_over_body(figure, side) || cover.hides_arm(pose, figure))
        frames = FrameRange{frames ? frames->first : frame, frame};
    }
    return frames;
  }

  /// Lets an arm that lies behind the figure come before it, if any gesture brings its hand there.
  void add_draw_rules(landmarks::Side side) {
    const Cover cover(rig_, side, puppet_.as_shown());
    const auto frontmost = cover.frontmost();
    if (!frontmost) return;
    Forward forward;
    for (const auto& [gesture, tracks] : specs_)
      if (const auto frames = gesture != idle_gesture ? frames_over_body(tracks, side, cover) : std::nullopt)
        forward.frames[gesture] = *frames;
    if (forward.frames.empty()) return;
    for (const std::uint32_t rules : cover.own_rules())
      forward.rules[rules] = static_cast<std::uint32_t>(rest(rules, Key::DrawRules_drawTargetId));
    for (const auto& [drawable, place] : cover.drawables_to_rule()) {
      const std::size_t position = objects.size();
      const std::uint32_t rules = add_component({Type::DrawRules, {{Key::Component_parentId, drawable}}});
      const Beside* beside = std::get_if<Beside>(&place);
      if (beside != nullptr && !resting_targets_.contains(*beside))
        resting_targets_[*beside] = add_draw_target(rules, *beside);
      const std::uint32_t target = forward.rules[rules] =
          beside != nullptr ? resting_targets_.at(*beside) : std::get<std::uint32_t>(place);
      if (target != rive::no_id) objects[position].set({Key::DrawRules_drawTargetId, target});
    }
    if (forward.rules.empty()) return;
    forward.target = add_draw_target(forward.rules.begin()->first, {*frontmost});
    forwards_.push_back(std::move(forward));
  }

  /// Gives its id.
  std::uint32_t add_component(Object object) {
    objects.push_back(std::move(object));
    return static_cast<std::uint32_t>(rig_.artboard.slots.size() + objects.size() - 1);
  }

  std::uint32_t add_draw_target(std::uint32_t rules, Beside place) {
    Object target{Type::DrawTarget, {{Key::Component_parentId, rules}, {Key::DrawTarget_drawableId, place.drawable}}};
    if (place.is_behind) target.set({Key::DrawTarget_placementValue, 1});
    return add_component(std::move(target));
  }

  void add_draw_order(const std::string& gesture, double length) {
    for (const Forward& forward : forwards_) {
      for (const auto& [rule, resting] : forward.rules) {
        std::map<std::size_t, std::uint32_t> targets{{0, resting}};
        if (const auto frames = forward.frames.find(gesture); frames != forward.frames.end()) {
          targets[frames->second.first] = forward.target;
          if (static_cast<double>(frames->second.last + 1) < length) targets[frames->second.last + 1] = resting;
        }
        begin_track(rule, Key::DrawRules_drawTargetId);
        for (const auto& [frame, target] : targets)
          objects.push_back({Type::KeyFrameId, {{Key::KeyFrame_frame, frame}, {Key::KeyFrameId_value, target}}});
      }
    }
  }

  /// Under idle, the art's own rigging and animations have their way.
  void still_rivals(const std::string& gesture) {
    const bool is_idle = gesture == idle_gesture;
    for (const std::uint32_t constraint : rival_constraints_)
      add_track("the rigging", constraint, Key::Constraint_strength,
                {{0, is_idle ? rest(constraint, Key::Constraint_strength) : 0}});
    for (const auto& [node, key] : rival_properties_)
      if (const auto owner = owners_.find({node, key});
          !is_idle && (owner == owners_.end() || owner->second == "the art"))
        add_track("the art", node, key, {{0, rest(node, key)}});
  }

  void add_gesture(const std::string& gesture) {
    const std::map<std::string, Spec> tracks =
        specs_.contains(gesture) ? specs_.at(gesture) : std::map<std::string, Spec>{};
    double length = 1;
    for (const auto& [channel, spec] : tracks) length = std::max(length, std::round(length_of(spec)));
    begin_animation(gesture, length, loops(gesture, tracks));
    // The runtime leaves a property where the last animation put it, so each gesture keys them all.
    for (const std::string& channel : body_channels_) {
      const auto property = rig_.property_of(channel);
      if (!property) throw WiringError(fmt::format("the role's node cannot take {}", channel));
      const Spec* spec = tracks.contains(channel) ? &tracks.at(channel) : nullptr;
      const bool is_left_to_art = gesture == idle_gesture && spec == nullptr;
      if (is_left_to_art && rig_.is_held(channel)) continue;
      Keys keys = spec != nullptr ? keys_of(*spec, limit_of(defaults_.limits, channel), length) : Keys{{0, 0}};
      for (Point& key : keys) key[1] = rig_.stored_value(channel, key[1]);
      if (is_left_to_art && rig_.turned_at_rest().contains(channel)) keys = {{0, rig_.turned_at_rest().at(channel)}};
      // A reduced curve is straight between its keys. Easing would stop the part at each of them.
      add_track(channel, property->first, property->second, keys,
                spec != nullptr && !spec->keys.empty() ? linear : cubic);
    }
    still_rivals(gesture);
    add_draw_order(gesture, length);
  }

  /// The scales that make a node wider and taller on screen. One under an upright bone lies on its side.
  std::array<Key, 2> width_and_height_of(std::uint32_t node) const {
    const auto m = rig_.rest().world(node).m;
    constexpr Key along = Key::TransformComponent_scaleX;
    constexpr Key across = Key::TransformComponent_scaleY;
    return std::abs(m[1]) > std::abs(m[0]) ? std::array{across, along} : std::array{along, across};
  }

  void add_blink() {
    const double fps = std::max(defaults_.playback_fps, 10.0);
    begin_animation(blink_animation, 3 * fps, true);
    const auto eyes = rig_.node_of("eyes");
    if (!eyes) return;
    const Key height = width_and_height_of(*eyes)[1];
    const double open = rest(*eyes, height);
    add_track(
        "the blink", *eyes, height,
        {{0, open}, {std::round(2.7 * fps), open}, {std::round(2.8 * fps), open / 10}, {std::round(2.9 * fps), open}});
  }

  void add_viseme(std::size_t position) {
    begin_animation(viseme_animation(defaults_.visemes[position]), 1, false);
    const auto mouth = rig_.node_of("mouth");
    if (!mouth) return;
    const Point shape = mouth_shape(defaults_.visemes[position], position);
    const std::array<Key, 2> keys = width_and_height_of(*mouth);
    for (const std::size_t axis : {0U, 1U})
      add_track("the visemes", *mouth, keys[axis], {{0, rest(*mouth, keys[axis]) * shape[axis]}});
  }

  const Rig& rig_;
  const Puppet puppet_;
  const Defaults& defaults_;
  const ByChannel<Spec>& specs_;
  const std::vector<PropertyOfNode> rival_properties_;
  const std::vector<std::uint32_t> rival_constraints_;
  std::vector<Forward> forwards_;
  std::map<Beside, std::uint32_t> resting_targets_;  ///< parts that share one keep their order
  std::set<std::string> body_channels_;
  std::map<std::pair<std::uint32_t, Key>, std::string> owners_;
};

/// The art, with its parts ready to turn and to reach, and its mouth to open.
std::string prepared(const rive::Document& art, const Manifest& manifest, const ByChannel<Spec>& specs) {
  std::set<std::string> turning;
  std::set<std::string> reaching;
  for (const auto& [gesture, tracks] : specs) {
    for (const auto& [channel, spec] : tracks) {
      if (is_turn(channel) || is_reach(channel)) turning.insert(role_of(channel));
      if (is_reach(channel)) reaching.insert(role_of(channel));
    }
  }
  for (const auto& [role, angle] : manifest.rest_angles)
    if (manifest.groups.contains(role)) turning.insert(role);
  std::erase_if(reaching, [](const std::string& role) { return role != "arm_left" && role != "arm_right"; });
  const std::string pivoted = write(with_pivots(art, manifest, turning, reaching));
  const bool opens = std::any_of(specs.begin(), specs.end(),
                                 [](const auto& gesture) { return gesture.second.contains(mouth_opening); });
  return opens ? write(with_mouth_opening(rive::Document(pivoted), manifest)) : pivoted;
}

}  // namespace

std::vector<std::string> wiring_problems(const Defaults& defaults) {
  constexpr std::size_t layers_made = 3;
  std::vector<std::string> problems;
  if (defaults.layers != layers_made && defaults.layers != 0)
    problems.push_back(
        fmt::format("/state_machine/layers is {}; make it 3, as the reference pipeline has", defaults.layers));
  for (const auto& [name, type] : defaults.properties)
    if (!is_plain_property(type))
      problems.push_back(
          fmt::format("the property {} is a {}, which takes more than a type to make; add it in the editor",
                      text::quoted(name), type));
  return problems;
}

rive::File wire(const rive::Document& art, const Manifest& manifest, const Defaults& defaults,
                const ByChannel<Spec>& specs) {
  const rive::Document pivoted(prepared(art, manifest, specs));
  const rive::Artboard& artboard = artboard_of(pivoted, manifest);
  const Rig rig(artboard, manifest);
  Wirer wirer(rig, manifest, defaults, specs);
  for (Object& object : machine_objects(defaults, wirer.animation_ids, art, artboard_of(art, manifest)))
    wirer.objects.push_back(std::move(object));

  rive::File file = pivoted.file;
  const auto position = [&](const rive::Part& part) { return part.object - pivoted.file.objects.data(); };
  const auto copy_of = [&](const rive::Part& part) -> Object& {
    return file.objects[static_cast<std::size_t>(position(part))];
  };
  // What the art has under one of our names stays, under another.
  const auto set_aside = [&](const rive::Part& part) {
    copy_of(part).set({*name_key(part.object->type), set_aside_name(part.name())});
  };
  for (const rive::Animation& animation : artboard.animations)
    if (wirer.animation_ids.contains(std::string(animation.name()))) set_aside(animation);
  for (const rive::Machine& machine : artboard.machines)
    if (machine.name() == defaults.machine) set_aside(machine);
  const std::vector<rive::ViewModel>& models = pivoted.scene.view_models;
  for (const rive::ViewModel& model : models)
    if (model.name() == defaults.view_model) set_aside(model);

  copy_of(artboard).set({Key::Artboard_defaultStateMachineId, artboard.machines.size()});
  if (artboard.object->whole(Key::Artboard_viewModelId) >= models.size() || artboard.binds.empty())
    copy_of(artboard).set({Key::Artboard_viewModelId, models.size()});
  file.objects.insert(file.objects.begin() + static_cast<std::ptrdiff_t>(end_of(pivoted, artboard)),
                      wirer.objects.begin(), wirer.objects.end());
  const std::ptrdiff_t first_artboard = position(pivoted.scene.artboards.front());
  if (!models.empty() && position(models.back()) > first_artboard)
    throw WiringError("the art has a view model after an artboard, so another cannot be added");
  const std::vector<Object> model = view_model_objects(defaults, models.size());
  file.objects.insert(file.objects.begin() + first_artboard, model.begin(), model.end());
  file.list_keys();
  return file;
}

}  // namespace animaudit::gesture
