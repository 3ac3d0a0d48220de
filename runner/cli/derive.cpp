#include "runner/cli/derive.hpp"

#include <fmt/core.h>

#include "oracles/gesture/derive.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "reports/console.hpp"
#include "reports/html_report.hpp"
#include "reports/writers.hpp"
#include "runner/audit/playback.hpp"
#include "runner/browser/browser_studio.hpp"
#include "runner/cli/disk_workspace.hpp"
#include "runner/cli/sheet.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/workspace/auditor.hpp"
#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {
namespace {

constexpr const char* dashboard_name = "motion_curves_dashboard.html";

/// Prints each thing that is wrong once, however many characters it concerns.
class Diagnostics {
 public:
  void print(const std::string& place, std::size_t line, const std::string& message) {
    std::string text = fmt::format("{}{}: {}", place, line > 0 ? fmt::format(":{}", line) : "", message);
    if (printed_.insert(text).second) print_diagnostic(text);
  }

  /// Notes too, since those say what was assumed, left out or not used.
  void print(const checks::Outcome& outcome) {
    for (const checks::Finding& finding : outcome.findings)
      print(finding.path, finding.line,
            fmt::format("{}: {} [{}]", name_of(*finding.severity), reports::placed_message(finding), finding.rule));
  }

 private:
  std::set<std::string> printed_;
};

reports::Entry audit_bundle(const Workspace& workspace, const std::string& folder) {
  Auditor auditor(workspace);
  const FoundFile found = identify(workspace, folder);
  return auditor.make_entry(found, [&](reports::Entry& entry) {
    const auto bundle = auditor.load(found);
    auditor.describe(*bundle, entry);
    entry.outcome = auditor.engine().audit(folder, bundle->views());
  });
}

std::string dashboard_of(const Workspace& workspace, reports::Entry bundle) {
  reports::Report report{
      .command = "check", .profile = workspace.policy().profile, .fail_on = workspace.config().fail_on};
  report.entries.push_back(std::move(bundle));
  report.complete();
  return reports::write_html(report, {.playback = [&](const reports::Entry& entry, std::size_t most_floats) {
                               return load_playback(workspace, nullptr, entry, most_floats);
                             }});
}

/// False if the runtime cannot draw the export.
bool write_sheets(const Workspace& workspace, const std::string& folder, picture::Studio& studio) {
  Auditor auditor(workspace);
  const auto file = auditor.load(identify(workspace, folder));
  const auto* bundle = find_view<gesture::Bundle>(file->views());
  try {
    const io::Files sheets = bundle != nullptr ? sheets_of(*bundle, studio) : io::Files{};
    for (const auto& [name, bytes] : sheets) io::write_atomically(path::join(folder, name), bytes);
    if (sheets.empty())
      print_diagnostic(folder + ": there is no sheet, since no gesture has landmarks or joints to draw");
    return true;
  } catch (const picture::DrawFailure& failure) {
    print_diagnostic(fmt::format("{}: there is no sheet: {}", folder, failure.what()));
    return false;
  }
}

}  // namespace

int derive(const DeriveOptions& options) {
  const DiskWorkspace workspace(options.request);
  const std::string project = workspace.normalise(options.request.paths.at(0));
  const std::string out = workspace.normalise(options.out);
  const io::RecordingSource source(workspace.source());
  if (source.stat(project).type != io::EntryType::folder) throw UserError(fmt::format("{} is no folder", project));
  const std::vector<std::string> manifests = gesture::manifests_in_project(source, project);
  if (manifests.empty()) throw UserError(fmt::format("{} has no characters/*/manifest.json", project));

  const auto studio =
      options.sheet ? make_browser_studio(workspace.config().formats.get<picture::Settings>()) : nullptr;

  // Every character is worked out before anything is written, since one's output could be another's input.
  std::map<std::string, gesture::Derived> bundles;
  Diagnostics diagnostics;
  const Auditor auditor(workspace);
  for (const std::string& manifest : manifests) {
    gesture::Derived derived = gesture::derive(source, gesture::inputs_in_project(source, project, manifest), out,
                                               workspace.load_options(manifest));
    if (derived.faults.empty() && bundles.contains(derived.folder))
      derived.faults.emplace_back(manifest, "another manifest has the same name");
    for (const io::BadFile& fault : derived.faults) diagnostics.print(fault.path, fault.line, fault.what());
    const PipelineInput as_input;
    for (const auto& take : derived.takes)
      diagnostics.print(auditor.engine().audit(take->path, {View::of(*take), View::of(as_input)}));
    if (derived.faults.empty()) bundles[derived.folder] = std::move(derived);
  }
  for (const auto& [folder, bundle] : bundles)
    for (const auto& [name, bytes] : bundle.files)
      for (const std::string& input : source.paths())
        if (io::is_same_file(input, path::join(folder, name)))
          throw UserError(fmt::format("{} is an input, and is never written over", input));

  bool is_drawn = true;
  for (const auto& [folder, bundle] : bundles) {
    for (const auto& [name, bytes] : bundle.files) io::write_atomically(path::join(folder, name), bytes);
    print(reports::console_line("wrote  " + folder) + '\n');
    // What was written may still be a poor gesture, and that should be heard now and not at the release.
    reports::Entry audit = audit_bundle(workspace, folder);
    diagnostics.print(audit.outcome);
    if (options.dashboard)
      io::write_atomically(path::join(folder, dashboard_name), dashboard_of(workspace, std::move(audit)));
    if (studio) is_drawn &= write_sheets(workspace, folder, *studio);
  }
  print(fmt::format(
      "Derived {} of {}.{}\n", bundles.size(), text::count_of(manifests.size(), "character"),
      bundles.empty() ? "" : fmt::format(" `animaudit check {}` audits them.", reports::console_line(out))));
  return bundles.size() == manifests.size() && is_drawn ? 0 : 1;
}

}  // namespace animaudit::runner
