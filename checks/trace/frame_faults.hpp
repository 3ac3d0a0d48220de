#pragma once

// Merges a trace's faults over consecutive frames.

#include <map>

#include "checks/context.hpp"
#include "oracles/formats/trace/trace.hpp"

namespace animaudit::checks {

/// Gathers faults frame after frame, and makes one finding of each subject's consecutive frames.
class FrameFaults {
 public:
  FrameFaults(const trace::Gameplay& gameplay, Context& context) : gameplay_(gameplay), context_(context) {}

  /// `describe` gives the finding, and is called only where a run begins.
  template <class Describe>
  void add(std::size_t frame, const std::string& subject, Describe describe) {
    const auto [latest, is_new] = latest_.try_emplace(subject);
    if (!is_new && context_.findings()[latest->second].frames->last + 1 >= frame) {
      context_.findings()[latest->second].frames->last = frame;
      return;
    }
    Finding finding = describe();
    finding.subject = subject;
    finding.line = gameplay_.line_of(frame);
    finding.frames = FrameRange{frame, frame};
    latest->second = context_.findings().size();
    context_.report(std::move(finding));
  }

  /// For a fault that has a size. The finding tells of the worst frame of its run.
  void add(std::size_t frame, const std::string& subject, std::string message, double size, double limit) {
    add(frame, subject, [&] { return Finding{.limit = limit}; });
    Finding& finding = context_.findings()[latest_.at(subject)];
    if (finding.measured && *finding.measured >= size) return;
    finding.message = std::move(message);
    finding.measured = size;
    finding.worst_frame = frame;
    finding.line = gameplay_.line_of(frame);
  }

  void add(std::size_t frame, const std::string& subject, const std::string& message) {
    add(frame, subject, [&] { return Finding{message}; });
  }

 private:
  const trace::Gameplay& gameplay_;
  Context& context_;
  std::map<std::string, std::size_t> latest_;
};

}  // namespace animaudit::checks
