#pragma once

// One thing that a rule has to say.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "oracles/motion/motion.hpp"

namespace animaudit::checks {

enum class Severity : std::uint8_t { note, warning, error };

constexpr std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "note";
}

/// A rule fills in what it knows; the engine adds the rule, the path and the final severity.
struct Finding {
  std::string message;
  std::string subject;  ///< a name and never a position, so that it survives a re-export
  std::size_t line = 0;
  std::optional<std::size_t> offset;  ///< in bytes, where a file has no lines
  std::optional<motion::FrameRange> frames;
  std::optional<std::size_t> worst_frame;
  std::optional<double> measured;
  std::optional<double> limit;
  std::string unit;
  /// Set by a rule for a case that is milder or graver than its usual one.
  std::optional<Severity> severity;
  /// Orders the changes of a diff: how many times its tolerance a change measures.
  double weight = 0;
  std::string path;
  std::string clip;
  std::string rule;
  std::string fingerprint;
};

}  // namespace animaudit::checks
