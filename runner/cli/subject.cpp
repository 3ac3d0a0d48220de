#include "runner/cli/subject.hpp"

#include <fmt/core.h>

#include "oracles/io/json.hpp"
#include "runner/cli/terminal.hpp"

namespace animaudit::runner {

Subject::Subject(const Request& request, const CharacterOptions& character, bool exact)
    : workspace(request, character), path(workspace.normalise(request.paths.at(0))), auditor(workspace) {
  if (workspace.source().stat(path).type == io::EntryType::missing)
    throw UserError(fmt::format("{} does not exist", path));
  const FoundFile found = identify(workspace, path);
  path = found.path;
  if (found.failure) throw UserError(fmt::format("{} {}", path, found.failure->what()));
  format = found.format;
  LoadOptions how = workspace.load_options(path);
  how.exact |= exact;
  file = std::make_unique<LoadedFile>(workspace.source(), path, *format, how);
  if (file->is_foreign()) throw UserError(fmt::format("{} {}", path, file->state().failure->what()));
  damage = auditor.engine().explain_damage(path, file->views()).findings;
  if (damage.empty()) workspace.require_character_options_used();
}

void Subject::warn() const {
  for (const checks::Finding& finding : damage)
    print_diagnostic(fmt::format("{}: {}: {}", reports::location_of(finding), finding.rule, finding.message));
}

Json Subject::head() const {
  Json json{{"version", 1}, {"path", path}, {"kind", format->kind}};
  if (!damage.empty()) json["errors"] = brief_findings(damage);
  return json;
}

Json brief_findings(const std::vector<checks::Finding>& findings) {
  Json list = Json::array();
  for (const checks::Finding& finding : findings) {
    list.push_back({{"rule", finding.rule}, {"message", finding.message}});
    if (finding.line > 0) list.back()["line"] = finding.line;
  }
  return list;
}

}  // namespace animaudit::runner
