#include "runner/cli/diff.hpp"

#include <fmt/core.h>

#include "runner/audit/diff_run.hpp"
#include "runner/cli/disk_workspace.hpp"
#include "runner/cli/outputs.hpp"

namespace animaudit::runner {
namespace {

void set_contacts(Workspace& workspace, const DiffOptions& options) {
  constexpr const char* rule = "cleanup.foot-slide";
  if (!options.contacts.empty()) {
    if (workspace.source().stat(options.contacts).type != io::EntryType::file)
      throw UserError(fmt::format("the contacts {} do not exist", options.contacts));
    workspace.set_rule_option(rule, "contacts", {workspace.normalise(options.contacts)});
  }
  if (!options.contact_order.empty()) workspace.set_rule_option(rule, "contact_order", options.contact_order);
}

}  // namespace

int diff(const DiffOptions& options) {
  const Request& request = options.request;
  if (request.against.empty() && request.paths.size() != 2)
    throw UserError("diff takes OLD and NEW, or --against REF; see `animaudit diff --help`");
  DiskWorkspace workspace(request);
  workspace.open_studio();
  set_contacts(workspace, options);
  require_contract(request.contract);
  const auto past = request.against.empty() ? nullptr : std::make_unique<const Past>(workspace);
  const Outputs outputs(options.output, workspace, past ? &past->workspace : nullptr);
  return outputs.publish(run_diff(workspace, past.get()), workspace.roots(request.paths));
}

}  // namespace animaudit::runner
