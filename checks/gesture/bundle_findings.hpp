#pragma once

// What the rules on gesture bundles have in common.

#include <fmt/core.h>

#include "checks/context.hpp"
#include "oracles/gesture/bundle.hpp"

namespace animaudit::checks {

/// Reports on one channel of one gesture, in one of the bundle's files.
struct ChannelReporter {
  const gesture::Bundle& bundle;
  Context& context;
  const char* file;
  const std::string& gesture;
  const std::string& channel;

  std::string amount(double value) const { return gesture::amount(value, channel); }

  Finding finding(const std::string& predicate) const {
    return {.message = fmt::format("{} {} {}", gesture, channel, predicate),
            .subject = fmt::format("{}/{}", gesture, channel),
            .path = bundle.paths.at(file)};
  }

  void report(const std::string& predicate, std::optional<Severity> severity = std::nullopt) const {
    Finding made = finding(predicate);
    made.severity = severity;
    context.report(std::move(made));
  }

  /// `unit` is the channel's unless it is given.
  void report(const std::string& predicate, double measured, double limit,
              std::optional<Severity> severity = std::nullopt, const char* unit = nullptr) const {
    Finding made = finding(predicate);
    made.measured = measured;
    made.limit = limit;
    made.unit = unit != nullptr ? unit : gesture::unit_of(channel);
    made.severity = severity;
    context.report(std::move(made));
  }
};

/// Calls `visit(reporter, value)` for each channel of each gesture that the defaults list.
template <class T, class Visit>
void for_each_channel(const gesture::Bundle& bundle, const gesture::ByChannel<T>& all, const char* file,
                      Context& context, Visit visit) {
  for (const std::string& gesture : bundle.inputs.defaults.gestures)
    if (all.contains(gesture))
      for (const auto& [channel, value] : all.at(gesture))
        visit(ChannelReporter{bundle, context, file, gesture, channel}, value);
}

inline constexpr Option slack{
    .key = "slack",
    .unit = "%",
    .fallback = 2,
    .max = 100,
    .doc = "How far a magnitude (the size of a channel's motion) may be from the expected one."};

/// With room for a pipeline that writes three decimals.
inline bool is_over(double value, double bound, double percent) { return value > bound * (1 + percent / 100) + 1e-3; }
inline bool is_under(double value, double bound, double percent) { return value < bound * (1 - percent / 100) - 1e-3; }
inline bool is_off(double value, double due, double percent) {
  return is_over(value, due, percent) || is_under(value, due, percent);
}

}  // namespace animaudit::checks
