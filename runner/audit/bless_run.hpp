#pragma once

// Stores the goldens of the assets that a request names.

#include <optional>
#include <string>
#include <vector>

#include "reports/report.hpp"
#include "runner/workspace/golden_store.hpp"

namespace animaudit::runner {

struct Blessing {
  std::string path;
  /// Nothing if it was refused, and then the errors say why.
  std::optional<Stored> stored;
  checks::Outcome outcome;
  bool is_digest_only = false;
};

struct Blessings {
  std::vector<Blessing> assets;
  std::vector<std::string> removed;
};

/// Takes each asset whose errors a waiver or the baseline accepts, and with `force` any that has a snapshot. Throws
/// UserError.
Blessings run_bless(const Workspace& workspace, bool force);

}  // namespace animaudit::runner
