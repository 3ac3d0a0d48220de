#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "checks/engine.hpp"
#include "oracles/asset/metric.hpp"

namespace animaudit::reports {

std::string_view tool_version();

/// In the order in which a diff lists them.
enum class Change : std::uint8_t { unreadable, removed, changed, added, partly_compared, equivalent };
std::string_view name_of(Change change);

/// One file's part of a run.
struct Entry {
  std::string path;
  std::string kind;  ///< empty for a file that is no asset of ours, such as the configuration or an FBX
  Metrics metrics;
  checks::Outcome outcome;
  std::set<std::string> dependencies;  ///< the other files that its audit read
  std::string sha256;
  std::optional<Change> change;  ///< in a diff
  std::string old_path;

  /// The finding that weighs most, if any has a weight.
  const checks::Finding* worst_change() const;
};

struct Summary {
  std::size_t assets = 0;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t notes = 0;
  bool passed = true;
};

struct Ranked {
  const checks::Finding* finding;
  const Entry* entry;
};

struct Report {
  std::string command;
  std::string contract;  ///< of a diff
  checks::Profile profile = checks::Profile::standard;
  checks::Severity fail_on = checks::Severity::error;
  std::vector<Entry> entries;
  std::set<std::string> inputs;  ///< the files that project rules read
  checks::Outcome project;       ///< which project rules passed; `complete` moves their findings to the entries

  /// Puts everything in its final order and gives each finding its fingerprint.
  void complete();
  Summary summary() const;
  /// For a format that has room for only some. Among equals the order is the report's.
  std::vector<Ranked> gravest_first() const;
  bool fails_gate(const checks::Finding& finding) const { return finding.severity >= fail_on; }
};

/// "frame 3" or "frames 3-9".
std::string describe(const motion::FrameRange& frames);
/// "path:line", or the path alone.
std::string location_of(const checks::Finding& finding);

}  // namespace animaudit::reports
