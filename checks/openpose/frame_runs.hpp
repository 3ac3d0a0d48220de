#pragma once

// What the rules on OpenPose directories have in common.

#include "checks/context.hpp"
#include "oracles/formats/openpose/frames.hpp"

namespace animaudit::checks {

/// `run` is by position, and the finding by frame number.
inline Finding on_frames(const openpose::Directory& directory, FrameRange run, std::string message,
                         std::string subject = {}, std::optional<Severity> severity = std::nullopt) {
  const std::size_t first = directory.label(run.first);
  return {.message = std::move(message),
          .subject = std::move(subject),
          .frames = FrameRange{first, std::max(first, directory.label(run.last))},
          .severity = severity};
}

/// For what crashes or misleads the style loader.
inline Severity for_the_loader(const Context& context, Severity otherwise) {
  return context.profile() == Profile::style_transfer ? Severity::error : otherwise;
}

}  // namespace animaudit::checks
