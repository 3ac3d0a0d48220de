#include "runner/cli/terminal.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "oracles/io/errors.hpp"
#include "oracles/io/platform.hpp"
#include "reports/console.hpp"

namespace animaudit::runner {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  const bool has_reader_gone = errno == EPIPE || (platform::is_windows && errno == EINVAL);
  if (!has_reader_gone)
    throw UserError(fmt::format("cannot write to standard output: {}", std::generic_category().message(errno)));
}

void print_diagnostic(std::string_view message) {
  std::fputs(fmt::format("animaudit: {}\n", reports::console_line(message)).c_str(), stderr);
}

bool wants_colour(std::string_view choice) {
  if (choice != "auto") return choice == "always";
  return platform::is_terminal(stdout) && platform::environment("NO_COLOR").value_or("").empty() &&
         platform::environment("TERM") != "dumb";
}

}  // namespace animaudit::runner
