// Rules on a Rive file's keyframes, names and size.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "checks/budget.hpp"
#include "checks/rive/rive_rules.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/rive/playback.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using rive::Key;
using rive::Type;

bool is_finite(const rive::Object* object) {
  return object == nullptr ||
         std::all_of(object->properties.begin(), object->properties.end(), [](const rive::Property& property) {
           return property.wire != rive::Wire::real || std::isfinite(std::bit_cast<float>(property.bits));
         });
}

/// Whether a keyframe of this type sets a property of that wire.
bool fits(const rive::Object& keyframe, rive::Wire wire) {
  switch (wire) {
    case rive::Wire::real: return keyframe.is(Type::KeyFrameDouble);
    case rive::Wire::colour: return keyframe.is(Type::KeyFrameColor);
    case rive::Wire::boolean: return keyframe.is(Type::KeyFrameBool);
    case rive::Wire::string: return keyframe.is(Type::KeyFrameString);
    case rive::Wire::callback: return keyframe.is(Type::KeyFrameCallback);
    default: return keyframe.is(Type::KeyFrameId) || keyframe.is(Type::KeyFrameUint) || keyframe.is(Type::KeyFrameInt);
  }
}

void check_track(const rive::Artboard& artboard, const rive::Animation& animation, const rive::Track& track,
                 Context& context) {
  for (std::size_t i = 0; i < track.keyframes.size(); ++i) {
    const rive::Keyframe& keyframe = track.keyframes[i];
    const rive::Keyframe& before = track.keyframes[i > 0 ? i - 1 : 0];
    const auto report = [&](const std::string& fault, std::optional<Severity> severity = std::nullopt) {
      context.report({.message = fmt::format("in the animation {} of {}, the {} of {} {}",
                                             text::quoted(animation.name()), text::quoted(artboard.name()),
                                             name_of(track.key), describe_component(artboard, track.target), fault),
                      .subject = fmt::format("{}/{}", artboard.name(), animation.name()),
                      .offset = keyframe.object->offset,
                      .frames = FrameRange{std::min(keyframe.frame, before.frame), keyframe.frame},
                      .severity = severity});
    };
    if (keyframe.frame < before.frame)
      return report(fmt::format("has its keyframe at {} after that at {}", keyframe.frame, before.frame));
    if (!is_finite(keyframe.object))
      return report(fmt::format("is {} at frame {}", value_of(keyframe), keyframe.frame));
    if (!is_finite(keyframe.interpolator))
      return report(fmt::format("has an easing at frame {} that is not finite", keyframe.frame));
    if (!fits(*keyframe.object, property_info(track.key)->wire))
      return report(fmt::format("is keyed by a {}, which cannot set it", name_of(keyframe.object->type)),
                    Severity::warning);
    // Two keyframes on one frame make a jump on purpose, and either may show at that very frame.
    if (i > 0 && keyframe.frame == before.frame && value_of(keyframe) != value_of(before))
      return report(fmt::format("has two values at frame {}, and which one shows there is arbitrary", keyframe.frame),
                    Severity::note);
  }
}

void check_keyframes(const rive::Document& document, Context& context) {
  for (const rive::Artboard& artboard : document.scene.artboards) {
    for (const rive::Animation& animation : artboard.animations) {
      if (animation.fps() == 0 || !is_finite(animation.object))
        context.report({.message = fmt::format("the animation {} of {} has {}", text::quoted(animation.name()),
                                               text::quoted(artboard.name()),
                                               animation.fps() == 0 ? "a rate of 0 fps" : "a speed that is not finite"),
                        .subject = fmt::format("{}/{}", artboard.name(), animation.name()),
                        .offset = animation.object->offset,
                        .frames = FrameRange{0, animation.duration()}});
      for (const rive::Track& track : animation.tracks) check_track(artboard, animation, track, context);
    }
  }
}

/// Layers and events are never looked up, and a nested name is reported in its own artboard.
bool is_looked_up(const rive::Name& name) {
  using enum rive::Name::Kind;
  const bool is_nested = name.kind == nested_input || (name.kind == text_run && !name.within.empty()) ||
                         (name.kind == nested && name.name.find('/') != std::string::npos);
  return !name.name.empty() && !name.is_hidden && !is_nested && name.kind != layer && name.kind != event &&
         name.kind != asset && name.kind != enumeration;
}

void check_duplicates(const rive::Document& document, Context& context) {
  const auto key_of = [](const rive::Name* name) {
    return std::tie(name->kind, name->owner, name->within, name->name);
  };
  std::vector<const rive::Name*> all;
  for (const rive::Name& name : document.names.all)
    if (is_looked_up(name)) all.push_back(&name);
  std::ranges::stable_sort(all, {}, key_of);
  for (auto first = all.begin(); first != all.end();) {
    const std::span names(
        first, std::find_if(first, all.end(), [&](const rive::Name* next) { return key_of(next) != key_of(*first); }));
    first += std::ssize(names);
    if (names.size() > 1)
      context.report({.message = fmt::format("{}{} are named {}, and code reaches only the first",
                                             text::count_of(names.size(), name_of(names[0]->kind)), names[0]->place(),
                                             text::quoted(names[0]->name)),
                      .subject = names[0]->subject(),
                      .offset = names[1]->offset,
                      .parts = {{"namesakes", {static_cast<double>(names.size())}}}});
  }
}

void check_name_ends(const rive::Document& document, Context& context) {
  for (const rive::Name& name : document.names.all) {
    const bool has_space =
        text::trim(name.name) != name.name || name.name.starts_with("\u00a0") || name.name.ends_with("\u00a0");
    if (has_space && is_looked_up(name))
      context.report({.message = name.description() + " has a space at one end, which code must have too",
                      .subject = name.subject(),
                      .offset = name.offset});
  }
}

void check_budget(const rive::Document& document, Context& context) {
  hold_to_budget(document.size, document.image_bytes(), document.keyframe_count(), context);
}

}  // namespace

const Rule rive_keyframes{
    .id = "rive.keyframes",
    .summary = "Keyframes are out of order, or hold a value that is not finite.",
    .why =
        "The runtime searches keyframes by bisection and never sorts them, and one NaN makes a whole subtree vanish.",
    .fix = "Export it again, or mend the tool that wrote the keyframes.",
    .details = "A keyframe of the wrong type for its property is a warning. Two values on one frame are a note.",
    .checks = {on<check_keyframes>()}};

const Rule rive_duplicate_name{
    .id = "rive.duplicate-name",
    .severity = Severity::warning,
    .summary = "Two things that code looks up by name have the same name.",
    .why = "A look-up gives the first, so the other cannot be reached, and reordering them changes what the app gets.",
    .fix = "Rename one of them in the editor.",
    .details =
        "It is a note unless an app's code or a contract uses the name, or the rule's severity is configured. Empty "
        "names do not count as duplicates, and layers, events, enums and assets may share names.",
    .checks = {on<check_duplicates>()}};

const Rule rive_name{
    .id = "rive.name",
    .severity = Severity::warning,
    .summary = "A name that code looks up begins or ends with a space.",
    .why = "The editor does not show the space, and code that spells the name as it looks finds nothing.",
    .fix = "Take the space out in the editor, and out of any code that has it.",
    .checks = {on<check_name_ends>()}};

const Rule rive_budget{
    .id = "rive.budget",
    .summary = "A Rive file is over its declared budget.",
    .why = "One large image can cost more memory than the rest of the app, and the file's size does not show it.",
    .fix = "Shrink or compress the images, subset the fonts, thin the keyframes, or raise the budget.",
    .example = "[rules]\n\"rive.budget\" = { max_file_size = 500, max_image_memory = 16, max_keyframes = 20000 }\n",
    .options = {&max_file_size, &max_image_memory, &max_keyframes},
    .checks = {on<check_budget>()}};

}  // namespace animaudit::checks
