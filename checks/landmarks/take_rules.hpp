#pragma once

#include "checks/landmarks/tracking_rules.hpp"
#include "checks/policy.hpp"
#include "oracles/formats/landmarks/take.hpp"
#include "oracles/gesture/bundle.hpp"

// What the landmarks family's rules have in common.
namespace animaudit::checks {

inline Finding on_take(const landmarks::Take& take, std::string subject, std::string message,
                       std::optional<FrameRange> frames = std::nullopt) {
  return {.message = std::move(message), .subject = std::move(subject), .frames = frames, .path = take.path};
}

/// Runs `Check` on a take whose frames follow one another.
template <void (*Check)(const landmarks::Take&, Context&)>
void when_continuous(const landmarks::Take& take, Context& context) {
  if (take.frames.size() < 2 || !is_one_recording(take)) return context.qualify("its frames are single pictures");
  Check(take, context);
}

namespace detail {
template <void (*Check)(const landmarks::Take&, Context&)>
void on_each_video(const gesture::Bundle& bundle, Context& context) {
  bool has_video = false;
  for (const auto& [gesture, evidence] : bundle.inputs.evidence) {
    if (!evidence.video || !evidence.video->take) continue;
    has_video = true;
    Check(*evidence.video->take, context);
  }
  if (!has_video) context.skip("no gesture has landmarks");
}
}  // namespace detail

/// A take is judged by itself, and with each bundle that was derived from it.
template <void (*Check)(const landmarks::Take&, Context&)>
std::vector<checks::Check> on_takes() {
  return {on<Check>(), on<detail::on_each_video<Check>>()};
}

}  // namespace animaudit::checks
