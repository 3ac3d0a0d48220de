#pragma once

// Makes every repair that an asset needs, and keeps those that prove themselves.

#include <functional>

#include "checks/repaired.hpp"
#include "repairs/proof.hpp"

namespace animaudit::repairs {

struct Patient {
  const io::Source& source;
  std::string path;
  std::string_view kind;
  const checks::Policy& policy;
  LoadOptions options;
  /// Reads the asset from a source, and runs every rule on it.
  std::function<Audited(const io::Source&)> audit;
  /// Whether the user wants that repair of that finding.
  std::function<bool(const Repair&, const checks::Finding&)> wants;
};

struct Mended {
  Files files;
  std::vector<checks::Repaired> repairs;
};

Mended mend(const Patient& patient);

}  // namespace animaudit::repairs
