#pragma once

// How the quality figures of many clips differ between two versions.

#include <string>
#include <vector>

#include "oracles/asset/view.hpp"

namespace animaudit::checks {

/// One figure of one clip, on both sides. Lower is better.
struct FigurePair {
  std::string clip;
  std::string metric;
  std::string unit;
  double before = 0;
  double after = 0;
  double noise = 0;

  /// -1 for better, 1 for worse, and 0 for a change too small to mean anything.
  int trend() const;
};

/// Those of each clip that both sides have.
std::vector<FigurePair> figure_pairs(const Views& before, const Views& after);

struct QualityRow {
  struct Side {
    double mean = 0;
    double p95 = 0;
    std::vector<double> values;
  };
  struct Regression {
    std::string path;
    FigurePair figure;
  };

  std::string metric;
  std::string unit;
  Side before;
  Side after;
  double noise = 0;
  std::size_t better = 0;
  std::size_t worse = 0;
  std::vector<Regression> worst;  ///< a few, the worst first
};

/// The view for `quality.regression`.
struct QualityTable {
  std::vector<QualityRow> rows;
  std::string path;  ///< of the new side

  /// `figures` are by path, in any order.
  static QualityTable of(std::vector<QualityRow::Regression> figures);
};

}  // namespace animaudit::checks
