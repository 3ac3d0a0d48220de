#pragma once

// The figures of each clip on the two sides of a diff.

#include <string>
#include <vector>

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

/// What only the contract `quality` needs to know of a pair of files.
struct QualityNotes {
  struct Loss {
    std::string clip;
    std::vector<std::string> figures;  ///< empty if the whole clip is lost
    std::string reason;
  };
  struct Sketches {
    std::string clip;
    std::vector<double> before;
    std::vector<double> after;
  };

  /// What could be measured on the old side, and cannot on the new.
  std::vector<Loss> losses;
  std::vector<Sketches> sketches;

  static QualityNotes of(const Views& before, const Views& after);
};

/// For each file, the figure `variety` of its clips: how far each is from the mean of the clips with its skeleton.
std::vector<std::vector<FigurePair>> variety_of(const std::vector<const QualityNotes*>& files);

}  // namespace animaudit::checks
