#include "oracles/formats/rive/screenplay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/formats/rive/writer.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

constexpr double fastest_rate = 60;
constexpr std::size_t most_artboards = 500;
constexpr std::size_t most_animations = 2000;
constexpr std::size_t most_visemes = 32;

double longest_of(const Artboard& artboard) {
  double longest = 0;
  for (const Animation& animation : artboard.animations) longest = std::max(longest, playing_time(animation));
  return longest;
}

template <class Item>
std::optional<std::size_t> position_in(const std::vector<Item>& items, const Item* item) {
  return item != nullptr ? std::optional(static_cast<std::size_t>(item - items.data())) : std::nullopt;
}

picture::Shot opening_of(const Scene& scene, const Artboard& artboard) {
  const Machine* machine = artboard.default_machine();
  return shot_of(scene, artboard, machine == nullptr ? at(artboard.animations, 0) : nullptr, machine);
}

/// One that a machine only blends is a dial, and never runs from end to end.
bool is_played(const Artboard& artboard, std::size_t animation) {
  for (const Machine& machine : artboard.machines)
    for (const Layer& layer : machine.layers)
      for (const State& state : layer.states)
        if (state.object->is(Type::AnimationState) && state.object->whole(Key::AnimationState_animationId) == animation)
          return true;
  return artboard.machines.empty();
}

/// Uneven steps, so that they do not all fall on one phase of a repeating motion.
picture::Shot stills_of(const Scene& scene, const Artboard& artboard, const Animation& animation) {
  picture::Shot shot = shot_of(scene, artboard, &animation, nullptr);
  shot.fps = animation.fps() > 0 ? animation.fps() : fastest_rate;
  const double first = animation.first_frame();
  for (const double share : {0.0, 0.3, 0.55, 0.85})
    shot.poses.push_back(std::round(first + share * (animation.last_frame() - first)) / shot.fps);
  shot.poses.erase(std::unique(shot.poses.begin(), shot.poses.end()), shot.poses.end());
  return shot;
}

picture::Shot stills_of(const Scene& scene, const Artboard& artboard) {
  picture::Shot shot = shot_of(scene, artboard, nullptr, artboard.default_machine());
  shot.kept = {0, 20, 65};
  shot.length = shot.kept.back() + 1;
  return shot;
}

bool is_background(const Object& object) {
  return object.is(Type::ShapePaint) && object.whole(Key::Component_parentId) == 0;
}

std::string bare_figure(const Document& document, const Artboard& artboard) {
  File file = document.file;
  const auto change = [&](const Object* object, Key key) {
    file.objects[static_cast<std::size_t>(object - document.file.objects.data())].set({key, 0});
  };
  change(artboard.object, Key::LayoutComponent_clip);
  for (const Object* component : artboard.components)
    if (component != nullptr && is_background(*component)) change(component, Key::ShapePaint_isVisible);
  return write(file);
}

/// One more than the largest value that a transition compares the input with.
std::size_t count_of_values(const Machine& machine, std::size_t input) {
  double largest = 0;
  for (const Layer& layer : machine.layers)
    for (const State& state : layer.states)
      for (const Transition& transition : state.transitions)
        for (const Object* condition : transition.conditions)
          if (is_a(condition, Type::TransitionNumberCondition) &&
              condition->whole(Key::TransitionInputCondition_inputId) == input)
            largest = std::max(largest, condition->number(Key::TransitionNumberCondition_value));
  return static_cast<std::size_t>(std::min<double>(largest + 1, most_visemes));
}

}  // namespace

double playing_time(const Animation& animation) {
  const double rate = animation.fps() * std::abs(animation.object->number(Key::LinearAnimation_speed));
  const double frames = animation.last_frame() - std::min(animation.first_frame(), animation.last_frame());
  return rate > 0 && std::isfinite(rate) ? frames / rate * (animation.loop() == Loop::ping_pong ? 2 : 1) : 0;
}

picture::Shot shot_of(const Scene& scene, const Artboard& artboard, const Animation* animation,
                      const Machine* machine) {
  const std::string board = text::quoted(artboard.name());
  picture::Shot shot{.subject = std::string(artboard.name()),
                     .title = "the artboard " + board,
                     .artboard = position_in(scene.artboards, &artboard).value_or(0),
                     .animation = position_in(artboard.animations, animation),
                     .machine = position_in(artboard.machines, machine),
                     .fps = fastest_rate};
  if (machine != nullptr) shot.title = fmt::format("the state machine {} of {}", text::quoted(machine->name()), board);
  if (animation != nullptr) {
    shot.subject += fmt::format("/{}", animation->name());
    shot.title = fmt::format("the animation {} of {}", text::quoted(animation->name()), board);
    if (animation->fps() >= 1 && animation->object->number(Key::LinearAnimation_speed) == 1)
      shot.fps = std::min(animation->fps(), fastest_rate);
  }
  // A loop goes on for a second more, since flashes are counted by the second.
  const bool ends = animation != nullptr && animation->loop() == Loop::one_shot;
  const double seconds = (animation != nullptr ? playing_time(*animation) : longest_of(artboard)) + (ends ? 0 : 1);
  shot.length = static_cast<std::size_t>(std::min(seconds, picture::longest_play) * shot.fps) + 1;
  shot.is_cut_short = seconds > picture::longest_play + 1;
  shot.plays_up_to_poses = std::any_of(artboard.components.begin(), artboard.components.end(),
                                       [](const Object* each) { return is_a(each, Type::NestedArtboard); });
  return shot;
}

picture::Screenplay screenplay_of(const Document& document, std::string bytes) {
  const Scene& scene = document.scene;
  picture::Screenplay screenplay{.file = std::move(bytes)};
  screenplay.lacks_media = std::any_of(scene.assets.begin(), scene.assets.end(), [](const FileAsset& asset) {
    return asset.storage() != FileAsset::Storage::embedded &&
           (asset.object->is(Type::ImageAsset) || asset.object->is(Type::FontAsset));
  });
  const std::vector<Object>& objects = document.file.objects;
  if (std::any_of(objects.begin(), objects.end(), [](const Object& object) { return object.is(Type::Feather); }))
    screenplay.not_rendered = "its feathering";
  std::size_t animations = 0;
  for (std::size_t board = 0; board < std::min(scene.artboards.size(), most_artboards); ++board) {
    const Artboard& artboard = scene.artboards[board];
    screenplay.plays.push_back(opening_of(scene, artboard));
    screenplay.stills.push_back(stills_of(scene, artboard));
    for (std::size_t each = 0; each < artboard.animations.size(); ++each) {
      if (++animations > most_animations) continue;
      picture::Shot stills = stills_of(scene, artboard, artboard.animations[each]);
      // The poses alone are kept too, since they tell a change of the animation from one of what it nests.
      if (std::exchange(stills.plays_up_to_poses, false)) {
        picture::Shot& nested = screenplay.stills.emplace_back(stills);
        nested.subject += "/nested";
        nested.plays_up_to_poses = true;
      }
      screenplay.stills.push_back(std::move(stills));
      if (is_played(artboard, each) && (each > 0 || !artboard.machines.empty()))
        screenplay.plays.push_back(shot_of(scene, artboard, &artboard.animations[each], nullptr));
    }
  }
  if (scene.artboards.size() > most_artboards || animations > most_animations)
    screenplay.left_out =
        fmt::format("only its first {} artboards and {} animations are drawn", most_artboards, most_animations);
  if (const Artboard* first = at(scene.artboards, 0))
    screenplay.has_background = std::any_of(first->components.begin(), first->components.end(),
                                            [](const Object* each) { return each != nullptr && is_background(*each); });
  return screenplay;
}

double seconds_of_gesture(const Artboard& artboard, std::string_view name) {
  for (const Animation& animation : artboard.animations)
    if (text::equal_ignoring_case(animation.name(), name)) return playing_time(animation);
  return longest_of(artboard);
}

picture::Character character_of(const Document& document, const Artboard& artboard, const Machine& machine) {
  picture::Character character{.file = bare_figure(document, artboard),
                               .machine = shot_of(document.scene, artboard, nullptr, &machine),
                               .idle_seconds = seconds_of_gesture(artboard, "idle")};
  for (std::size_t position = 0; position < machine.inputs.size(); ++position) {
    const Object* input = machine.inputs[position];
    const std::string name(input != nullptr ? input->name() : "");
    const bool is_trigger = is_a(input, Type::StateMachineTrigger);
    if ((is_trigger || is_a(input, Type::StateMachineBool)) && !text::equal_ignoring_case(name, "idle"))
      character.gestures.push_back({name, seconds_of_gesture(artboard, name), is_trigger});
    if (!is_a(input, Type::StateMachineNumber) || text::to_lower(name).find("viseme") == std::string::npos ||
        !character.visemes.empty())
      continue;
    character.viseme_input = name;
    for (std::size_t value = 0; value < count_of_values(machine, position); ++value)
      character.visemes.push_back(fmt::format("{} {}", name, value));
  }
  return character;
}

}  // namespace animaudit::rive
