#include "checks/quality/regression_rule.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/quality/table.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/statistics.hpp"

namespace animaudit::checks {
namespace {

std::optional<Complaint> validate_tolerances(const Setting& table) {
  for (const Setting& entry : table.items)
    if (entry.type != Setting::Type::number || !(entry.number >= 0))
      return Complaint{fmt::format("the tolerance of {} must be a percentage", text::quoted(entry.key)), entry.line};
  return unknown_key(table, {"floating",
                             "foot_slide",
                             "jerk",
                             "jitter",
                             "peak_turn",
                             "penetration",
                             "penetration_sum",
                             "reversals",
                             "skating_ratio",
                             "length",
                             "variety",
                             "motion_travel",
                             "motion_body",
                             "motion_trunk",
                             "motion_left_arm",
                             "motion_right_arm",
                             "motion_left_leg",
                             "motion_right_leg",
                             "motion.anatomy",
                             "motion.bone-length",
                             "motion.frozen",
                             "skeleton.mirrored",
                             "tensor.degenerate",
                             "tensor.markers"});
}

constexpr Option usual_tolerance{.key = "tolerance",
                                 .unit = "%",
                                 .fallback = 10,
                                 .doc = "How much a figure's mean or 95th percentile may get worse."};
constexpr Option own_tolerances{.key = "tolerances",
                                .type = OptionType::table,
                                .doc = "The same for single figures, by name.",
                                .validate = validate_tolerances};

/// Past the tolerance, and beyond what another choice of clips would explain.
std::optional<Finding> regression_in(const QualityRow& row, double tolerance) {
  const double sign = is_amount(row.metric) ? -1 : 1;
  for (const auto& [name, figure] :
       {std::pair("mean", &QualityRow::Side::mean), std::pair("95th percentile", &QualityRow::Side::p95)}) {
    const bool is_mean = figure == &QualityRow::Side::mean;
    const double limit = row.before.*figure + sign * std::max(row.noise, row.before.*figure * tolerance / 100);
    // The 95th percentile of a few clips is only the worst of them, which is judged by itself.
    constexpr std::size_t fewest_for_a_tail = 20;
    if (sign * (row.after.*figure - limit) <= 0 || (!is_mean && row.after.values.size() < fewest_for_a_tail)) continue;
    const Interval change =
        is_mean ? row.change : row.interval_of([](const auto& values) { return motion::percentile(values, 95); });
    if (std::min(sign * change.low, sign * change.high) <= 0) continue;
    return Finding{
        .message = fmt::format("the {} of {} went from {} to {} (limit {}), a change of {} to {}; {} of {} got worse",
                               name, row.metric, text::figure(row.before.*figure), text::figure(row.after.*figure),
                               text::figure(limit), text::figure(change.low), text::figure(change.high),
                               row.worse.size(), text::count_of(row.after.values.size(), "clip")),
        .measured = row.after.*figure,
        .limit = limit};
  }
  return std::nullopt;
}

/// The limit that a clip has passed, if it is so much worse that no gain on other clips makes up for it.
std::optional<double> limit_of_ruin(const QualityRow& row, const FigurePair& figure, double tolerance) {
  constexpr double growth = 3;
  constexpr double least_motion = 0.2;
  constexpr double least_length = 0.5;
  constexpr double noises = 5;
  if (row.metric == "variety" || figure.harm() <= std::max(noises * figure.noise, figure.before * tolerance / 100))
    return std::nullopt;
  if (!is_amount(row.metric)) {
    const double limit = growth * std::max(figure.before, row.before.mean) + noises * figure.noise;
    return figure.after > limit ? std::optional(limit) : std::nullopt;
  }
  const double limit = figure.before * (row.metric == "length" ? least_length : least_motion);
  return figure.after < limit ? std::optional(limit) : std::nullopt;
}

void check_row(const QualityTable& table, const QualityRow& row, Context& context) {
  const Setting* own =
      context.setting(own_tolerances) != nullptr ? context.setting(own_tolerances)->find(row.metric) : nullptr;
  const double tolerance = own != nullptr ? own->number : context.number(usual_tolerance);
  if (auto finding = regression_in(row, tolerance)) {
    std::tie(finding->subject, finding->unit, finding->path) = std::tie(row.metric, row.unit, table.path);
    return context.report(std::move(*finding));
  }
  for (const auto& [path, figure] : row.worse)
    if (const auto limit = limit_of_ruin(row, figure, tolerance))
      context.report({.message = fmt::format("{} is ruined: its {} went from {} to {} (limit {})",
                                             clip_in_words(figure.clip), row.metric, text::figure(figure.before),
                                             text::figure(figure.after), text::figure(*limit)),
                      .subject = row.metric,
                      .measured = figure.after,
                      .limit = limit,
                      .unit = row.unit,
                      .path = path});
}

/// A body that is sunk never floats, so lifting it out of the floor raises that figure.
bool is_price_of_a_repair(const QualityTable& table, const QualityRow& row) {
  return row.metric == "floating" && std::any_of(table.rows.begin(), table.rows.end(), [&](const QualityRow& other) {
           return other.metric == "penetration" &&
                  other.before.mean - other.after.mean > std::max(other.noise, row.after.mean - row.before.mean);
         });
}

void check_regression(const QualityTable& table, Context& context) {
  if (table.rows.empty() && table.losses.empty()) {
    context.cannot_evaluate("the two sides have no clip of motion in common");
    context.findings().back().path = table.path;
  }
  for (const auto& [path, loss] : table.losses) context.report({.message = loss, .subject = "coverage", .path = path});
  for (const QualityRow& row : table.rows)
    if (!is_price_of_a_repair(table, row)) check_row(table, row, context);
}

Check on_table() {
  Check check = on_project<check_regression>();
  check.contract = quality_contract;
  return check;
}

}  // namespace

const Rule quality_regression{
    .id = "quality.regression",
    .summary = "The clips are worse than on the old side of a diff, or one of them is ruined or lost.",
    .why = "A new model's motion differs everywhere, so only its figures can say whether it is as good.",
    .fix =
        "Look at the worst regressions, which are listed under the table of figures. If the trade-off is intended, "
        "raise that figure's tolerance. If no clip was compared, give the two sides' files the same paths within their "
        "folders.",
    .details =
        "It runs in `diff --contract quality`. The figures are [those of the table](motion-data.md#is-it-better).",
    .example = "[rules.quality.regression]\ntolerance = 5\ntolerances = { peak_turn = 50 }\n",
    .options = {&usual_tolerance, &own_tolerances},
    .checks = {on_table()}};

}  // namespace animaudit::checks
