#pragma once

// The result of a run, from which every format is written.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "checks/app/coverage.hpp"
#include "checks/engine.hpp"
#include "checks/quality/table.hpp"
#include "checks/repaired.hpp"
#include "oracles/asset/metric.hpp"
#include "reports/measures.hpp"

namespace animaudit::reports {

std::string_view tool_version();

/// In the order in which a diff lists them.
enum class Change : std::uint8_t { unreadable, removed, changed, added, partly_compared, equivalent, unchanged };
std::string_view name_of(Change change);

/// A finding that does not count.
struct Accepted {
  checks::Finding finding;
  std::string waiver_reason;  ///< empty if the baseline knows it
};

/// One file's part of a run.
struct Entry {
  std::string path;
  std::string kind;  ///< empty for a file that is no asset of ours, such as the configuration or an FBX
  Measures metrics;
  checks::Outcome outcome;
  std::set<std::string> dependencies;  ///< the other files that its audit read
  std::string sha256;
  std::optional<Change> change;  ///< in a diff
  std::string old_path;
  std::vector<Accepted> accepted;
  std::vector<checks::Repaired> repairs;  ///< of `fix`
  /// It looks like animation, and some or all of that got no verdict.
  bool is_unchecked = false;
  std::vector<checks::FigurePair> figures;              ///< in a diff
  std::shared_ptr<const checks::QualityNotes> quality;  ///< under that contract
  std::shared_ptr<const checks::CodeCoverage> code;     ///< null unless code was checked against it

  /// The finding that weighs most, if any has a weight.
  const checks::Finding* worst_change() const;
};

struct Summary {
  std::size_t assets = 0;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t notes = 0;
  std::size_t baselined = 0;
  std::size_t waived = 0;
  std::size_t not_checked = 0;
  bool passed = true;
};

struct RuleTally {
  checks::Severity severity;
  std::string_view rule;
  std::size_t findings = 0;
  std::size_t files = 0;
};

inline constexpr std::size_t most_shards = 10'000;

struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;
  std::string run;  ///< a digest of what all the shards of a run have in common
  /// Findings that only the merged report may have: on this shard's assets, and those that every shard must agree on.
  std::vector<checks::Finding> stale;
  std::vector<checks::Finding> idle;
};

struct Ranked {
  const checks::Finding* finding;
  const Entry* entry;
};

struct Report {
  std::string command;
  std::string contract;  ///< of a diff
  std::string against;   ///< the git revision that is its old side
  /// Set if only what changed was audited: since that revision or, when empty, by a list of files.
  std::optional<std::string> since;
  std::optional<Shard> shard;
  std::string folder = ".";  ///< the working directory, from the repository's root
  checks::Profile profile = checks::Profile::standard;
  checks::Severity fail_on = checks::Severity::error;
  std::vector<Entry> entries;
  std::set<std::string> inputs;  ///< the files that project rules read
  checks::NameCounts names_in_code;
  bool has_written_repairs = false;
  checks::Outcome project;  ///< which project rules passed; `complete` moves their findings to the entries

  /// Puts everything in its final order, and gives each finding a fingerprint unless it has one.
  void complete();
  Summary summary() const;
  checks::QualityTable quality() const;
  bool may_be_empty() const { return since || shard; }
  /// The gravest first.
  std::vector<RuleTally> by_rule() const;
  /// For a format that has room for only some: by severity, and then by how far each is past its limit.
  std::vector<Ranked> gravest_first() const;
  bool fails_gate(const checks::Finding& finding) const { return finding.severity >= fail_on; }
};

/// "3 assets: 1 error, 0 warnings, 2 notes.", and what else a reader must know of the run.
std::string tally_of(const Report& report);
/// How many times its limit or tolerance a finding measures; 1 if it has no such figure.
double excess_of(const checks::Finding& finding);
/// The message, after its clip and frames.
std::string placed_message(const checks::Finding& finding);
/// "frame 3" or "frames 3-9".
std::string describe(const FrameRange& frames);
/// "path:line", or the path alone.
std::string location_of(const checks::Finding& finding);

}  // namespace animaudit::reports
