#include "runner/cli/explain.hpp"

#include "checks/registry.hpp"
#include "reports/rule_docs.hpp"
#include "runner/cli/terminal.hpp"

namespace animaudit::runner {

int explain(const ExplainOptions& options) {
  checks::require_selector(options.rule);
  std::string out;
  for (const checks::Rule* rule : checks::registry())
    if (rule->answers_to(options.rule)) out.append(out.empty() ? "" : "\n\n").append(reports::explain(*rule));
  print(out);
  return 0;
}

}  // namespace animaudit::runner
