#pragma once

// The metrics of one entry of a report.

#include "checks/shared.hpp"
#include "oracles/asset/metric.hpp"

namespace animaudit::reports {

/// A report may have 50,000 entries, and most have the same names and units. So those are shared.
class Measures {
 public:
  using Labels = checks::Shared<std::vector<std::pair<std::string, std::string>>>;

  void add(const Metric& metric) {
    labels_.edit().emplace_back(metric.name, metric.unit);
    values_.push_back(metric.value);
  }

  Metrics all() const {
    Metrics metrics;
    for (const auto& [name, unit] : *labels_) metrics.push_back({name, values_[metrics.size()], unit});
    return metrics;
  }

  void intern(std::set<Labels>& pool) {
    labels_.intern(pool);
    values_.shrink_to_fit();
  }

 private:
  Labels labels_;
  std::vector<double> values_;
};

}  // namespace animaudit::reports
