#include "checks/gesture/decision_changes.hpp"

#include <cmath>
#include <set>

#include "checks/gesture/bundle_findings.hpp"
#include "oracles/gesture/keys.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using gesture::Decisions;

/// Half a px, degree or frame weighs 1, as in a Rive file.
constexpr double weight_per_unit = 2;

/// Calls `visit(gesture, channel)` for each channel that either side has, in the gestures that both have.
template <class Visit>
void for_each_in_either(const Decisions& before, const Decisions& after, Visit visit) {
  std::set<std::pair<std::string, std::string>> all;
  const auto add = [&](const auto& table) {
    for (const auto& [gesture, channels] : table)
      for (const auto& entry : channels)
        if (before.schema.contains(gesture) && after.schema.contains(gesture)) all.emplace(gesture, entry.first);
  };
  for (const Decisions* side : {&before, &after}) {
    add(side->schema);
    add(side->specs);
  }
  for (const auto& [gesture, channel] : all) visit(gesture, channel);
}

/// The largest difference of two curves, if it is over `percent` of the earlier one's peak, and the frame that has it.
std::optional<std::pair<double, double>> change_in(const gesture::Keys& then, const gesture::Keys& now,
                                                   double percent) {
  if (then.empty() || now.empty() || !gesture::keys_ascend(then) || !gesture::keys_ascend(now)) return std::nullopt;
  std::pair<double, double> largest{0, 0};
  for (const gesture::Keys* keys : {&then, &now})
    for (const auto& [frame, value] : *keys)
      largest = std::max(largest, {std::abs(gesture::value_at(then, frame) - gesture::value_at(now, frame)), frame});
  const double peak = gesture::peak_of(gesture::values_of(then));
  return is_over(peak + largest.first, peak, percent) ? std::optional(largest) : std::nullopt;
}

}  // namespace

void report_decision_structure(const Decisions& before, const Decisions& after, Context& context) {
  for (const auto& [gesture, channels] : before.schema)
    if (!after.schema.contains(gesture))
      context.report({.message = fmt::format("{} no longer has the gesture {}", after.character, gesture),
                      .subject = gesture,
                      .weight = std::numeric_limits<double>::infinity()});
  for (const auto& [gesture, channels] : after.schema)
    if (!before.schema.contains(gesture))
      context.report({.message = fmt::format("{} now has the gesture {}", after.character, gesture),
                      .subject = gesture,
                      .severity = Severity::note});
  if (before.scaler && after.scaler && is_off(after.scaler->scale, before.scaler->scale, 1))
    context.report({.message = fmt::format("the scale of {} went from {} to {}", after.character,
                                           text::figure(before.scaler->scale), text::figure(after.scaler->scale)),
                    .subject = "scaler"});
}

void report_decision_changes(const Decisions& before, const Decisions& after, Context& context) {
  const double percent = context.number(slack);
  for_each_in_either(before, after, [&](const std::string& gesture, const std::string& channel) {
    const auto report = [&](const std::string& change, double size, std::string unit) {
      context.report({.message = fmt::format("{} {} {} {}", after.character, gesture, channel, change),
                      .subject = fmt::format("{}/{}", gesture, channel),
                      .measured = size,
                      .unit = std::move(unit),
                      .weight = size * weight_per_unit});
    };
    const auto compare = [&](std::string_view what, std::optional<double> then, std::optional<double> now,
                             const std::string& remark) {
      if (!is_off(now.value_or(0), then.value_or(0), percent)) return false;
      const auto words = [&](std::optional<double> value) {
        return value ? gesture::amount(*value, channel) : "nothing";
      };
      report(fmt::format("{}went from {} to {}{}", what, words(then), words(now), remark),
             std::abs(now.value_or(0) - then.value_or(0)), gesture::unit_of(channel));
      return true;
    };
    const gesture::Magnitude* was = find(before.schema, gesture, channel);
    const gesture::Magnitude* is = find(after.schema, gesture, channel);
    const gesture::Spec* then = find(before.specs, gesture, channel);
    const gesture::Spec* now = find(after.specs, gesture, channel);
    const bool has_new_source = was != nullptr && is != nullptr && was->source != is->source && !is->source.empty();
    const bool has_new_size = compare("", was != nullptr ? std::optional(was->value) : std::nullopt,
                                      is != nullptr ? std::optional(is->value) : std::nullopt,
                                      has_new_source ? ", now from " + is->source : "") ||
                              compare("has a track that ", then != nullptr ? std::optional(then->mag) : std::nullopt,
                                      now != nullptr ? std::optional(now->mag) : std::nullopt, "");
    if (then == nullptr || now == nullptr) return;
    if (then->pattern != now->pattern)
      report(fmt::format("went from {} to {}", name_of(then->pattern), name_of(now->pattern)), now->mag,
             gesture::unit_of(channel));
    if (then->direction != now->direction)
      report("now swings the other way", then->mag + now->mag, gesture::unit_of(channel));
    if (std::abs(then->dur - now->dur) > 1)
      report(fmt::format("went from {} frames to {}", then->dur, now->dur), std::abs(then->dur - now->dur), "frames");
    // A new size changes the whole curve, and has been reported.
    if (has_new_size) return;
    const auto compare_keys = [&](std::string_view what, const gesture::Keys& old_keys, const gesture::Keys& new_keys) {
      const auto change = change_in(old_keys, new_keys, percent);
      if (change)
        report(fmt::format("has {} {} at frame {}{}", what, gesture::amount(change->first, channel), change->second,
                           old_keys.size() != new_keys.size()
                               ? fmt::format(", and went from {} keys to {}", old_keys.size(), new_keys.size())
                               : ""),
               change->first, gesture::unit_of(channel));
      return change.has_value();
    };
    const gesture::Curve* old_curve = before.curves ? find(*before.curves, gesture, channel) : nullptr;
    const gesture::Curve* new_curve = after.curves ? find(*after.curves, gesture, channel) : nullptr;
    if (then->keys.empty() != now->keys.empty()) {
      report(
          now->keys.empty() ? "now plays a pattern in place of its curve" : "now plays its curve in place of a pattern",
          now->mag, gesture::unit_of(channel));
    } else if (!compare_keys("a track that changed by", then->keys, now->keys) && old_curve != nullptr &&
               new_curve != nullptr) {
      compare_keys("a curve that changed by", old_curve->keys, new_curve->keys);
    }
  });
}

}  // namespace animaudit::checks
