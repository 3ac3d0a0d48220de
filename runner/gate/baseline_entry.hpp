#pragma once

// A finding as a baseline keeps it, and when another is no worse.

#include <optional>
#include <string>

#include "checks/finding.hpp"
#include "oracles/io/json_fwd.hpp"

namespace animaudit::runner {

/// What a finding is and how large, and never where in the file.
struct BaselineEntry {
  std::string path;  ///< of the asset, in the project
  std::string rule;
  std::string clip;
  std::string subject;
  checks::Severity severity = checks::Severity::error;
  std::optional<double> measured;
  std::optional<double> limit;
  std::size_t frames = 0;
  checks::Parts parts;  ///< a line that has none accepts any
  std::string digest;   ///< of the asset, by which it is found again under another name
  std::size_t line = 0;

  static BaselineEntry of(const checks::Finding& finding, std::string place);

  bool is_kin_of(const BaselineEntry& other) const {
    return rule == other.rule && clip == other.clip && subject == other.subject;
  }
  /// Whether `now` is this finding and no worse.
  bool covers(const BaselineEntry& now) const;
  bool is_same_as(const BaselineEntry& now) const;
  bool is_milder_than(const BaselineEntry& other) const;
  /// How this differs from `now`, which it does not cover: "at 70°", "without Spine".
  std::string how_it_was(const BaselineEntry& now, const std::string& unit) const;
};

Json parts_to_json(const checks::Parts& parts);
/// Throws on damage.
checks::Parts parts_from_json(const Json& json);

}  // namespace animaudit::runner
