#include "runner/workspace/history.hpp"

#include "runner/workspace/golden_store.hpp"

namespace animaudit::runner {

History history_of_goldens(const Workspace& workspace, const GoldenStore& goldens, std::vector<std::string> orphans) {
  return {"its golden", std::move(orphans), [&](const std::string& path, const History::Visit& visit) {
            if (const auto golden = goldens.load(workspace.source(), path)) visit(golden->views());
          }};
}

void read_asset(const Workspace& workspace, const std::string& path, const History::Visit& visit) {
  if (workspace.source().stat(path).type != io::EntryType::file) return;
  if (const FoundFile found = identify(workspace, path); found.format != nullptr)
    visit(LoadedFile(workspace.source(), path, *found.format, workspace.load_options(path)).views());
}

}  // namespace animaudit::runner
