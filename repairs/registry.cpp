#include "repairs/registry.hpp"

#include <vector>

#include "checks/rules.hpp"

namespace animaudit::repairs {

bool Tie::is_for(const checks::Finding& finding, std::string_view kind) const {
  // A note on motion is no defect that anybody would see, so it is no reason to change what plays.
  return finding.rule == rule->id && !(repair->shows && finding.severity == checks::Severity::note) &&
         repair->applies(finding, kind);
}

std::span<const Tie> registry() {
  static const std::vector<Tie> ties{
#define REPAIR(rule, repair) {&checks::rule, &(repair)},
#include "repairs/repairs.def"
#undef REPAIR
  };
  return ties;
}

const Repair* repair_for(const checks::Finding& finding, std::string_view kind) {
  for (const Tie& tie : registry())
    if (tie.is_for(finding, kind)) return tie.repair;
  return nullptr;
}

}  // namespace animaudit::repairs
