#include <fmt/core.h>

#include "oracles/io/errors.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/source.hpp"
#include "runner/commands.hpp"
#include "runner/config.hpp"
#include "runner/terminal.hpp"

namespace animaudit::runner {
namespace {

constexpr std::string_view starter = R"(# `animaudit rules` lists the rules, and `animaudit explain RULE` their options.
version = 1
exclude = []

# `animaudit bless` stores a snapshot of each asset here, and `animaudit check` holds the assets to them.
[golden]
dir = "golden"

[rules]
# "motion.pop" = "error"
# "motion.frame-rate" = { fps = 30 }
)";

}  // namespace

int init(const Options& options) {
  const std::string path(config_name);
  if (!options.force && io::DiskSource().stat(path).type != io::EntryType::missing)
    throw UserError(fmt::format("{} exists; --force replaces it", path));
  io::write_atomically(path, starter);
  print(fmt::format("Wrote {}. Run `animaudit bless` to store the goldens, and commit both.\n", path));
  return 0;
}

}  // namespace animaudit::runner
