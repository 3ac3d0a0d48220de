// Rules on what wiring did to the art.

#include <cmath>
#include <set>

#include "checks/rules.hpp"
#include "checks/wire/wired.hpp"
#include "oracles/formats/rive/alignment.hpp"
#include "oracles/formats/rive/drawing.hpp"
#include "oracles/formats/rive/influences.hpp"
#include "oracles/formats/rive/look.hpp"
#include "oracles/formats/rive/outline.hpp"
#include "oracles/gesture/art_survey.hpp"
#include "oracles/gesture/puppet.hpp"
#include "oracles/gesture/stray_parts.hpp"
#include "oracles/gesture/svg_groups.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using gesture::Bundle;
using gesture::Rig;

constexpr double pixel_slack = 1;

void check_untouched(const Bundle& bundle, Context& context) {
  if (!bundle.wired) return context.skip("the bundle has not been wired yet");
  const std::string& art = bundle.art_bytes;
  const std::string& copy = bundle.starter_bytes;
  if (art == copy) return;
  const auto offset =
      static_cast<std::size_t>(std::mismatch(art.begin(), art.end(), copy.begin(), copy.end()).first - art.begin());
  context.report(
      {.message = fmt::format(
           "{} differs from {} from byte {} on{}", bundle.paths.at("art"), bundle.paths.at("starter"), offset,
           art.size() == bundle.wired->size ? "; it has the size of the export, so it seems to have been wired in place"
                                            : ""),
       .subject = "art",
       .offset = offset,
       .path = bundle.paths.at("art")});
}

void check_drawing(const Bundle& bundle, const rive::Artboard& before, const rive::Artboard& after, Context& context) {
  using Fate = rive::LostDrawing::Fate;
  constexpr std::size_t fate_count = static_cast<std::size_t>(Fate::added) + 1;
  const rive::Machine* machine = after.name() == bundle.inputs.manifest.artboard
                                     ? find_named(after.machines, bundle.inputs.defaults.machine)
                                     : nullptr;
  const rive::Look look = machine != nullptr ? look_of(after, *machine) : look_of(after);
  std::array<std::vector<std::string>, fate_count> by_fate;
  double furthest = 0;
  for (const rive::LostDrawing& lost :
       rive::lost_drawing({before, look_of(before).values}, {after, look.values}, pixel_slack)) {
    by_fate[static_cast<std::size_t>(lost.fate)].push_back(
        describe_component(lost.fate == Fate::added ? after : before, lost.id));
    furthest = std::max(furthest, lost.distance);
  }
  const std::array<std::string, fate_count> fates{"lost or changed",
                                                  fmt::format("moved, by up to {} px,", text::figure(furthest)),
                                                  "changed the opacity of",
                                                  "changed the drawing order of",
                                                  "shows at rest what the art hides:",
                                                  "hides at rest what the art shows:",
                                                  "added"};
  for (std::size_t fate = 0; fate < fates.size(); ++fate)
    if (!by_fate[fate].empty())
      report_in_export(bundle, context, std::string(before.name()),
                       fmt::format("in {}, wiring {} {}", text::quoted(before.name()), fates[fate],
                                   text::listing(by_fate[fate], 3)));
}

void check_art(const Bundle& bundle, Context& context) {
  if (!bundle.wired) return context.skip("the bundle has not been wired yet");
  const rive::Scene& before = bundle.starter->scene;
  const rive::Scene& after = bundle.wired->scene;
  std::set<const rive::Artboard*> kept;
  for (const auto& [then, now] : rive::pair_up(before.artboards, after.artboards)) {
    kept.insert(then);
    check_drawing(bundle, *then, *now, context);
  }
  for (const rive::Artboard& artboard : before.artboards)
    if (!kept.contains(&artboard))
      report_in_export(bundle, context, std::string(artboard.name()),
                       "wiring lost the artboard " + text::quoted(artboard.name()));
  for (const rive::FileAsset& asset : before.assets)
    if (!asset.bytes.empty() && std::none_of(after.assets.begin(), after.assets.end(),
                                             [&](const rive::FileAsset& other) { return other.bytes == asset.bytes; }))
      report_in_export(bundle, context, asset.unique_name(),
                       fmt::format("wiring lost or changed the {} {}", asset.kind(), text::quoted(asset.name())));
}

/// The art is imported again whenever the SVG is redrawn, and a group that the SVG has lost is then gone.
void check_svg_groups(const Bundle& bundle, Context& context) {
  const gesture::Manifest& manifest = bundle.inputs.manifest;
  const std::string file = path::join(path::parent(bundle.paths.at("manifest")), manifest.svg);
  const auto warn = [&](const std::string& subject, std::string message) {
    context.report({.message = std::move(message), .subject = subject, .severity = Severity::warning, .path = file});
  };
  try {
    const std::vector<std::string> names = gesture::names_in_svg(file, io::read_named_file(context.source(), file, {}));
    std::vector<std::string> unmapped = names;
    for (const auto& [role, name] : manifest.groups) std::erase(unmapped, name);
    for (const auto& [role, name] : manifest.groups)
      if (std::find(names.begin(), names.end(), name) == names.end())
        warn(role, fmt::format("the role {} is mapped to {}, which the SVG lacks{}", role, text::quoted(name),
                               text::suggestion(name, unmapped)));
  } catch (const io::BadFile& fault) {
    warn("svg", fmt::format("the groups of {} were not checked: {}", file, fault.what()));
  }
}

/// Keys do not show on a hidden node, and a constraint has the last word on a node that it turns.
void report_unshown_roles(const Bundle& bundle, Context& context) {
  const rive::Artboard& artboard = bundle.rig->artboard;
  const rive::Pose look(artboard, rive::look_of(artboard).values);
  const auto is_constrained_in = [&](const std::string& gesture, std::uint32_t node) {
    const rive::Animation* animation = find_named(artboard.animations, gesture);
    const rive::Pose pose = animation != nullptr ? rive::Pose(artboard, *animation, 0) : rive::Pose(artboard);
    return std::ranges::any_of(rive::constraints_turning(artboard, node), [&](std::uint32_t each) {
      return pose.value(each, rive::Key::Constraint_strength) != 0;
    });
  };
  std::set<std::string> seen;
  for_each_channel(
      bundle, bundle.decisions.specs, "manifest", context, [&](const ChannelReporter& on, const gesture::Spec&) {
        const std::string role = gesture::role_of(on.channel);
        const auto node = bundle.rig->node_of(role);
        if (!node || !gesture::is_turn(on.channel) || on.gesture == gesture::idle_gesture || !seen.insert(role).second)
          return;
        if (rive::is_hidden(artboard, look, *bundle.rig->artists_node(role)))
          report_in_export(bundle, context, role,
                           fmt::format("{} is hidden at rest, so the keys of {} do not show",
                                       describe_component(artboard, *node), role),
                           Severity::warning);
        else if (!moves_any_drawing(artboard, look, *node))
          report_in_export(bundle, context, role,
                           fmt::format("no drawing is under {} or bound to it, so the keys of {} do not show",
                                       describe_component(artboard, *node), role),
                           Severity::warning);
        else if (is_constrained_in(on.gesture, *node))
          report_in_export(
              bundle, context, role,
              fmt::format("a constraint turns {}, so the keys of {} may not show; set its strength to 0, or remove it",
                          describe_component(artboard, *node), role),
              Severity::warning);
        else if (role.find("arm_") != std::string::npos &&
                 rive::is_placed_by_constraint(artboard, *bundle.rig->artists_node(role)))
          report_in_export(bundle, context, role,
                           fmt::format("a constraint places {}, so the hand of {} may land elsewhere than was "
                                       "measured; look at `derive --sheet`",
                                       describe_component(artboard, *node), role),
                           Severity::warning);
      });
}

void report_parts_left_behind(const Bundle& bundle, Context& context) {
  const rive::Artboard& artboard = bundle.rig->artboard;
  std::vector<std::string> parts;
  for (const std::uint32_t id : gesture::parts_left_behind(artboard, bundle.inputs.manifest.groups))
    parts.push_back(describe_component(artboard, id));
  if (!parts.empty())
    report_in_export(
        bundle, context, "arms",
        fmt::format("neither arm moves {}; group each arm with all its parts in the editor", text::listing(parts, 3)),
        Severity::warning);
}

void report_torn_arms(const Bundle& bundle, Context& context) {
  const Rig& rig = *bundle.rig;
  const gesture::Figure figure = gesture::Puppet(rig, bundle.inputs.manifest).at_rest();
  for (const landmarks::Side side : landmarks::both_sides) {
    const std::string role = "arm_" + name_of(side);
    const auto& arm = figure.arms[side];
    if (!arm) continue;
    if (gesture::has_hidden_hand(rig.artboard, rig.artists_node(role).value()))
      report_in_export(bundle, context, role + "/hand",
                       fmt::format("the art hides what the last bone of {} draws, so its hand may not show", role),
                       context.profile() == Profile::release ? Severity::warning : Severity::note);
    std::vector<std::string> bones;
    for (const std::uint32_t id : gesture::bones_left_behind(
             rig.artboard, rig.node_of(role).value(), {arm->shoulder.x, arm->shoulder.y}, {arm->hand.x, arm->hand.y}))
      bones.push_back(describe_component(rig.artboard, id));
    if (!bones.empty())
      report_in_export(bundle, context, role + "/torn",
                       fmt::format("{} is drawn on {} too, which it does not carry, so the drawing may tear; look at "
                                   "`derive --sheet`",
                                   role, text::listing(bones, 3)),
                       Severity::warning);
  }
}

void report_scenery(const Bundle& bundle, Context& context) {
  const Rig& rig = *bundle.rig;
  const auto body = rig.node_of("body");
  std::vector<std::uint32_t> limbs;
  for (const char* role : {"head", "arm_left", "arm_right"})
    if (const auto node = rig.node_of(role)) limbs.push_back(*node);
  if (!body) return;
  std::vector<std::string> parts;
  for (const std::uint32_t id : gesture::scenery_under(rig.artboard, *body, limbs))
    parts.push_back(describe_component(rig.artboard, id));
  if (!parts.empty())
    report_in_export(bundle, context, "scenery",
                     fmt::format("{} would lean with the body, and seems to be scenery; map body to a group that holds "
                                 "only the figure",
                                 text::listing(parts, 3)),
                     Severity::warning);
}

void check_groups(const Bundle& bundle, Context& context) {
  if (!bundle.inputs.manifest.svg.empty()) check_svg_groups(bundle, context);
  if (!bundle.wired) return context.skip("the bundle has not been wired yet");
  const gesture::Manifest& manifest = bundle.inputs.manifest;
  if (!bundle.rig)
    return report_in_export(bundle, context, manifest.artboard,
                            fmt::format("there is no artboard {}{}", text::quoted(manifest.artboard),
                                        text::suggestion(manifest.artboard, bundle.wired->names.siblings({}))));
  for (const auto& [role, name] : manifest.groups)
    if (!bundle.rig->node_of(role))
      report_in_export(bundle, context, role,
                       fmt::format("the role {} is mapped to {}, which the export lacks{}", role, text::quoted(name),
                                   text::suggestion(name, bundle.rig->node_names())));
  report_unshown_roles(bundle, context);
  report_parts_left_behind(bundle, context);
  report_torn_arms(bundle, context);
  report_scenery(bundle, context);
  std::set<std::string> unmapped;
  for_each_channel(bundle, bundle.decisions.specs, "manifest", context,
                   [&](const ChannelReporter& on, const gesture::Spec&) {
                     if (const std::string role = gesture::role_of(on.channel);
                         !manifest.groups.contains(role) && unmapped.insert(role).second)
                       on.report(fmt::format("has a track, and the group_map has no role {}", role));
                   });
}

void report_in_manifest(const Bundle& bundle, Context& context, std::string subject, std::string message) {
  context.report({.message = std::move(message),
                  .subject = std::move(subject),
                  .severity = Severity::warning,
                  .path = bundle.paths.at("manifest")});
}

/// A figure that is seen from the side has both shoulders in one place, and so does a rig whose collarbones were taken
/// for its arms. Neither can bring its hands together before its body.
void report_joined_shoulders(const Bundle& bundle, const Rig& rig, Context& context) {
  constexpr double least_apart = 0.15;  // of the arm's length
  const gesture::Manifest& manifest = bundle.inputs.manifest;
  if (!rig.node_of("arm_left") || !rig.node_of("arm_right")) return;
  const auto [x, y] = rig.pivot_of(manifest, "arm_left");
  const auto [other_x, other_y] = rig.pivot_of(manifest, "arm_right");
  const double apart = std::hypot(x - other_x, y - other_y);
  if (manifest.pivots.contains("arm_left") && apart < least_apart * manifest.arm_length)
    report_in_manifest(bundle, context, "shoulders",
                       fmt::format("the two arms turn about points only {} px apart, so a gesture before the body may "
                                   "not show; look at `derive --sheet`",
                                   text::figure(apart)));
}

/// The character faces the child, so its left arm is on the picture's right.
void check_arm_sides(const Bundle& bundle, const Rig& rig, Context& context) {
  const gesture::Manifest& manifest = bundle.inputs.manifest;
  const auto across = [&](const std::string& role) {
    const bool is_known = rig.node_of(role) && (manifest.pivots.contains(role) ||
                                                rig.artboard.components[*rig.node_of(role)]->is(rive::Type::Bone));
    return is_known ? std::optional(rig.pivot_of(manifest, role)[0]) : std::nullopt;
  };
  const std::optional<double> middle = across("body") ? across("body") : across("head");
  const std::optional<double> left = across("arm_left") ? across("arm_left") : middle;
  const std::optional<double> right = across("arm_right") ? across("arm_right") : middle;
  // A figure that is seen from the side has its arms near its middle, on either side of it.
  const double clear_share = across("arm_left") && across("arm_right") ? 0.05 : 0.25;
  if (left && right && *left < *right - clear_share * manifest.body_width)
    report_in_manifest(
        bundle, context, "sides",
        R"(the character's left arm is on the picture's left, so each arm lifts into the body; exchange the two, or change "sides" between "character" and "screen")");
}

void report_missing_pivot(const Bundle& bundle, const Rig& rig, const std::string& role, Context& context) {
  const gesture::Manifest& manifest = bundle.inputs.manifest;
  if (manifest.pivots.contains(role) || rig.artboard.components[*rig.node_of(role)]->is(rive::Type::Bone)) return;
  const rive::Artboard* art = find_named(bundle.starter->scene.artboards, manifest.artboard);
  const auto guessed =
      art != nullptr ? gesture::guess_manifest(*art, manifest.groups).pivots : std::map<std::string, gesture::Point>{};
  report_in_manifest(
      bundle, context, role + "/missing",
      fmt::format(
          "{} has no pivot, so it turns about the artboard's centre{}", role,
          guessed.contains(role) ? fmt::format("; try [{}, {}]", guessed.at(role)[0], guessed.at(role)[1]) : ""));
}

void report_stray_pivot(const Bundle& bundle, const Rig& rig, const std::string& role, Context& context) {
  const std::vector<gesture::Point> outline = outline_under(rig.artboard, *rig.node_of(role));
  if (outline.empty() || !bundle.inputs.manifest.pivots.contains(role)) return;
  const gesture::Point pivot = bundle.inputs.manifest.pivots.at(role);
  double nearest = HUGE_VAL;
  for (const auto& [x, y] : outline) nearest = std::min(nearest, std::hypot(x - pivot[0], y - pivot[1]));
  if (nearest > std::max(bundle.inputs.manifest.arm_length, bundle.inputs.manifest.body_width))
    report_in_manifest(bundle, context, role + "/far",
                       fmt::format("the pivot of {} is {:.0f} px from all that the role draws", role, nearest));
}

/// Every measure of a hand goes by the tip, so none of them can tell that it is wrong.
void report_short_tip(const Bundle& bundle, const Rig& rig, const std::string& role, Context& context) {
  constexpr double longest_past_tip = 1.5;
  const gesture::Manifest& manifest = bundle.inputs.manifest;
  if (!manifest.tips.contains(role) || manifest.floating.contains(role)) return;
  const gesture::Point pivot = rig.pivot_of(manifest, role);
  const auto from_pivot = [&](gesture::Point point) { return std::hypot(point[0] - pivot[0], point[1] - pivot[1]); };
  const double to_tip = from_pivot(manifest.tips.at(role));
  const double drawn = from_pivot(tip_of(rig.artboard, rig.shown(), rig.node_of(role).value(), pivot));
  if (drawn > longest_past_tip * to_tip)
    context.report(
        {.message = fmt::format("the tip of {} is {:.0f} px from its pivot, and its drawing reaches {:.0f} px; "
                                "unless it holds something, its hand overshoots",
                                role, to_tip, drawn),
         .subject = role + "/tip",
         .severity = context.profile() == Profile::release ? Severity::warning : Severity::note,
         .path = bundle.paths.at("manifest")});
}

void check_pivots(const Bundle& bundle, const Rig& rig, Context& context) {
  check_arm_sides(bundle, rig, context);
  report_joined_shoulders(bundle, rig, context);
  std::set<std::string> seen;
  for_each_channel(
      bundle, bundle.decisions.specs, "wired", context, [&](const ChannelReporter& on, const gesture::Spec&) {
        const std::string role = gesture::role_of(on.channel);
        const auto node = rig.node_of(role);
        if (!gesture::is_turn(on.channel) || !node || !seen.insert(role).second) return;
        report_missing_pivot(bundle, rig, role, context);
        report_stray_pivot(bundle, rig, role, context);
        report_short_tip(bundle, rig, role, context);
        const auto [x, y] = rig.origin_of(*node);
        const auto [due_x, due_y] = rig.pivot_of(bundle.inputs.manifest, role);
        if (const double off = std::hypot(x - due_x, y - due_y); !(off <= pixel_slack))
          context.report({.message = fmt::format("{} turns about ({:.0f}, {:.0f}); its pivot is ({:.0f}, {:.0f}){}",
                                                 role, x, y, due_x, due_y,
                                                 bundle.inputs.manifest.pivots.contains(role)
                                                     ? ""
                                                     : ", the artboard's centre, since the manifest gives none"),
                          .subject = role,
                          .measured = off,
                          .limit = pixel_slack,
                          .unit = "px",
                          .path = bundle.paths.at("wired")});
      });
}

}  // namespace

const Rule wire_original_untouched{
    .id = "wire.original-untouched",
    .summary = "The original art differs from the copy that the pipeline began with.",
    .why = "Either the pipeline wrote over the artist's file, or the art was redrawn and the export is stale.",
    .fix = "Restore the art from version control, or run the pipeline again on the new art.",
    .checks = {on<check_untouched>()}};

const Rule wire_art_preserved{
    .id = "wire.art-preserved",
    .summary = "The exported Rive file lacks, has moved, shows or hides something of the original art.",
    .why =
        "Regrouping parts and moving their origins can drop a shape or shift it. A new state machine no longer hides "
        "what the art's own did.",
    .fix =
        "Mend the wiring step, which adds the animations to the art. When it moves a node's origin, it must move the "
        "node's children back by as much, and it must keep the layers of the art's own state machine.",
    .details =
        "What is drawn at rest is compared in artboard space, to within 1 px, whatever the hierarchy and the names. "
        "What is shown is compared with no input set, once each state machine has settled. A part is hidden by its "
        "opacity, its scale, its colours or a solo, or by lying well off the artboard.",
    .checks = {on<check_art>()}};

const Rule wire_groups{
    .id = "wire.groups",
    .summary = "The export lacks the manifest's artboard, or a node of its `group_map`.",
    .why =
        "The `group_map` says which node plays each role, such as `head`. If that node is missing, "
        "the role's tracks move nothing.",
    .fix =
        "Map the role to the right node in the manifest. If there is none, group the part in the editor, and mark its "
        "name for export.",
    .details =
        "If the manifest names an `svg`, a group that is missing from that SVG is a warning. So is a role whose node "
        "is hidden, moves no drawing, or is turned or placed by a constraint, a node named for a forearm or a hand "
        "that neither arm moves, an arm whose drawing is also bound to a bone that stays behind, and a body that "
        "carries scenery. A hand that the art hides is a note, and a warning in the `release` profile.",
    .checks = {on<check_groups>()}};

const Rule wire_pivot{
    .id = "wire.pivot",
    .summary = "A part turns about a point other than its pivot.",
    .why = "An arm that turns about the artboard's centre flies off the body.",
    .fix = "Put the node's origin at the pivot, or mend the pivot in the manifest.",
    .details =
        "A role's pivot is taken from `parts_metadata` in the manifest, or else from `layers`, or else is the "
        "artboard's centre. Only roles that a track rotates are checked, and their origin must be within 1 px of the "
        "pivot. A bone needs no pivot. These are warnings: any other role that has no pivot, a pivot that is far from "
        "its part, arms that are on the wrong sides, and arms that turn about nearly the same point. A `tip` that lies "
        "under "
        "two thirds of the way to the end of its drawing is a note, and a warning in the `release` profile.",
    .checks = {on<when_wired<check_pivots>>()}};

}  // namespace animaudit::checks
