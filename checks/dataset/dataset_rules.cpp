#include "checks/dataset/dataset_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "checks/dataset/dataset.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/repeats.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::checks {
namespace {

using Fellows = std::vector<const DatasetClip*>;

void check_duplicates(const Dataset& dataset, Context& context) {
  std::vector<motion::Signature> signatures;
  std::vector<std::size_t> groups;
  std::map<std::string_view, std::size_t> numbers;
  signatures.reserve(dataset.clips.size());
  for (std::size_t i = 0; i < dataset.clips.size(); ++i) {
    signatures.push_back(motion::Signature::unpacked(dataset.clips[i].signature));
    groups.push_back(numbers.try_emplace(dataset.splits[i], numbers.size()).first->second);
  }
  const std::vector<motion::Repeat> repeats = find_repeats(std::exchange(signatures, {}), groups);
  context.findings().reserve(repeats.size());
  for (const auto& [original, copy, offset] : repeats) {
    const std::string& first = dataset.splits[original];
    const std::string& second = dataset.splits[copy];
    const bool leaks = !first.empty() && !second.empty() && first != second;
    constexpr double least_offset = 0.02;
    const DatasetClip& clip = dataset.clips[copy];
    context.report({.message = fmt::format(
                        "{} the motion of {}{}{}", clip.clip.empty() ? "it repeats" : clip.clip + " repeats",
                        dataset.clips[original].name(),
                        std::abs(offset) < least_offset ? ""
                                                        : fmt::format(", {} s {}", text::figure(std::abs(offset)),
                                                                      offset > 0 ? "earlier" : "later"),
                        leaks ? fmt::format("; that is in {}, and this in {}", first, second) : ""),
                    .subject = clip.clip + dataset.clips[original].name(),
                    .severity = leaks ? std::nullopt : std::optional(Severity::note),
                    .path = clip.path});
  }
}

constexpr std::size_t fewest_fellows = 5;
constexpr Option usual_share{.key = "majority",
                             .unit = "%",
                             .fallback = 80,
                             .min = 51,
                             .max = 100,
                             .doc = "How many of the clips must agree for the others to stand out."};

void report_outlier(const DatasetClip& clip, const char* subject, const std::string& difference, Context& context) {
  context.report({.message = (clip.clip.empty() ? "it " : clip.clip + " ") + difference,
                  .subject = subject + clip.clip,
                  .path = clip.path});
}

bool is_majority(std::size_t count, std::size_t of, const Context& context) {
  return of >= fewest_fellows &&
         100 * static_cast<double>(count) >= context.number(usual_share) * static_cast<double>(of);
}

/// Many clips that differ alike are a set of their own, and no strays.
bool are_strays(std::size_t count, std::size_t of) {
  constexpr std::size_t few = 10;
  constexpr std::size_t one_in = 20;
  return count < few || count * one_in < of;
}

/// `trait(clip)` is a text, which is empty where it is unknown.
template <class Trait, class Words>
void hold_to_commonest(const Fellows& fellows, const char* subject, Trait trait, Words words, Context& context) {
  std::map<std::string, Fellows> by_trait;
  std::size_t known = 0;
  for (const DatasetClip* clip : fellows) {
    const std::string value = trait(*clip);
    if (value.empty()) continue;
    by_trait[value].push_back(clip);
    ++known;
  }
  const auto usual = std::max_element(by_trait.begin(), by_trait.end(),
                                      [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
  if (usual == by_trait.end() || !is_majority(usual->second.size(), known, context)) return;
  for (const auto& [value, clips] : by_trait)
    for (const DatasetClip* clip : value != usual->first && are_strays(clips.size(), known) ? clips : Fellows{})
      report_outlier(*clip, subject,
                     fmt::format("has {}, and {} of the {} clips have {}", words(*clip), usual->second.size(), known,
                                 words(*usual->second.front())),
                     context);
}

/// `figure(clip)` may give nothing. `words(own, usual)` says how one differs.
template <class Figure, class Words>
void hold_to_median(const Fellows& fellows, const char* subject, double slack, Figure figure, Words words,
                    Context& context) {
  std::vector<double> values;
  for (const DatasetClip* clip : fellows)
    if (const std::optional<double> value = figure(*clip)) values.push_back(*value);
  if (values.empty()) return;
  const double usual = motion::median(values);
  const auto agreeing =
      std::count_if(values.begin(), values.end(), [&](double value) { return std::abs(value - usual) <= slack / 2; });
  const auto outliers =
      std::count_if(values.begin(), values.end(), [&](double value) { return std::abs(value - usual) > slack; });
  if (!is_majority(static_cast<std::size_t>(agreeing), values.size(), context) ||
      !are_strays(static_cast<std::size_t>(outliers), values.size()))
    return;
  for (const DatasetClip* clip : fellows)
    if (const std::optional<double> value = figure(*clip); value && std::abs(*value - usual) > slack)
      report_outlier(*clip, subject, words(*value, usual), context);
}

void check_outliers(const Dataset& dataset, Context& context) {
  std::map<std::string_view, Fellows> by_kind;
  for (const DatasetClip& clip : dataset.clips) by_kind[clip.kind].push_back(&clip);
  const auto rate = [](const DatasetClip& clip) { return fmt::format("{} fps", clip.fps); };
  constexpr double floor_slack = 0.06;
  for (const auto& [kind, fellows] : by_kind) {
    hold_to_commonest(fellows, "rate", rate, rate, context);
    hold_to_commonest(
        fellows, "up", [](const DatasetClip& clip) { return clip.up; },
        [](const DatasetClip& clip) { return clip.up + " up"; }, context);
    hold_to_commonest(
        fellows, "skeleton", [](const DatasetClip& clip) { return clip.skeleton; },
        [](const DatasetClip& clip) {
          return fmt::format("a skeleton of {} ({})", text::count_of(clip.joints, "joint"), clip.skeleton.substr(0, 4));
        },
        context);
    hold_to_median(
        fellows, "unit", std::numbers::ln2, [](const DatasetClip& clip) { return std::optional(std::log(clip.size)); },
        [](double own, double usual) {
          return fmt::format("is {} units in size, and most are about {}, so its unit may differ",
                             text::figure(std::exp(own)), text::figure(std::exp(usual)));
        },
        context);
    hold_to_median(
        fellows, "floor", floor_slack, [](const DatasetClip& clip) { return clip.floor; },
        [](double own, double usual) {
          return fmt::format("stands {} S {} than most", text::figure(std::abs(own - usual)),
                             own > usual ? "higher" : "lower");
        },
        context);
  }
}

}  // namespace

const Rule dataset_duplicate{
    .id = "dataset.duplicate",
    .summary = "Two clips hold the same motion.",
    .why = "A clip that is in the training set and the test set flatters every score.",
    .fix = "Remove one, or keep both in one split.",
    .details =
        "It is an error if the two clips are in different declared splits, and otherwise a note. A copy is found even "
        "if it was trimmed, moved, turned, scaled or resampled. A mirrored copy counts as a different clip. Clips are "
        "matched by the peaks in the distances between their hands and feet, and at least six peaks must agree. A clip "
        "with fewer is found only as an exact copy. It covers BVH, arrays and markers.",
    .example =
        "[[override]]\npaths = [\"train/**\"]\nrules.dataset.duplicate.split = \"train\"\n\n[[override]]\npaths = "
        "[\"test/**\"]\nrules.dataset.duplicate.split = \"test\"\n",
    .options = {&dataset_split},
    .checks = {on_project<check_duplicates>()}};

const Rule dataset_outlier{
    .id = "dataset.outlier",
    .severity = Severity::note,
    .summary = "A clip's rate, unit, up axis, skeleton or floor height differs from that of the others.",
    .why = "A loader treats every file alike, so this one is learnt too fast, too small or lying on its back.",
    .fix = "Convert it as the others were, or leave it out.",
    .details =
        "Each clip is compared with the clips of the same format in the run, if there are at least five. Its size "
        "stands out if it is over twice or under half the usual one, and its floor if it is 0.06 skeleton sizes from "
        "the usual height. If ten or more clips differ, and they make up at least 5% of all, they are taken for a "
        "separate set and are not reported.",
    .options = {&usual_share},
    .checks = {on_project<check_outliers>()}};

}  // namespace animaudit::checks
