#include "runner/cli/view.hpp"

#include "runner/cli/terminal.hpp"

namespace animaudit::runner {

int view(const ViewOptions& options) {
  CheckOptions as_check = options.check;
  as_check.output.reports.push_back("html=" + options.out);
  // The page was asked for and holds the verdict, so a failed gate is no failure of the command.
  if (check(as_check) == 2) return 2;
  print_diagnostic("wrote " + options.out);
  return 0;
}

}  // namespace animaudit::runner
