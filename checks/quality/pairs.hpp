#pragma once

// The figures of each clip on the two sides of a diff.

#include <string>
#include <vector>

#include "checks/finding.hpp"
#include "oracles/asset/view.hpp"

namespace animaudit::checks {

/// Whether more of that figure is better, as of length, motion and variety. Of all others, less is.
bool is_amount(std::string_view metric);

/// One figure of one clip, on both sides.
struct FigurePair {
  std::string clip;
  std::string metric;
  std::string unit;
  double before = 0;
  double after = 0;
  double noise = 0;

  /// How much worse it got.
  double harm() const { return is_amount(metric) ? before - after : after - before; }
  /// -1 for better, 1 for worse, and 0 for a change too small to mean anything.
  int trend() const;
};

/// Those of each clip that both sides have.
std::vector<FigurePair> figure_pairs(const Views& before, const Views& after);

/// For the faults that no other figure measures, the share of each clip's frames that their rule warns of.
std::vector<FigurePair> flagged_shares(const Views& before, const std::vector<Finding>& old_findings,
                                       const Views& after, const std::vector<Finding>& new_findings);

/// "it" for a file's only clip.
std::string clip_in_words(const std::string& clip);

/// What only the contract `quality` needs to know of a pair of files.
struct QualityNotes {
  struct Sketches {
    std::string clip;
    std::vector<double> before;
    std::vector<double> after;
  };

  /// What could be measured on the old side, and cannot on the new, in words.
  std::vector<std::string> losses;
  std::vector<Sketches> sketches;

  static QualityNotes of(const Views& before, const Views& after);
};

/// For each file, the figure `variety` of its clips: how far each is from the mean of the clips with its skeleton.
std::vector<std::vector<FigurePair>> variety_of(const std::vector<const QualityNotes*>& files);

}  // namespace animaudit::checks
