#include "checks/quality/regression_rule.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/quality/table.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

std::optional<Complaint> validate_tolerances(const Setting& table) {
  for (const Setting& entry : table.items)
    if (entry.type != Setting::Type::number || !(entry.number >= 0))
      return Complaint{fmt::format("the tolerance of {} must be a percentage", text::quoted(entry.key)), entry.line};
  return unknown_key(table, {"floating", "foot_slide", "jerk", "jitter", "peak_turn", "penetration", "penetration_sum",
                             "reversals", "skating_ratio"});
}

constexpr Option usual_tolerance{
    .key = "tolerance", .unit = "%", .fallback = 10, .doc = "How much a figure's mean or 95th percentile may grow."};
constexpr Option own_tolerances{.key = "tolerances",
                                .type = OptionType::table,
                                .doc = "The same for single figures, by name.",
                                .validate = validate_tolerances};

void check_regression(const QualityTable& table, Context& context) {
  if (table.rows.empty()) {
    context.cannot_evaluate("the two sides have no clip of motion in common");
    context.findings().back().path = table.path;
  }
  for (const QualityRow& row : table.rows) {
    const Setting* own =
        context.setting(own_tolerances) != nullptr ? context.setting(own_tolerances)->find(row.metric) : nullptr;
    const double tolerance = own != nullptr ? own->number : context.number(usual_tolerance);
    for (const auto& [name, figure] :
         {std::pair("mean", &QualityRow::Side::mean), std::pair("95th percentile", &QualityRow::Side::p95)}) {
      const double limit = row.before.*figure + std::max(row.noise, row.before.*figure * tolerance / 100);
      if (row.after.*figure <= limit) continue;
      context.report(
          {.message = fmt::format("the {} of {} went from {} to {} (limit {}); {} of {} got worse", name, row.metric,
                                  text::figure(row.before.*figure), text::figure(row.after.*figure),
                                  text::figure(limit), row.worse, text::count_of(row.after.values.size(), "clip")),
           .subject = row.metric,
           .measured = row.after.*figure,
           .limit = limit,
           .unit = row.unit,
           .path = table.path});
      break;
    }
  }
}

Check on_table() {
  Check check = on_project<check_regression>();
  check.contract = quality_contract;
  return check;
}

}  // namespace

const Rule quality_regression{
    .id = "quality.regression",
    .summary = "Over all the clips, a quality figure is worse than on the old side of a diff.",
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
