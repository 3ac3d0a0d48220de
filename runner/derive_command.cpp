#include <fmt/core.h>

#include "oracles/gesture/derive.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/text.hpp"
#include "reports/console.hpp"
#include "runner/commands.hpp"
#include "runner/terminal.hpp"
#include "runner/workspace.hpp"

namespace animaudit::runner {

int derive(const Options& options) {
  const Workspace workspace(options);
  const std::string project = workspace.normalise(options.paths.at(0));
  const std::string out = workspace.normalise(options.out);
  const io::RecordingSource source(workspace.source());
  if (source.stat(project).type != io::EntryType::folder) throw UserError(fmt::format("{} is no folder", project));
  const std::vector<std::string> manifests = gesture::manifests_in_project(source, project);
  if (manifests.empty()) throw UserError(fmt::format("{} has no characters/*/manifest.json", project));

  // Every animal is worked out before anything is written, since one's output could be another's input.
  std::map<std::string, gesture::Derived> bundles;
  std::set<std::string> faults;
  for (const std::string& manifest : manifests) {
    const LoadOptions how = workspace.load_options(manifest);
    gesture::Derived derived = gesture::derive(source, gesture::inputs_in_project(source, project, manifest), out,
                                               gesture::setup_of(how.gesture), how.limits);
    if (derived.faults.empty() && bundles.contains(derived.folder))
      derived.faults.emplace_back(manifest, "another manifest has the same name");
    for (const io::BadFile& fault : derived.faults) {
      const std::string message =
          fmt::format("{}{}: {}", fault.path, fault.line > 0 ? fmt::format(":{}", fault.line) : "", fault.what());
      if (faults.insert(message).second) print_diagnostic(message);
    }
    if (derived.faults.empty()) bundles[derived.folder] = std::move(derived);
  }
  for (const auto& [folder, bundle] : bundles)
    for (const auto& [name, bytes] : bundle.files)
      for (const std::string& input : source.paths())
        if (io::is_same_file(input, path::join(folder, name)))
          throw UserError(fmt::format("{} is an input, and is never written over", input));

  for (const auto& [folder, bundle] : bundles) {
    for (const auto& [name, bytes] : bundle.files) io::write_atomically(path::join(folder, name), bytes);
    print(reports::console_line("wrote  " + folder) + '\n');
  }
  print(fmt::format(
      "Derived {} of {}.{}\n", bundles.size(), text::count_of(manifests.size(), "animal"),
      bundles.empty() ? "" : fmt::format(" `animaudit check {}` audits them.", reports::console_line(out))));
  return faults.empty() ? 0 : 1;
}

}  // namespace animaudit::runner
