// The rules on what any file draws.

#include <fmt/core.h>

#include <algorithm>

#include <set>
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/picture/drawing.hpp"
#include "oracles/model/picture/flashes.hpp"
#include "oracles/model/picture/pictures.hpp"

namespace animaudit::checks {
namespace {

using picture::Drawing;

constexpr const char* runtime_failed = "the runtime failed on it";

picture::Panel frame_panel(const picture::Film& film, std::size_t frame, picture::Mask marked = {}) {
  return {fmt::format("frame {}", frame), film.frames[frame], std::move(marked), film.artboard};
}

/// Whether every frame is one flat colour, and the same one. The artboard's own edge is smoothed, so it is left out.
bool is_flat(const picture::Film& film) {
  constexpr int faintest = 2;
  const picture::Box& board = film.artboard;
  const picture::Pixel ground = film.frames.front().at((board.left + board.right) / 2, (board.top + board.bottom) / 2);
  for (const picture::Image& frame : film.frames)
    for (std::size_t y = board.top + 1; y + 1 < board.bottom; ++y)
      for (std::size_t x = board.left + 1; x + 1 < board.right; ++x)
        if (frame.at(x, y) != ground && distance(frame.at(x, y), ground) > faintest) return false;
  return true;
}

void check_blank(const Drawing& drawing, Context& context) {
  const picture::Screenplay& screenplay = drawing.screenplay();
  if (screenplay.plays.empty()) return context.skip("it has nothing of its own to draw");
  if (screenplay.lacks_media) return context.skip("it has images or fonts that only the app can supply");
  const auto& film = drawing.opening();
  if (!film) return context.skip(runtime_failed);
  const bool is_empty = std::all_of(film->frames.begin(), film->frames.end(), [](const picture::Image& frame) {
    return std::all_of(frame.cells.begin(), frame.cells.end(), [](picture::Pixel pixel) { return pixel.alpha == 0; });
  });
  if (!is_empty && !(screenplay.has_background && is_flat(*film))) return;
  const picture::Shot& shot = screenplay.plays.front();
  const std::size_t last = film->frames.size() - 1;
  context.report({.message = fmt::format("{} plays by default, and shows {} in {} s", shot.title,
                                         is_empty ? "nothing" : "only one flat colour",
                                         text::figure(static_cast<double>(last) / shot.fps)),
                  .subject = shot.subject,
                  .frames = FrameRange{0, last},
                  .fps = shot.fps,
                  .picture = to_png(picture::strip_of(
                      {frame_panel(*film, 0), frame_panel(*film, last / 2), frame_panel(*film, last)}))});
}

constexpr Option flash_area{
    .key = "max_area", .unit = "%", .fallback = 25, .max = 100, .doc = "How much of the artboard may flash."};

void check_flashes(const Drawing& drawing, Context& context) {
  constexpr std::size_t most_panels = 6;
  const picture::Screenplay& screenplay = drawing.screenplay();
  if (screenplay.plays.empty()) return context.skip("it has nothing of its own to draw");
  if (!screenplay.left_out.empty()) context.qualify(screenplay.left_out);
  // A machine flashes because one of its animations does, and that is the thing to name.
  std::map<std::size_t, Finding> of_machines;
  std::set<std::size_t> explained;
  for (picture::Shot shot : screenplay.plays) {
    const bool is_opening = shot.subject == screenplay.plays.front().subject && shot.artboard == 0;
    shot.size = picture::play_size;
    const std::optional<picture::Film> film = is_opening ? drawing.opening() : drawing.shoot(screenplay.file, shot);
    if (!film) return context.skip(runtime_failed);
    const picture::Flashing flashing = worst_flashing(*film, shot.fps);
    if (100 * flashing.share <= context.number(flash_area)) continue;
    std::vector<picture::Panel> panels;
    for (const std::size_t frame : flashing.turning_frames)
      if (panels.size() < most_panels) panels.push_back(frame_panel(*film, frame, flashing.where));
    Finding finding{.message = fmt::format("in {}, {:.0f}% of the artboard flashes{} {} times in a second (limit {}%)",
                                           shot.title, 100 * flashing.share, flashing.is_red ? " red" : "",
                                           text::figure(flashing.rate), context.number(flash_area)),
                    .subject = shot.subject,
                    .frames = FrameRange{flashing.first_frame, flashing.last_frame},
                    .fps = shot.fps,
                    .measured = 100 * flashing.share,
                    .limit = context.number(flash_area),
                    .unit = "%",
                    .picture = to_png(strip_of(panels))};
    if (shot.animation) {
      explained.insert(shot.artboard);
      context.report(std::move(finding));
    } else {
      of_machines[shot.artboard] = std::move(finding);
    }
  }
  for (auto& [artboard, finding] : of_machines)
    if (!explained.contains(artboard)) context.report(std::move(finding));
}

void check_undrawn(const Drawing& drawing, Context& context) {
  const picture::Screenplay& screenplay = drawing.screenplay();
  if (!screenplay.left_out.empty()) context.report({.message = screenplay.left_out, .subject = "animations"});
  if (screenplay.lacks_media)
    context.report({.message = "its images or text were not drawn, since the file does not hold them or their fonts",
                    .subject = "media"});
  if (!screenplay.not_rendered.empty())
    context.report({.message = "it was drawn without " + screenplay.not_rendered, .subject = "features"});
  std::vector<std::string> long_ones;
  for (const picture::Shot& shot : screenplay.plays)
    if (shot.is_cut_short) long_ones.push_back(shot.title);
  if (!long_ones.empty())
    context.report({.message = fmt::format("only the first {} s were drawn of {}", picture::longest_play,
                                           text::listing(long_ones, 2)),
                    .subject = "length"});
}

void report_failure(const Drawing& drawing, std::string_view side, Context& context) {
  // Each platform has a Lottie player of its own, and the web's is stricter about absent keys than the others.
  const auto& plays = drawing.screenplay().plays;
  const bool is_lottie = !plays.empty() && plays.front().runtime == picture::Runtime::lottie;
  if (const auto failure = drawing.take_failure())
    context.report({.message = std::string(side) + *failure,
                    .subject = "runtime",
                    .severity = is_lottie ? std::optional(Severity::warning) : std::nullopt});
}

void check_crash(const Drawing& drawing, Context& context) {
  drawing.opening();
  report_failure(drawing, "", context);
}

void check_crash_of_pair(const Drawing& before, const Drawing& after, Context& context) {
  report_failure(before, "on the old side, ", context);
  report_failure(after, "", context);
}

constexpr Option colour_tolerance{
    .key = "tolerance", .fallback = 20, .max = 255, .doc = "How far a colour channel may change, out of 255."};
constexpr Option most_pixels{
    .key = "max_pixels", .fallback = 1, .doc = "How many pixels of a 96 by 96 picture may change."};

/// The frame of one shot in which the most changed.
std::optional<Finding> change_in(const picture::Stills& before, const picture::Stills& after, const Context& context) {
  std::optional<Finding> worst;
  for (std::size_t now = 0; now < after.frames.size(); ++now) {
    const auto then = std::find(before.frames.begin(), before.frames.end(), after.frames[now]);
    if (then == before.frames.end()) continue;
    const picture::Image& old_image = before.images[static_cast<std::size_t>(then - before.frames.begin())];
    const picture::Image& image = after.images[now];
    const picture::Mask changed = changes(old_image, image, static_cast<int>(context.number(colour_tolerance)));
    const auto count = static_cast<double>(area_of(changed));
    if (count <= (worst ? *worst->measured : context.number(most_pixels))) continue;
    const std::size_t frame = after.frames[now];
    worst = Finding{.message = fmt::format("in {}, {}% of the picture changed", after.title,
                                           text::figure(100 * count / static_cast<double>(image.cells.size()), 2)),
                    .frames = FrameRange{frame, frame},
                    .measured = count,
                    .limit = context.number(most_pixels),
                    .unit = "pixels",
                    .weight = count / std::max(1.0, context.number(most_pixels)),
                    .picture = to_png(picture::strip_of({{fmt::format("old, frame {}", frame), old_image},
                                                         {"new", image, changed},
                                                         {"difference", highlighted(image, changed), changed}}))};
  }
  return worst;
}

void check_pixels(const Drawing& before, const Drawing& after, Context& context) {
  constexpr std::size_t most_findings = 3;
  if (after.screenplay().stills.empty()) return context.skip("it has nothing of its own to draw");
  if (before.stills().empty() && !before.has_failed())
    return context.report(
        {.message = "what is drawn was not compared, since the golden has no pictures; bless it with --render",
         .subject = "pictures",
         .severity = Severity::warning});
  if (!after.screenplay().left_out.empty()) context.qualify(after.screenplay().left_out);
  std::vector<Finding> findings;
  for (const auto& [subject, stills] : after.stills()) {
    const auto old_stills = before.stills().find(subject);
    if (auto finding =
            old_stills != before.stills().end() ? change_in(old_stills->second, stills, context) : std::nullopt)
      findings.emplace_back(std::move(*finding)).subject = subject;
  }
  if (before.has_failed() || after.has_failed()) context.skip(runtime_failed);
  // A change to the art shows in every animation, and a few pictures say as much as all.
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding& a, const Finding& b) { return a.measured > b.measured; });
  if (findings.size() > most_findings) {
    Finding& last = findings[most_findings - 1];
    last.message += fmt::format("; so did {} more", findings.size() - most_findings);
    findings.resize(most_findings);
  }
  for (Finding& finding : findings) context.report(std::move(finding));
}

}  // namespace

const Rule visual_blank{
    .id = "visual.blank",
    .severity = Severity::warning,
    .summary = "What a file plays by default never shows anything.",
    .why = "The app shows an empty view, and nothing in the file's structure says so.",
    .fix =
        "Look for an opacity of 0, a hidden layer, or art outside the artboard. Turn the rule off "
        "for a file that waits for an input.",
    .details =
        "It needs `--render`. The first artboard plays its default state machine, or else its first animation, for up "
        "to 60 s. An artboard that shows only its background counts as blank.",
    .checks = {on<check_blank>()}};

const Rule visual_flash{
    .id = "visual.flash",
    .severity = Severity::warning,
    .release_severity = Severity::error,
    .summary = "Much of the artboard flashes more than three times in a second.",
    .why = "Flashing can bring on a seizure in people with photosensitive epilepsy, and children most of all.",
    .fix = "Slow it to three flashes a second, lower its contrast, or make it smaller.",
    .details =
        "It needs `--render`, and uses the thresholds of WCAG 2.2, criterion 2.3.1. A flash is a pair of opposite "
        "changes in relative "
        "luminance, each of at least 10%, where the darker state is under 0.8. A change to a saturated red and back is "
        "a flash too, if the two colours are more than 0.2 apart in the CIE 1976 UCS diagram. Areas are added up only "
        "if they flash at the same time. What each artboard plays by default is "
        "judged, and so is each animation that a state plays, on a black and on a white background. A pass does not "
        "certify conformance to WCAG.",
    .options = {&flash_area},
    .checks = {on<check_flashes>()}};

const Rule visual_undrawn{.id = "visual.undrawn",
                          .severity = Severity::warning,
                          .summary = "A part of a file was not drawn, so the visual rules did not judge it.",
                          .why = "That part may flash, or may have changed, and the run would still pass.",
                          .fix = "Look at that part yourself, and then accept the finding with a baseline or a waiver.",
                          .details =
                              "It needs `--render`. Left out are images and fonts that the app supplies, Lottie's "
                              "expressions, Rive's feathering, whatever comes after 60 s of an "
                              "animation, and whatever comes after 500 artboards or 2,000 animations of a file.",
                          .checks = {on<check_undrawn>()}};

const Rule visual_crash{
    .id = "visual.crash",
    .summary = "The official runtime crashed or hung while it drew a file.",
    .why = "It may do the same in the app, and the other visual rules could not judge the file.",
    .fix = "Mend the file's other findings first. On a slow machine, raise `timeout` in the `[visual]` table.",
    .details =
        "It needs `--render`. For Lottie it is a warning, since the player on a phone may accept a file that the web "
        "player fails on.",
    .checks = {on<check_crash>(), on_pair<check_crash_of_pair>("same")}};

const Rule golden_pixels{
    .id = "golden.pixels",
    .summary = "What a file draws has changed.",
    .why =
        "Constraints, layouts, bindings, scripts and the order of drawing change the picture with no change of a pose.",
    .fix = "Look at the picture that `--pictures` writes. If the change is meant, run `animaudit bless --render`.",
    .details =
        "It needs `--render`. Four frames of each animation and three of each artboard's state machine are compared at "
        "96 by 96 pixels. A pixel counts as changed only if its colour is not among those around the same place in the "
        "other picture, so differences in anti-aliasing do not count.",
    .options = {&colour_tolerance, &most_pixels},
    .checks = {on_pair<check_pixels>("same")}};

}  // namespace animaudit::checks
