#pragma once

// One thing that a rule has to say.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/asset/frame_range.hpp"

namespace animaudit::checks {

enum class Severity : std::uint8_t { note, warning, error };

constexpr std::string_view name_of(Severity severity) {
  return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "note";
}

/// One of the several faults that a finding stands for.
struct Part {
  double size = 1;  ///< larger is worse, and 0 is no fault
  std::size_t frames = 0;
};
/// By name, such as that of a joint.
using Parts = std::map<std::string, Part>;

/// For a finding that lists names.
template <class Names>
Parts parts_named(const Names& names) {
  Parts parts;
  for (const auto& name : names) parts[std::string(name)] = {};
  return parts;
}

/// What a rule saw, for the page to show. It is gathered only when a page asks.
struct Evidence {
  std::string title;
  std::vector<float> series;  ///< by frame, in the finding's unit; NaN where nothing was measured
  std::size_t surface = 0;
  std::vector<std::size_t> vertices;  ///< of that surface of a character
};

/// A rule fills in what it knows; the engine adds the rule, the path and the final severity.
struct Finding {
  std::string message;
  std::string subject;  ///< a name and never a position, so that it survives a re-export
  std::size_t line = 0;
  std::optional<std::size_t> offset;  ///< in bytes, where a file has no lines
  std::optional<FrameRange> frames;
  std::optional<std::size_t> worst_frame;
  std::optional<double> fps;  ///< where the frames are those of a drawing, and not the asset's own
  std::optional<double> measured;
  std::optional<double> limit;
  std::string unit;
  /// Set by a rule for a case that is milder or graver than its usual one.
  std::optional<Severity> severity;
  /// Orders the changes of a diff: how many times its tolerance a change measures.
  double weight = 0;
  /// Where one finding gathers several faults, so that a baseline that knows one does not accept another.
  Parts parts;
  /// It tells of an animation that got no verdict.
  bool leaves_unchecked = false;
  std::string picture;       ///< a PNG that shows it
  std::string picture_file;  ///< where that was written
  std::string path;
  std::vector<std::string> held_to;  ///< of a finding in code: the assets that the code was checked against
  std::string clip;
  std::string rule;
  std::string fingerprint;
  std::shared_ptr<const Evidence> evidence;
};

}  // namespace animaudit::checks
