#include "runner/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/json.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "runner/golden_store.hpp"
#include "runner/playback.hpp"
#include "runner/terminal.hpp"

namespace animaudit::runner {
namespace {

bool ran_any_rule(const reports::Report& report) {
  return report.project.has_verdict() ||
         std::any_of(report.entries.begin(), report.entries.end(), [&](const reports::Entry& entry) {
           return entry.outcome.has_verdict() || !entry.accepted.empty();
         });
}

/// A shard may hold no asset for the rules selected, and a diff against git reads none that is unchanged.
void require_a_verdict(const reports::Report& report, const std::vector<std::string>& roots) {
  if (report.may_be_empty()) return;
  if (report.entries.empty()) refuse_empty_run(roots);
  if (report.summary().assets > 0 && !ran_any_rule(report) && report.against.empty())
    throw UserError("no rule ran: those selected are switched off, or apply to nothing in this run");
}

/// Code hosts want paths from the repository's root, wherever the run began.
std::string folder_in_repository(const Workspace& workspace) {
  const std::string& here = workspace.policy().working_directory;
  for (std::string folder = here;; folder = path::parent(folder)) {
    if (workspace.source().stat(path::join(folder, ".git")).type != io::EntryType::missing)
      return path::relative(here, folder);
    if (path::parent(folder) == folder) return ".";
  }
}

}  // namespace

Outputs::Outputs(const Options& options, const Workspace& workspace, const Workspace* past)
    : workspace_(workspace),
      to_screen_(reports::writer_for(options.format)),
      style_{.colour = wants_colour(options.colour), .verbose = options.verbose, .junit_files = options.junit_files} {
  style_.playback = [&workspace, past](const reports::Entry& entry) { return load_playback(workspace, past, entry); };
  for (const std::string& request : options.reports) {
    const std::size_t equals = request.find('=');
    if (equals == std::string::npos || equals + 1 == request.size() || request.substr(equals + 1) == "-")
      throw UserError(
          fmt::format("--report takes FORMAT=FILE, such as junit=report.xml, not {}; --format is for standard output",
                      text::quoted(request)));
    const File file{reports::writer_for(request.substr(0, equals)), workspace.normalise(request.substr(equals + 1))};
    if (std::any_of(files_.begin(), files_.end(), [&](const File& other) { return other.path == file.path; }))
      throw UserError(fmt::format("two reports would both be written to {}", file.path));
    if (format_by_extension(file.path) != nullptr || foreign_format(workspace.source(), file.path))
      throw UserError(fmt::format("{} is the name of an asset, and a report is never written over one", file.path));
    if (workspace.source().stat(file.path).type == io::EntryType::file &&
        format_of_part(workspace.source(), file.path, workspace.load_options(file.path)) != nullptr)
      throw UserError(fmt::format("{} is part of an asset, and a report is never written over one", file.path));
    if (is_golden_file(workspace.source(), file.path))
      throw UserError(fmt::format("{} is a golden, and a report is never written over one", file.path));
    if (file.path == workspace.config().baseline || looks_like_baseline(io::peek(workspace.source(), file.path, 256)))
      throw UserError(fmt::format("{} is a baseline, and a report is never written over one", file.path));
    files_.push_back(file);
  }
}

void Outputs::refuse_overwriting_inputs(const reports::Report& report) const {
  for (const File& file : files_) {
    if (workspace_.source().stat(file.path).type != io::EntryType::file) continue;
    const auto refuse = [&](const std::string& input) {
      if (io::is_same_file(input, file.path))
        throw UserError(fmt::format("{} is an input of this run, and a report is never written over one", file.path));
    };
    refuse(workspace_.config().path);
    std::for_each(report.inputs.begin(), report.inputs.end(), refuse);
    for (const reports::Entry& entry : report.entries) {
      refuse(entry.path);
      std::for_each(entry.dependencies.begin(), entry.dependencies.end(), refuse);
    }
  }
}

int Outputs::deliver(reports::Report& report, const std::vector<std::string>& roots,
                     const Acceptance& acceptance) const {
  report.profile = workspace_.policy().profile;
  report.fail_on = workspace_.config().fail_on;
  report.folder = folder_in_repository(workspace_);
  report.complete();
  require_a_verdict(report, roots);
  acceptance.apply(report);
  return publish(report, roots);
}

int Outputs::publish(const reports::Report& report, const std::vector<std::string>& roots) const {
  require_a_verdict(report, roots);
  refuse_overwriting_inputs(report);
  const reports::Summary summary = report.summary();

  // Each output is tried even if another fails, so that one bad path loses only its own report.
  bool all_written = true;
  const auto attempt = [&](const auto& write) {
    try {
      write();
    } catch (const UserError& error) {
      print_diagnostic(error.what());
      all_written = false;
    }
  };
  reports::Style plain = style_;
  plain.colour = false;
  attempt([&] { print(to_screen_(report, style_)); });
  for (const File& file : files_) attempt([&] { io::write_atomically(file.path, file.write(report, plain)); });

  const auto lost_asset = [](const reports::Entry& entry) {
    return std::any_of(entry.outcome.findings.begin(), entry.outcome.findings.end(),
                       [](const auto& f) { return f.rule == "golden.missing"; });
  };
  if (summary.assets == 0 && !report.may_be_empty() &&
      std::none_of(report.entries.begin(), report.entries.end(), lost_asset))
    refuse_empty_run(roots);
  return !all_written ? 2 : summary.passed ? 0 : 1;
}

void refuse_empty_run(const std::vector<std::string>& roots) {
  throw UserError(
      fmt::format("found no asset that animaudit reads ({}) in {}", known_extensions(), text::listing(roots)));
}

}  // namespace animaudit::runner
