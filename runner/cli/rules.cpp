#include "runner/cli/rules.hpp"

#include "reports/config_schema.hpp"
#include "reports/rule_docs.hpp"
#include "runner/cli/terminal.hpp"

namespace animaudit::runner {

int rules(const RulesOptions& options) {
  if (options.json || options.format == "json") {
    print(reports::rule_json());
  } else if (options.format == "schema") {
    print(reports::config_schema());
  } else {
    print(options.format == "markdown" ? reports::rule_markdown() : reports::rule_table());
  }
  return 0;
}

}  // namespace animaudit::runner
