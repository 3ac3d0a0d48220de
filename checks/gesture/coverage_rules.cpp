// Rules on whether each gesture has a source, and each source a gesture.

#include "checks/gesture/bundle_findings.hpp"
#include "checks/project.hpp"
#include "checks/rules.hpp"
#include "oracles/gesture/action.hpp"
#include "oracles/io/text.hpp"

// The rules on whether every gesture, channel and recording made it into a bundle.
namespace animaudit::checks {
namespace {

using gesture::Bundle;
using gesture::Claims;

const std::vector<std::string> usual_roles{"root",          "body", "head",  "arm_left", "arm_right", "forearm_left",
                                           "forearm_right", "face", "brows", "eyes",     "mouth"};

/// A channel that no frame shows has no video floor, so nothing would hold the gesture to its video.
void report_unseen_channels(const Bundle& bundle, const std::string& name, const gesture::Measured& video,
                            Context& context) {
  std::vector<std::string> unseen;
  for (const char* channel : {"root.y", "body.rotation", "arm_left.rotation", "arm_right.rotation"})
    if (video.take && !video.channels.contains(channel) && !video.take->settings.leaves_out(channel) &&
        bundle.inputs.manifest.groups.contains(gesture::role_of(channel)))
      unseen.emplace_back(channel);
  if (!unseen.empty())
    context.report(
        {.message = fmt::format("the video of {} never shows the landmarks of {}, so no video floor holds there", name,
                                text::listing(unseen)),
         .subject = name + "/unseen",
         .severity = context.profile() == Profile::release ? Severity::error : Severity::warning,
         .parts = parts_named(unseen),
         .path = bundle.paths.at("schema")});
}

/// A fish has no arms, but more often the manifest has missed them, and a wave then plays as a wobble.
void report_missing_arms(const Bundle& bundle, Context& context) {
  constexpr double least_lift = 20;  // degrees
  for (const std::string role : {"arm_left", "arm_right"}) {
    if (bundle.inputs.manifest.groups.contains(role)) continue;
    const std::string channel = role + ".rotation";
    std::vector<std::string> gestures;
    for (const auto& [name, evidence] : bundle.inputs.evidence) {
      const auto& video = evidence.video;
      if (video && video->take && video->channels.contains(channel) && !video->take->settings.leaves_out(channel) &&
          gesture::peak_of(video->channels.at(channel).smooth) >= least_lift)
        gestures.push_back(name);
    }
    if (!gestures.empty())
      context.report({.message = fmt::format("{} has no {} in its `group_map`, so what that arm does in {} is lost",
                                             bundle.decisions.character, role, text::listing(gestures)),
                      .subject = role + "/missing",
                      .severity = context.profile() == Profile::release ? Severity::warning : Severity::note,
                      .path = bundle.paths.at("manifest")});
  }
}

/// The defaults serve every character, so a role that this one lacks is a fault only if it is a slip for one that it
/// has.
void report_misspelt_limits(const Bundle& bundle, Context& context) {
  std::vector<std::string> roles = usual_roles;
  for (const auto& [role, group] : bundle.inputs.manifest.groups) roles.push_back(role);
  for (const auto& [channel, range] : bundle.inputs.defaults.limits) {
    const std::string role = channel.substr(0, channel.rfind('.'));
    const std::string help = text::suggestion(role, roles);
    if (std::find(roles.begin(), roles.end(), role) == roles.end())
      context.report({.message = fmt::format("the pose limit on {} limits nothing: {} has no such role{}", channel,
                                             bundle.decisions.character, help),
                      .subject = bundle.decisions.character + "/" + channel,
                      .severity = help.empty() ? Severity::note : Severity::warning,
                      .path = bundle.paths.at("defaults")});
  }
}

/// The usual role that a name is a slip for, also with its words in another order, as in left_arm.
std::optional<std::string> role_meant_by(const std::string& name) {
  const std::vector<std::string> words = motion::words_in(name);
  for (const std::string& role : usual_roles)
    if (const auto its = motion::words_in(role);
        std::is_permutation(words.begin(), words.end(), its.begin(), its.end()))
      return role;
  return text::nearest(name, usual_roles);
}

/// A role that is misspelt plays nothing, and a misspelt pattern leaves nothing out.
void report_misspelt_roles(const Bundle& bundle, Context& context) {
  const gesture::GroupMap& groups = bundle.inputs.manifest.groups;
  const auto warn = [&](const char* file, const std::string& subject, std::string message) {
    context.report({.message = std::move(message),
                    .subject = subject,
                    .severity = Severity::warning,
                    .path = bundle.paths.at(file)});
  };
  std::vector<std::string> roles = usual_roles;
  for (const auto& [role, node] : groups) {
    roles.push_back(role);
    const auto meant = role_meant_by(role);
    // "left_eye" or "forehead" is a part of its own, and no slip.
    if (meant && !groups.contains(*meant) && role.size() <= meant->size() + 1)
      warn("manifest", role,
           fmt::format("no source moves the role {}; did you mean {}?", text::quoted(role), text::quoted(*meant)));
  }
  for (const auto& [gesture, take] : bundle.inputs.defaults.takes) {
    for (const landmarks::Settings* settings : {&take.leading, &take.added_mocap}) {
      for (const std::string& pattern : settings->leave_out) {
        const landmarks::Settings alone{.leave_out = {pattern}};
        const auto fits = [&](const std::string& role) {
          return alone.leaves_out(role + ".rotation") || alone.leaves_out(role + ".x") ||
                 alone.leaves_out(role + ".y") || alone.leaves_out(role + ".open") ||
                 alone.leaves_out(gesture::reach_of(role));
        };
        if (const auto meant = role_meant_by(gesture::role_of(pattern)); std::none_of(roles.begin(), roles.end(), fits))
          warn("defaults", fmt::format("{}/{}", gesture, pattern),
               fmt::format("{} leaves out {}, which is no role or channel{}", gesture, text::quoted(pattern),
                           meant ? fmt::format("; did you mean {}?", text::quoted(*meant)) : ""));
      }
    }
  }
}

void note_left_out(const Bundle& bundle, Context& context) {
  std::map<std::string, std::set<std::string>> by_reason;
  const auto& unkeyable = bundle.inputs.manifest.unkeyable;
  for (const std::string& gesture : bundle.inputs.defaults.gestures)
    for (const std::string& channel : wanted_channels(bundle.inputs, gesture))
      if (unkeyable.contains(channel) && find(bundle.decisions.schema, gesture, channel) == nullptr)
        by_reason[unkeyable.at(channel)].insert(channel);
  for (const auto& [reason, channels] : by_reason)
    context.report({.message = fmt::format("{} leaves out {}: {}", bundle.decisions.character,
                                           text::listing(std::vector(channels.begin(), channels.end())), reason),
                    .subject = gesture::role_of(*channels.begin()) + "/left-out",
                    .severity = Severity::note,
                    .path = bundle.paths.at("manifest")});
}

/// A pipeline may trim a take by itself, so long as only rest goes.
void report_kept_frames(const Bundle& bundle, const std::string& name, const landmarks::Take& take, Context& context) {
  constexpr double slack_seconds = 0.5;
  const auto kept = bundle.inputs.method.kept.find(name);
  if (kept == bundle.inputs.method.kept.end() || take.kept() != kept->second) return;
  const auto [first, last] = kept->second;
  const FrameRange action = gesture::action_of(take);
  const auto slack = static_cast<std::size_t>(slack_seconds * take.fps);
  const bool cuts_action = first > action.first + slack || last + slack < action.last;
  context.report({.message = fmt::format("{} keeps frames {} to {} of its {}{}", name, first, last, take.frames.size(),
                                         cuts_action ? fmt::format(", and the performer moves from frame {} to {}",
                                                                   action.first, action.last)
                                                     : ", without the rest around them; `trim` keeps others"),
                  .subject = name + "/kept",
                  .severity = cuts_action ? Severity::warning : Severity::note,
                  .path = take.path});
}

void report_stillness(const Bundle& bundle, const std::string& name, Context& context) {
  constexpr double least_seen = 0.04;  // of the arm's length
  const gesture::Manifest& manifest = bundle.inputs.manifest;
  const auto& channels = bundle.decisions.schema.at(name);
  const bool is_idle = name == gesture::idle_gesture;
  Finding finding{.subject = name, .path = bundle.paths.at("schema")};
  if (channels.empty()) {
    if (is_idle && !manifest.held_channels.empty()) return;
    finding.message = name + " has no channel, so nothing moves";
  } else if (const double travel = travel_of(manifest, channels);
             !is_idle && travel < least_seen * manifest.arm_length) {
    finding.message =
        fmt::format("{} moves no part by more than {} px, so nobody will see it", name, text::figure(travel));
    finding.severity = Severity::warning;
  } else {
    return;
  }
  context.report(std::move(finding));
}

void check_bundleless(const BundlelessCharacters& characters, Context& context) {
  for (const std::string& manifest : characters.manifests)
    context.report({.message = "this character has no bundle among the audited files",
                    .severity = context.profile() == Profile::release ? Severity::error : Severity::warning,
                    .path = manifest});
}

void check_coverage(const Bundle& bundle, Context& context) {
  report_misspelt_limits(bundle, context);
  report_misspelt_roles(bundle, context);
  note_left_out(bundle, context);
  report_missing_arms(bundle, context);
  const std::vector<std::string>& listed = bundle.inputs.defaults.gestures;
  const auto report = [&](const std::string& gesture, std::string_view fault, const char* file,
                          std::optional<Severity> severity = std::nullopt) {
    context.report({.message = fmt::format("{} {}", gesture, fault),
                    .subject = gesture,
                    .severity = severity,
                    .path = bundle.paths.at(file)});
  };
  for (const std::string& gesture : listed) {
    const gesture::Evidence& evidence = bundle.inputs.evidence.at(gesture);
    if (!evidence.video && !evidence.mocap) report(gesture, "is listed, and has no video and no MoCap", "defaults");
    if (evidence.video) report_unseen_channels(bundle, gesture, *evidence.video, context);
    if (evidence.video && evidence.video->take) report_kept_frames(bundle, gesture, *evidence.video->take, context);
    if (!bundle.decisions.specs.contains(gesture)) report(gesture, "is listed, and has no specs", "specs");
    if (!bundle.decisions.schema.contains(gesture)) {
      report(gesture, "is listed, and is not in the schema", "schema");
      continue;
    }
    report_stillness(bundle, gesture, context);
    for (const std::string& channel : channels_of(bundle.inputs, gesture)) {
      const Claims claims(bundle.inputs, gesture, channel);
      const ChannelReporter on{bundle, context, "schema", gesture, channel};
      if (claims.video == nullptr && claims.of(claims.mocap) >= 0.5 &&
          find(bundle.decisions.schema, gesture, channel) == nullptr)
        on.report("is missing; the MoCap measured " + on.amount(claims.of(claims.mocap)), Severity::warning);
    }
  }
  for (const auto& [gesture, channels] : bundle.decisions.schema)
    if (std::find(listed.begin(), listed.end(), gesture) == listed.end())
      report(gesture, "is not listed in the defaults, so it is not checked", "schema", Severity::note);
}

void check_unused_sources(const Bundle& bundle, Context& context) {
  for (const gesture::UnusedFile& file : bundle.inputs.unused)
    context.report({.message = fmt::format("{} is not used{}: {}", file.path,
                                           file.gesture.empty() ? "" : " for " + file.gesture, file.why),
                    .severity = file.gesture.empty() ? std::optional(Severity::note) : std::nullopt,
                    .path = file.path});
}

}  // namespace

const Rule gesture_coverage{
    .id = "gesture.coverage",
    .summary = "A listed gesture has no recording, no entry in the bundle, or no channel.",
    .why = "The app asks for the gesture, and the character stands still.",
    .fix = "Record the gesture and run the pipeline again, or take it off the list.",
    .details =
        "A channel is one property of one role (body part), such as `head.rotation`. These are warnings: a channel "
        "that only the MoCap measured and the bundle's schema lacks, a gesture that moves no part by 4% of an arm, and "
        "a misspelt role. These are warnings too, and "
        "errors in the `release` profile: a video that never shows an arm, and a character without a bundle. A channel "
        "that the art cannot play is a note, and so are the frames that a pipeline chose to keep of a take, unless it "
        "cut into the action. A filmed arm that lifts by 20° and has no role in the manifest is a note, and a warning "
        "in the `release` profile.",
    .checks = {on<check_coverage>(), on_project<check_bundleless>()}};

const Rule gesture_unused_source{
    .id = "gesture.unused-source",
    .severity = Severity::warning,
    .is_on_shared_input = true,
    .summary = "A file in `video` or `mocap` is not used by any gesture.",
    .why =
        "A gesture's video sets the least that it must move. If the video is overlooked, the calmer MoCap plays in its "
        "place.",
    .fix =
        "List its gesture in the defaults, name the file after a listed gesture, or save it in a layout that animaudit "
        "reads.",
    .details = "It is a note, unless the file seems to be meant for a gesture that has no other source in that folder.",
    .checks = {on<check_unused_sources>()}};

}  // namespace animaudit::checks
