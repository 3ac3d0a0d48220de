#pragma once

// Joins the reports of shards.

#include "reports/report.hpp"

namespace animaudit::reports {

struct NamedReport {
  std::string file;
  Report report;
};

/// The report that one run would have given. Throws UserError unless `parts` is each shard of one run once, or one
/// whole report.
Report merge(std::vector<NamedReport> parts);

}  // namespace animaudit::reports
