#pragma once

#include "checks/policy.hpp"
#include "oracles/gesture/bundle.hpp"
#include "oracles/landmarks/take.hpp"

// What the landmarks family's rules have in common.
namespace animaudit::checks {

/// The rate and the image size that the configuration gives a file. The reader applies them before any rule runs.
landmarks::Settings take_settings_for(const Policy& policy, const std::string& path);

inline Finding on_take(const landmarks::Take& take, std::string subject, std::string message,
                       std::optional<motion::FrameRange> frames = std::nullopt) {
  return {.message = std::move(message), .subject = std::move(subject), .frames = frames, .path = take.path};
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
