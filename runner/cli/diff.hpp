#pragma once

// `animaudit diff`: compares two files, folders or packages.

#include "runner/cli/shared_options.hpp"
#include "runner/workspace/request.hpp"

namespace animaudit::runner {

struct DiffOptions {
  Request request;
  OutputOptions output;
  std::string contacts;
  std::vector<std::string> contact_order;
};

int diff(const DiffOptions& options);

}  // namespace animaudit::runner
