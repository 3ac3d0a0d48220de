#pragma once

// How the quality figures of many clips differ between two versions.

#include <functional>

#include "checks/quality/pairs.hpp"

namespace animaudit::checks {

/// Where a change lies with 95% confidence.
struct Interval {
  double low = 0;
  double high = 0;
};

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
  Interval change;                ///< of the mean
  std::vector<Regression> worse;  ///< the worst first

  /// Of the new side's statistic less the old side's. The pairs of clips are drawn again and again with replacement,
  /// from a fixed seed, so two runs agree.
  Interval interval_of(const std::function<double(const std::vector<double>&)>& statistic) const;
};

/// The view for `quality.regression`.
struct QualityTable {
  std::vector<QualityRow> rows;
  std::string path;                                         ///< of the new side
  std::vector<std::pair<std::string, std::string>> losses;  ///< with the path of each

  /// `figures` are by path, in any order.
  static QualityTable of(std::vector<QualityRow::Regression> figures);
};

}  // namespace animaudit::checks
