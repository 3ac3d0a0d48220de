#include <exception>

#include "oracles/io/platform.hpp"
#include "runner/cli/command_line.hpp"
#include "runner/cli/terminal.hpp"

int main(int argc, char** argv) try {
  return animaudit::runner::run_command_line(animaudit::platform::start_process(argc, argv));
} catch (const std::exception& error) {
  animaudit::runner::print_diagnostic(error.what());
  return 2;
}
