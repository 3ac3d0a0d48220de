#pragma once

// Matches today's findings to those that a baseline knows.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reports/report.hpp"
#include "runner/audit/discovery.hpp"

namespace animaudit::runner {

/// A finding as a baseline keeps it: what it is and how large, and never where in the file.
struct Known {
  std::string path;  ///< of the asset, in the project
  std::string rule;
  std::string clip;
  std::string subject;
  checks::Severity severity = checks::Severity::error;
  std::optional<double> measured;
  std::optional<double> limit;
  std::size_t frames = 0;
  std::string digest;  ///< of the asset, by which it is found again under another name
  std::size_t line = 0;

  bool is_kin_of(const Known& other) const {
    return rule == other.rule && clip == other.clip && subject == other.subject;
  }
  /// Whether `now` is this finding and no worse.
  bool covers(const Known& now) const;
};

/// Holds a run's findings against those that are known.
class Baseline {
 public:
  /// `assets` are all that were found, audited or not.
  Baseline(const Workspace& workspace, const std::vector<Found>& assets, std::vector<Known> known);

  /// Moves the known findings to the entry's `accepted`, and with `takes_all` the rest of them too.
  void accept(reports::Entry& entry, bool takes_all);
  /// After a run over the whole project: the lines whose findings are gone.
  std::vector<const Known*> stale() const;
  /// What the file should now hold: renames followed, improvements locked in and, if `prunes`, stale lines dropped.
  std::vector<Known> updated(bool prunes) const;

 private:
  enum class Use : std::uint8_t { none, held, replaced };

  bool is_lost(const std::string& place) const { return lost_places_.contains(place); }
  const std::string& digest_of(const std::string& place) const;
  std::vector<std::string> newcomers_like(const std::string& place) const;
  std::vector<std::string> former_places(const std::string& place, const std::vector<Known>& findings) const;
  const std::vector<std::size_t>* lines_before_rename(const std::string& place,
                                                      const std::vector<Known>& findings) const;
  std::vector<std::optional<std::size_t>> match(const std::vector<Known>& findings,
                                                const std::vector<std::size_t>& lines) const;

  const Workspace& workspace_;
  const std::vector<Found>& assets_;
  std::vector<Known> known_;
  std::vector<Use> uses_;
  std::map<std::string, std::vector<std::size_t>> lines_by_place_;
  std::multimap<std::string, std::string> places_by_digest_;
  std::set<std::string> lost_places_;
  std::vector<Known> accepted_;
  mutable std::map<std::string, std::string> digests_;
  mutable std::map<std::uint64_t, std::map<std::string, std::vector<std::string>>> newcomers_;  ///< by size and digest
};

}  // namespace animaudit::runner
