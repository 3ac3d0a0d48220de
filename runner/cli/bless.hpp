#pragma once

// `animaudit bless`: accepts the present state as golden.

#include "runner/workspace/request.hpp"

namespace animaudit::runner {

struct BlessOptions {
  Request request;
  bool force = false;
};

int bless(const BlessOptions& options);

}  // namespace animaudit::runner
