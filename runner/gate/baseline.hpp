#pragma once

// Matches today's findings to those that a baseline knows.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reports/report.hpp"
#include "runner/gate/baseline_entry.hpp"
#include "runner/gate/renames.hpp"
#include "runner/workspace/discovery.hpp"

namespace animaudit::runner {

/// Holds a run's findings against those that are known.
class Baseline {
 public:
  /// `assets` are all that were found, audited or not.
  Baseline(const Workspace& workspace, const std::vector<FoundFile>& assets, std::vector<BaselineEntry> known);

  /// Moves the known findings to each entry's `accepted`, and with `takes_all` the rest of them too.
  /// `other_assets` audits what a partial run left out. It is called only if they may be heirs of the same lines.
  void accept(std::vector<reports::Entry>& entries, bool takes_all,
              const std::function<std::vector<reports::Entry>()>& other_assets);

  /// After a run over the whole project: the lines whose findings are gone.
  std::vector<const BaselineEntry*> stale() const;
  /// What the file should now hold: renames followed, improvements locked in and, if `prunes`, stale lines dropped.
  std::vector<BaselineEntry> updated(bool prunes) const;

 private:
  enum class Use : std::uint8_t { none, held, replaced };

  using Lines = std::vector<std::size_t>;
  /// For each finding, the line that accepts it.
  using Matches = std::vector<std::optional<std::size_t>>;

  /// An asset's findings, on their way to their lines.
  struct Claim {
    reports::Entry* entry;
    std::string place;
    std::vector<BaselineEntry> findings;
    Matches matches;
    /// The places that are gone and had these very figures, if nothing else tells where the asset came from.
    const std::vector<std::string>* lookalikes = nullptr;
  };

  const Lines& lines_at(const std::string& place) const;
  Matches match(const std::vector<BaselineEntry>& findings, const Lines& lines) const;
  bool make_room(std::size_t finding, const std::vector<BaselineEntry>& findings, const Lines& lines,
                 std::set<std::size_t>& tried, Matches& matches) const;
  Claim claim_of(reports::Entry& entry, bool takes_all);
  void inherit(Claim& claim, const std::string& former) const;
  void take_lines(const Claim& claim);
  void inherit_by_figures(std::vector<Claim*> claims);
  void settle(const Claim& claim, bool takes_all);

  const Workspace& workspace_;
  std::vector<BaselineEntry> known_;
  std::vector<Use> uses_;
  std::map<std::string, Lines> lines_by_place_;
  Renames renames_;
  std::vector<BaselineEntry> accepted_;
};

}  // namespace animaudit::runner
