// Rules on what a wired file offers to an app.

#include <set>

#include "checks/rules.hpp"
#include "checks/wire/wired.hpp"
#include "oracles/formats/rive/links.hpp"
#include "oracles/formats/rive/look.hpp"
#include "oracles/formats/rive/stepper.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using gesture::Bundle;
using gesture::Defaults;
using gesture::Rig;
using rive::Name;

bool require_name(const Bundle& bundle, const Name& wanted, Context& context) {
  const Name* found = bundle.wired->names.find(wanted);
  if (found == nullptr) {
    report_in_export(
        bundle, context, wanted.name,
        wanted.description() + " is missing" + text::suggestion(wanted.name, bundle.wired->names.siblings(wanted)));
  } else if (found->type != wanted.type) {
    report_in_export(bundle, context, wanted.name, fmt::format("{} must be a {}", found->description(), wanted.type));
  }
  return found != nullptr;
}

/// Setting a property that nothing is bound to changes nothing, and the runtime does not say so.
void note_idle_properties(const Bundle& bundle, const Rig& rig, Context& context) {
  const Defaults& defaults = bundle.inputs.defaults;
  const rive::Scene& scene = bundle.wired->scene;
  const rive::ViewModel* bound =
      rive::at(scene.view_models, rig.artboard.object->whole(rive::Key::Artboard_viewModelId));
  std::set<std::string> read;
  for (const rive::Bind& bind : rig.artboard.binds) {
    const auto path = path_of(scene, *bind.object);
    if (!path) return context.qualify("a bind goes by name, so what it reads is known only at run time");
    read.insert(path->text);
  }
  std::vector<std::string> unread = defaults.gestures;
  std::erase(unread, gesture::idle_gesture);
  if (defaults.properties.contains(defaults.viseme_input) && defaults.visemes.size() > 1)
    unread.push_back(defaults.viseme_input);
  std::erase_if(unread, [&](const std::string& name) { return read.contains(defaults.view_model + "/" + name); });
  if (!unread.empty()) {
    report_in_export(bundle, context, defaults.view_model,
                     fmt::format("nothing reads {} of {}, so only the machine's inputs drive the character",
                                 text::listing(unread), text::quoted(defaults.view_model)),
                     Severity::note);
  } else if (bound != nullptr && bound->name() != defaults.view_model) {
    report_in_export(
        bundle, context, defaults.view_model,
        fmt::format("the artboard binds {} by default, so {} drives the character only if the app binds it",
                    text::quoted(bound->name()), text::quoted(defaults.view_model)),
        Severity::note);
  }
}

void check_view_model(const Bundle& bundle, const Rig& rig, Context& context) {
  const Defaults& defaults = bundle.inputs.defaults;
  if (!require_name(bundle, {.kind = Name::Kind::view_model, .name = defaults.view_model}, context)) return;
  std::map<std::string, std::string> due = defaults.properties;
  for (const std::string& gesture : defaults.gestures) due.emplace(gesture, "boolean");
  for (const auto& [name, type] : due)
    require_name(bundle, {Name::Kind::property, defaults.view_model, "", name, type}, context);
  note_idle_properties(bundle, rig, context);
}

void check_machine_inputs(const Bundle& bundle, const Rig& /*rig*/, Context& context) {
  const Defaults& defaults = bundle.inputs.defaults;
  const std::string& artboard = bundle.inputs.manifest.artboard;
  if (!require_name(bundle, {Name::Kind::machine, artboard, "", defaults.machine}, context)) return;
  for (const std::string& gesture : defaults.gestures)
    require_name(bundle, {Name::Kind::input, artboard, defaults.machine, gesture, "boolean"}, context);
  require_name(bundle, {Name::Kind::input, artboard, defaults.machine, defaults.viseme_input, "number"}, context);
}

void check_animations(const Bundle& bundle, const Rig& rig, Context& context) {
  const auto require = [&](const std::string& name, const std::string& role) {
    if (require_name(bundle, {Name::Kind::animation, bundle.inputs.manifest.artboard, "", name}, context) &&
        rig.node_of(role) && !rig.keys(*find_named(rig.artboard.animations, name), role))
      report_in_export(bundle, context, name,
                       fmt::format("the animation {} does not key the {}", text::quoted(name), role));
  };
  for (const std::string& gesture : bundle.inputs.defaults.gestures) require(gesture, "");
  require(gesture::blink_animation, "eyes");
  for (const std::string& viseme : bundle.inputs.defaults.visemes) require(gesture::viseme_animation(viseme), "mouth");
  if (context.profile() != Profile::release || bundle.inputs.defaults.visemes.size() < 2) return;
  const auto mouth = rig.node_of("mouth");
  const rive::Pose look(rig.artboard, rive::look_of(rig.artboard).values);
  const auto keys_something = [&](const std::string& viseme) {
    const rive::Animation* animation = find_named(rig.artboard.animations, gesture::viseme_animation(viseme));
    return animation != nullptr && !animation->tracks.empty();
  };
  if (mouth ? !moves_any_drawing(rig.artboard, look, *mouth)
            : std::ranges::none_of(bundle.inputs.defaults.visemes, keys_something))
    report_in_export(bundle, context, "visemes",
                     mouth ? fmt::format("the visemes move nothing, since {} moves no drawing that is shown",
                                         describe_component(rig.artboard, *mouth))
                           : "the visemes move nothing, since the manifest has no `mouth`",
                     Severity::warning);
}

template <void (*Check)(const Bundle&, const Rig&, const rive::Machine&, Context&)>
void with_machine(const Bundle& bundle, const Rig& rig, Context& context) {
  const rive::Machine* machine = find_named(rig.artboard.machines, bundle.inputs.defaults.machine);
  machine != nullptr ? Check(bundle, rig, *machine, context) : context.skip("the export lacks the state machine");
}

void check_layers(const Bundle& bundle, const Rig& rig, const rive::Machine& machine, Context& context) {
  const Defaults& defaults = bundle.inputs.defaults;
  const auto count = static_cast<std::size_t>(std::ranges::count_if(
      machine.layers, [&](const rive::Layer& layer) { return !is_layer_of_art(bundle, rig, layer); }));
  if (count != defaults.layers)
    report_in_export(bundle, context, defaults.machine,
                     fmt::format("{} has {}, and must have {}", text::quoted(defaults.machine),
                                 text::count_of(count, "layer"), defaults.layers));
  std::set<std::string> played;
  for (const rive::Layer& layer : machine.layers) {
    std::set<std::string> jobs;
    for (const rive::Animation* animation : animations_of(rig.artboard, layer)) {
      if (std::find(defaults.gestures.begin(), defaults.gestures.end(), animation->name()) != defaults.gestures.end())
        jobs.insert("the gestures");
      if (animation->name() == gesture::blink_animation) jobs.insert("the blink");
      if (animation->name().starts_with(gesture::viseme_animation(""))) jobs.insert("the visemes");
    }
    if (jobs.size() > 1)
      report_in_export(bundle, context, std::string(layer.name()),
                       fmt::format("the layer {} plays {}, so they cannot run together", text::quoted(layer.name()),
                                   text::listing(std::vector(jobs.begin(), jobs.end()))));
    played.merge(jobs);
  }
  for (const std::string job : {"the gestures", "the blink", "the visemes"})
    if (!played.contains(job) && (job != "the visemes" || !defaults.visemes.empty()))
      report_in_export(bundle, context, job, "no layer plays " + job);
}

void check_independence(const Bundle& bundle, const Rig& rig, const rive::Machine& machine, Context& context) {
  std::map<std::pair<std::uint32_t, rive::Key>, std::pair<const rive::Layer*, const rive::Animation*>> first;
  std::set<std::string> reported;
  for (const rive::Layer& layer : machine.layers) {
    // The art's layers are meant to give way, and to build on each other.
    const bool may_be_overwritten = is_layer_of_art(bundle, rig, layer);
    for (const rive::Animation* animation : animations_of(rig.artboard, layer)) {
      for (const rive::Track& track : animation->tracks) {
        if (may_be_overwritten && !first.contains({track.target, track.key})) continue;
        const auto [other, its_animation] =
            first.try_emplace({track.target, track.key}, &layer, animation).first->second;
        if (other == &layer || !reported.insert(rig.describe(track.target, track.key)).second) continue;
        report_in_export(bundle, context, rig.describe(track.target, track.key),
                         fmt::format("{} is keyed by the layer {} (in {}), and overwritten by the layer {} (in {})",
                                     rig.describe(track.target, track.key), text::quoted(other->name()),
                                     its_animation->name(), text::quoted(layer.name()), animation->name()));
      }
    }
  }
}

class Rehearsal {
 public:
  Rehearsal(const Rig& rig, const rive::Machine& machine)
      : stepper(rig.artboard, machine), layers_(machine.layers.size()) {
    for (const rive::Layer& layer : machine.layers)
      for (const rive::Animation* animation : animations_of(rig.artboard, layer))
        if (animation->fps() > 0) patience_ = std::max(patience_, 5 + 2 * animation->duration() / animation->fps());
  }

  bool plays(const std::string& name) const { return layer_playing(name).has_value(); }

  std::optional<std::size_t> layer_playing(const std::string& name) const {
    for (std::size_t layer = 0; layer < layers_; ++layer)
      if (stepper.animation(layer) != nullptr && stepper.animation(layer)->name() == name) return layer;
    return std::nullopt;
  }

  /// Waits long enough for any exit time.
  bool reaches(const std::string& name) {
    constexpr double most_steps = 2000;
    const double step = std::max(1.0 / 30, patience_ / most_steps);
    for (int count = 0; count * step < patience_; ++count) {
      stepper.advance(step);
      if (plays(name)) return true;
    }
    return false;
  }

  std::string instead(std::optional<std::size_t> layer) const {
    const rive::Animation* animation = layer ? stepper.animation(*layer) : nullptr;
    return (animation != nullptr ? fmt::format("; {} plays", animation->name()) : "") +
           (stepper.is_uncertain() ? " (conditions on a view model were taken as false)" : "");
  }

  rive::Stepper stepper;

 private:
  std::size_t layers_;
  double patience_ = 5;
};

/// The runtime leaves a property where the last animation put it.
void note_left_behind(const Bundle& bundle, const Rig& rig, const std::string& gesture, Context& context) {
  const rive::Animation* idle = find_named(rig.artboard.animations, gesture::idle_gesture);
  std::vector<std::string> channels;
  if (bundle.decisions.specs.contains(gesture))
    for (const auto& [channel, spec] : bundle.decisions.specs.at(gesture))
      if ((spec.keys.empty() ? spec.pattern == gesture::Pattern::hold : std::abs(spec.keys.back()[1]) >= 1) &&
          !rig.play(*idle, channel) && !rig.is_held(channel))
        channels.push_back(channel);
  if (!channels.empty())
    report_in_export(
        bundle, context, gesture,
        fmt::format("idle does not key {}, which stays where {} left it", text::listing(channels), gesture),
        Severity::note);
}

void check_reach(const Bundle& bundle, const Rig& rig, const rive::Machine& machine, Context& context) {
  const Defaults& defaults = bundle.inputs.defaults;
  const auto report = [&](const std::string& subject, const std::string& message) {
    report_in_export(bundle, context, subject, message);
  };
  const auto exists = [&](const std::string& name) { return find_named(rig.artboard.animations, name) != nullptr; };
  Rehearsal start(rig, machine);
  if (!start.reaches(gesture::idle_gesture))
    return report(gesture::idle_gesture, "the machine does not begin with idle");
  const auto body = start.layer_playing(gesture::idle_gesture);
  if (exists(gesture::blink_animation) && !Rehearsal(start).reaches(gesture::blink_animation))
    report(gesture::blink_animation, "the blink never plays");

  for (const std::string& gesture : defaults.gestures) {
    Rehearsal run = start;
    if (gesture == gesture::idle_gesture || !exists(gesture) || !run.stepper.set(gesture, 1)) continue;
    if (!run.reaches(gesture)) {
      report(gesture, fmt::format("from idle, setting {} does not reach its animation{}", gesture, run.instead(body)));
      continue;
    }
    run.stepper.set(gesture, 0);
    if (!run.reaches(gesture::idle_gesture) || run.plays(gesture)) {
      report(gesture, fmt::format("clearing {} does not return to idle{}", gesture, run.instead(body)));
    } else {
      note_left_behind(bundle, rig, gesture, context);
    }
  }

  std::set<std::size_t> missed;
  for (std::size_t from = 0; from < defaults.visemes.size(); ++from) {
    Rehearsal held = start;
    if (!held.stepper.set(defaults.viseme_input, static_cast<double>(from))) return;
    held.reaches(gesture::viseme_animation(defaults.visemes[from]));
    for (std::size_t to = 0; to < defaults.visemes.size(); ++to) {
      const std::string name = gesture::viseme_animation(defaults.visemes[to]);
      Rehearsal run = held;
      run.stepper.set(defaults.viseme_input, static_cast<double>(to));
      if (exists(name) && !missed.contains(to) && !run.reaches(name) && missed.insert(to).second)
        report(name, fmt::format("taking {} from {} to {} does not reach {}{}", defaults.viseme_input, from, to, name,
                                 run.instead(std::nullopt)));
    }
  }
}

}  // namespace

const Rule wire_view_model{
    .id = "wire.view-model",
    .summary = "The export's view model lacks a property, or has it with another type.",
    .why = "The app crashes when it first sets the property.",
    .fix =
        "Give the view model a boolean for each gesture, and each property that the defaults list under `properties`.",
    .details =
        "If no data bind reads the property of a gesture or of the viseme, that is a note, since setting the property "
        "does nothing.",
    .checks = {on<when_wired<check_view_model>>()}};

const Rule wire_inputs{.id = "wire.inputs",
                       .summary = "The export's state machine is missing, lacks an input, or has it with another type.",
                       .why = "The app crashes when it first sets the input.",
                       .fix = "Give the machine a boolean for each gesture, and a number for the viseme.",
                       .checks = {on<when_wired<check_machine_inputs>>()}};

const Rule wire_animations{
    .id = "wire.animations",
    .summary = "The export lacks the animation of a gesture, the blink or a viseme.",
    .why = "Its state plays nothing.",
    .fix =
        "Name each animation after its gesture, or `blink`, or `viseme_NAME`. For the visemes, map "
        "`mouth` to the node that draws it.",
    .details =
        "The blink must key the `eyes` role and each viseme the `mouth`, if the manifest has "
        "those roles. Under `release`, visemes that move nothing are a warning.",
    .checks = {on<when_wired<check_animations>>()}};

const Rule wire_layers{.id = "wire.layers",
                       .summary = "The gestures, the blink and the visemes do not have a layer each.",
                       .why = "The character cannot blink or speak while it gestures.",
                       .fix = "Give the state machine as many layers as the defaults say: body, blink and mouth.",
                       .details = "Layers that are kept from the art's own machine do not count.",
                       .checks = {on<when_wired<with_machine<check_layers>>>()}};

const Rule wire_layer_independence{
    .id = "wire.layer-independence",
    .summary = "Two layers key the same property.",
    .why = "The later layer overwrites the earlier one, so a blink can hold the head still.",
    .fix = "Key the property in one layer only.",
    .details = "A layer that is kept from the art may be overwritten, and may not overwrite one of the pipeline's.",
    .checks = {on<when_wired<with_machine<check_independence>>>()}};

const Rule wire_reachable{
    .id = "wire.reachable",
    .summary = "An input does not lead to its animation, or there is no way back to idle.",
    .why = "The names are all there, and the character plays the wrong gesture or is stuck in one.",
    .fix = "Mend the transitions and their conditions.",
    .details =
        "The state machine is simulated as the runtime would run it: into and out of each "
        "gesture, and from each viseme to every other. If a gesture holds a pose on a property "
        "that idle does not key, that is a note, since the pose stays after the gesture ends.",
    .checks = {on<when_wired<with_machine<check_reach>>>()}};

}  // namespace animaudit::checks
