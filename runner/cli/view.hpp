#pragma once

// `animaudit view`: audits, and writes a page that plays the assets.

#include <string>

#include "runner/cli/check.hpp"

namespace animaudit::runner {

struct ViewOptions {
  CheckOptions check;
  std::string out;
};

int view(const ViewOptions& options);

}  // namespace animaudit::runner
