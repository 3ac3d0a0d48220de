#pragma once

// `animaudit merge`: joins the reports of shards, or converts one report.

#include "runner/cli/shared_options.hpp"
#include "runner/workspace/request.hpp"

namespace animaudit::runner {

struct MergeOptions {
  Request request;
  OutputOptions output;
  std::vector<std::string> reports;
};

int merge(const MergeOptions& options);

}  // namespace animaudit::runner
