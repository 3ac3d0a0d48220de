// Whether planted feet stay where they are.

#include <fmt/core.h>

#include <algorithm>

#include "checks/motion/events.hpp"
#include "checks/motion/footing.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/contacts.hpp"

namespace animaudit::checks {
namespace {

using motion::Clip;
using motion::Contact;
using Contacts = std::vector<Contact>;

constexpr Option max_slide{.key = "max_slide",
                           .unit = "S/s",
                           .fallback = 0.2,
                           .doc =
                               "Fastest that planted feet may move, over a whole clip. S is the skeleton's size: its "
                               "longest path, hand to foot."};
constexpr Option max_contact_slide{
    .key = "max_distance",
    .unit = "S",
    .fallback = 0.04,
    .doc = "How far a foot may move in one contact. If you set only `max_slide`, this changes in proportion."};
constexpr Option ground_speed{
    .key = "speed",
    .unit = "file units/s",
    .doc = "For a cycle that plays in place: how fast the game moves the character. For an FBX, in metres a second.",
    .is_contract = true};
constexpr Option speed_slack{.key = "speed_tolerance",
                             .unit = "%",
                             .fallback = 15,
                             .doc =
                                 "How much a planted foot's speed may differ from `speed`. Without `speed`, two feet "
                                 "may differ from one another by twice this."};

std::string contact_in_words(const Contact& contact) {
  return fmt::format("its contact at frames {}-{}", contact.frames.first, contact.frames.last);
}

/// How fast the ground passes under one foot of a cycle in place.
struct Belt {
  const Contact* longest = nullptr;
  motion::Vec3 velocity;
};

std::vector<Belt> belts_of(const motion::Footing& footing, const Contacts& contacts) {
  std::vector<Belt> belts;
  for (const std::size_t foot : footing.feet) {
    Belt belt;
    for (const Contact& contact : contacts)
      if (contact.foot == foot && (belt.longest == nullptr || contact.seconds > belt.longest->seconds))
        belt = {&contact, contact.velocity};
    if (belt.longest != nullptr) belts.push_back(belt);
  }
  return belts;
}

Finding belt_finding(const Clip& clip, const Belt& belt, double due, const std::string& why, double limit) {
  const std::string& name = clip.joints()[belt.longest->foot].name;
  const double speed = length(belt.velocity) * clip.size();
  return {.message = fmt::format("{} passes over the ground at {} units/s in {}, and {} {}", name, text::figure(speed),
                                 contact_in_words(*belt.longest), why, text::figure(due)),
          .subject = name,
          .line = clip.motion().line_of(belt.longest->frames.first),
          .frames = belt.longest->frames,
          .measured = due > 0 ? 100 * std::abs(speed / due - 1) : 100,
          .limit = limit,
          .unit = "%"};
}

void hold_to_speed(const Clip& clip, const std::vector<Belt>& belts, Context& context) {
  if (belts.empty()) return context.cannot_evaluate("no foot is planted for long enough to have a speed", "speed");
  constexpr double still = 0.02;
  const double due = context.number(ground_speed);
  const double limit = context.number(speed_slack);
  for (const Belt& belt : belts)
    if (std::abs(length(belt.velocity) * clip.size() - due) > std::max(due * limit / 100, still * clip.size()))
      context.report(belt_finding(clip, belt, due, "the declared speed is", limit));
}

/// False if the clip is no steady gait, in which two feet are drawn back the same way by turns.
bool hold_to_one_another(const Clip& clip, std::vector<Belt> belts, Context& context) {
  constexpr double least_speed = 0.1;
  constexpr double same_way = 0.9;
  if (belts.size() < 2) return false;
  std::sort(belts.begin(), belts.end(),
            [](const Belt& a, const Belt& b) { return length(a.velocity) < length(b.velocity); });
  const double slow = length(belts.front().velocity);
  const double fast = length(belts.back().velocity);
  if (slow < least_speed || dot(belts.front().velocity, belts.back().velocity) < same_way * slow * fast) return false;
  const double limit = 2 * context.number(speed_slack);
  // Two or three samples of a foot that is landing and leaving give no speed.
  constexpr double shortest_contact = 0.2;
  const double seconds = std::min(belts.front().longest->seconds, belts.back().longest->seconds);
  if (100 * (1 - slow / fast) > limit && seconds >= shortest_contact &&
      (fast - slow) * seconds > context.number(max_contact_slide))
    context.report(belt_finding(clip, belts.front(), fast * clip.size(),
                                clip.joints()[belts.back().longest->foot].name + " at", limit));
  return true;
}

double slide_limit(const Context& context) {
  const double usual = context.number(max_contact_slide);
  return context.setting(max_contact_slide) != nullptr
             ? usual
             : usual * context.number(max_slide) / max_slide.fallback.value_or(1);
}

const Contact& worst_of(std::span<const Contact> contacts) {
  return *std::max_element(contacts.begin(), contacts.end(),
                           [](const Contact& a, const Contact& b) { return a.slide() < b.slide(); });
}

/// Contacts that slide within a few steps of one another are one finding.
void report_contacts(const Clip& clip, const Contacts& all, const Contacts& sliding, double limit, Context& context) {
  constexpr double longest_pause = 1.5;
  for (std::size_t first = 0, end = 1; first < sliding.size(); first = end++) {
    while (end < sliding.size() &&
           static_cast<double>(sliding[end].frames.first - sliding[end - 1].frames.last) / clip.fps() < longest_pause)
      ++end;
    const Contact& worst = worst_of(std::span(sliding).subspan(first, end - first));
    const Event event{worst.foot,
                      {sliding[first].frames.first, sliding[end - 1].frames.last},
                      worst.frames.first,
                      worst.slide(),
                      limit,
                      "S"};
    Finding finding = finding_of(clip, event, "slides {} in " + contact_in_words(worst));
    if (end - first > 1) finding.message += ", with " + text::count_of(end - first - 1, "other contact");
    // Performers do skid a little, in a turn or a stop.
    constexpr double longest_skid = 3;
    double distance = 0;
    for (std::size_t i = first; i < end; ++i) distance += sliding[i].slide();
    if (distance < longest_skid * limit) {
      finding.severity = Severity::note;
      finding.message += "; a short skid may be meant";
    }
    std::vector<double> slides(context.wants_evidence() ? clip.frame_count() : 0, NAN);
    for (const Contact& contact : all)
      for (std::size_t frame = contact.frames.first;
           contact.foot == worst.foot && frame <= contact.frames.last && frame < slides.size(); ++frame)
        slides[frame] = contact.slide();
    context.report(finding, finding.subject + ": how far it slides in each contact", slides.size(),
                   [&](std::size_t frame) { return slides[frame]; });
  }
}

Finding whole_clip_finding(const Clip& clip, const motion::Slide& slide, double limit) {
  Finding finding = finding_of(clip, {slide.foot, slide.frames, slide.frames.first, slide.speed, limit, "S/s"},
                               "slides along the floor at {}");
  finding.worst_frame.reset();
  return finding;
}

void report_speeds(const Clip& clip, const motion::Footing& footing, Finding finding, Context& context) {
  const std::vector<double> speeds = context.wants_evidence() ? planted_speeds(clip, footing) : std::vector<double>{};
  context.report(std::move(finding), "speed of the stillest planted foot, of which the finding gives the median",
                 speeds.size(), [&](std::size_t frame) { return speeds[frame]; });
}

void check_foot_slide(const Clip& clip, Context& context) {
  const auto footing = footing_of(clip, context);
  const bool is_declared = context.setting(ground_speed) != nullptr;
  if (!footing || !footing->slide) {
    const std::string why_not = context.skipped().value_or("the clip is too short to measure a foot's speed");
    if (!context.findings().empty()) return;
    return is_declared ? context.cannot_evaluate(why_not, "speed") : context.skip(why_not);
  }
  const motion::Slide& slide = *footing->slide;
  const bool is_fast = slide.speed > context.number(max_slide);
  Contacts contacts = contacts_of(clip, *footing, context);
  if (is_declared) return hold_to_speed(clip, belts_of(*footing, contacts), context);

  constexpr double least_travel = 0.25;
  if (slide.hip_travel <= least_travel) {
    if (hold_to_one_another(clip, belts_of(*footing, contacts), context) || !is_fast) return;
    Finding finding = whole_clip_finding(clip, slide, context.number(max_slide));
    finding.severity = Severity::note;
    finding.message += "; the clip stays in place, so this may be by design";
    return report_speeds(clip, *footing, std::move(finding), context);
  }
  // Legs of another length than the performer's slide a little in every step.
  constexpr double for_typical_bones = 1.5;
  const double limit = slide_limit(context) * (clip.motion().bones_are_typical ? for_typical_bones : 1);
  // A foot that creeps for seconds on end is within any capture's error.
  const double least_speed = 2 * slide_limit(context);
  constexpr double shortest_contact = 0.09;
  const Contacts all_contacts = contacts;
  std::erase_if(contacts, [&](const Contact& contact) {
    return contact.slide() <= limit || contact.speed <= least_speed || contact.seconds < shortest_contact;
  });
  if (!is_fast || slide.share_down < 0.5) return report_contacts(clip, all_contacts, contacts, limit, context);
  if (contacts.empty()) return;
  Finding finding = whole_clip_finding(clip, slide, context.number(max_slide));
  const Contact& worst = worst_of(contacts);
  finding.message += fmt::format("; {} moves {} in {}", clip.joints()[worst.foot].name,
                                 length_in_words(clip, worst.slide()), contact_in_words(worst));
  finding.worst_frame = worst.frames.first;
  report_speeds(clip, *footing, std::move(finding), context);
}

}  // namespace

const Rule motion_foot_slide{
    .id = "motion.foot-slide",
    .severity = Severity::warning,
    .summary = "A planted foot slides along the floor.",
    .why = "Retargeting and generated motion let the root and the legs disagree, and the character skates.",
    .fix = "Lock the feet during contacts, or scale the root's travel to the legs.",
    .details =
        "A contact is a period in which a foot is the stillest of the feet that are down, sampled at about 30 fps. Its "
        "fastest moments are left out, so landing and lifting off do not count. A foot may move `max_distance` in one "
        "contact. Slides that add up to less than three times that are only a note. If the median speed of the planted "
        "feet over the whole clip also exceeds `max_slide`, the finding gives that speed. A clip whose hips travel "
        "less than 0.25 skeleton sizes plays in place, as on a treadmill, so its planted feet must move as fast as one "
        "another. If `speed` is set, they must move at that speed instead.",
    .example = "[rules.motion]\nup = \"z\"\nfeet = [\"paw_*\"]\n",
    .options = {&max_slide, &max_contact_slide, &ground_speed, &speed_slack, &foot_joints, &up_axis},
    .checks = {on<check_foot_slide>()}};

}  // namespace animaudit::checks
