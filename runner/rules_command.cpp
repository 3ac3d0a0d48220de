#include "checks/registry.hpp"
#include "reports/rule_docs.hpp"
#include "runner/commands.hpp"
#include "runner/terminal.hpp"

namespace animaudit::runner {

int rules(const Options& options) {
  if (options.json || options.format == "json") {
    print(reports::rule_json());
  } else {
    print(options.format == "markdown" ? reports::rule_markdown() : reports::rule_table());
  }
  return 0;
}

int explain(const Options& options) {
  checks::require_selector(options.rule);
  std::string out;
  for (const checks::Rule* rule : checks::registry())
    if (rule->answers_to(options.rule)) out.append(out.empty() ? "" : "\n\n").append(reports::explain(*rule));
  print(out);
  return 0;
}

}  // namespace animaudit::runner
