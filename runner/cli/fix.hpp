#pragma once

// `animaudit fix`: repairs what it can, and proves each repair.

#include "runner/cli/shared_options.hpp"
#include "runner/workspace/request.hpp"

namespace animaudit::runner {

struct FixOptions {
  Request request;
  OutputOptions output;
  std::string out;
  bool write = false;
  bool change_motion = false;
  bool force = false;
};

int fix(const FixOptions& options);

}  // namespace animaudit::runner
