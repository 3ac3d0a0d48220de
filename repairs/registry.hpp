#pragma once

// The repairs, each with its rule.

#include <span>

#include "repairs/repair.hpp"

namespace animaudit::repairs {

#define REPAIR(rule, repair) extern const Repair repair;
#include "repairs/repairs.def"
#undef REPAIR

struct Tie {
  const checks::Rule* rule;
  const Repair* repair;

  bool is_for(const checks::Finding& finding, std::string_view kind) const;
};

/// In the order in which they are made.
std::span<const Tie> registry();
/// Null if no repair is for that finding.
const Repair* repair_for(const checks::Finding& finding, std::string_view kind);

}  // namespace animaudit::repairs
