#include "runner/cli/init.hpp"

#include <fmt/core.h>

#include "checks/rive/contract_rule.hpp"
#include "checks/rive/rive_rules.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/unicode.hpp"
#include "runner/cli/disk_workspace.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/workspace/auditor.hpp"

namespace animaudit::runner {
namespace {

std::string contract_for(const Workspace& workspace, const std::string& path, const std::string& pattern) {
  if (workspace.source().stat(path).type == io::EntryType::missing)
    throw UserError(fmt::format("{} does not exist", path));
  Auditor auditor(workspace);
  const auto file = auditor.load(identify(workspace, path));
  const auto* document = find_view<rive::Document>(file->views());
  if (document == nullptr) {
    const auto damage = auditor.engine().explain_damage(path, file->views()).findings;
    throw UserError(fmt::format("no contract was written from {}: {}", path,
                                damage.empty() ? "it is no Rive file" : damage.front().message));
  }
  const std::string tables = checks::contract_of(*document, "override.rules.rive.contract", !pattern.empty());
  if (tables.empty()) throw UserError(fmt::format("no contract was written from {}: it has no names", path));
  // By its name alone, the contract also holds for the file's copy in a package.
  const std::string covered =
      pattern.empty() ? std::string(path::file_name(workspace.policy().place_of(path))) : pattern;
  return fmt::format("\n# What the app may rely on. Delete what it does not use.\n[[override]]\npaths = [{}]\n{}",
                     checks::toml_string(covered), tables);
}

/// Adds to the project's configuration, and begins one if there is none.
int add_contract(const InitOptions& options) {
  const DiskWorkspace workspace(Request{});
  const std::string contract =
      contract_for(workspace, workspace.normalise(options.contract_from), options.contract_for);
  const bool exists = !workspace.config().path.empty();
  const std::string path = exists ? workspace.config().path : std::string(config_name);
  const bool has_text = exists && workspace.source().stat(path).size > 0;
  std::string text = has_text ? unicode::to_plain_utf8(io::read_file(workspace.source(), path)) : "version = 1\n";
  if (text.find(contract) != std::string::npos) {
    print(fmt::format("{} has this contract already.\n", path));
    return 0;
  }
  text += (text.ends_with('\n') ? "" : "\n") + contract;
  parse_config(text, path);  // throws, rather than leave a file that no command can read
  io::write_atomically(workspace.source().identity(path), text);
  print(fmt::format("Added the contract of {} to {}.\n", options.contract_from, path));
  return 0;
}

}  // namespace

int init(const InitOptions& options) {
  if (!options.gestures_from.empty()) return init_gestures(options.gestures_from, options.force);
  if (options.git) return init_git();
  if (!options.contract_from.empty()) return add_contract(options);
  return init_project(options.force, options.ci);
}

}  // namespace animaudit::runner
