#include <exception>

#include "oracles/io/platform.hpp"
#include "runner/cli/command_line.hpp"
#include "runner/cli/terminal.hpp"

#if ANIMAUDIT_MIMALLOC
#include <mimalloc.h>

namespace {

/// Taking fresh memory page by page is a tenth of a short audit. The allocator takes its first before `main` runs.
void use_large_pages() { mi_option_enable(mi_option_large_os_pages); }
[[gnu::used, gnu::section(".preinit_array")]] void (*const before_any_library)() = use_large_pages;

}  // namespace
#endif

int main(int argc, char** argv) try {
  return animaudit::runner::run_command_line(animaudit::platform::start_process(argc, argv));
} catch (const std::exception& error) {
  animaudit::runner::print_diagnostic(error.what());
  return 2;
}
