#include "runner/cli/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/foreign.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "repairs/misspelling.hpp"
#include "repairs/registry.hpp"
#include "runner/audit/playback.hpp"
#include "runner/audit/verdict.hpp"
#include "runner/cli/overwriting.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/gate/baseline_file.hpp"
#include "runner/workspace/golden_store.hpp"

namespace animaudit::runner {
namespace {

reports::Fix fix_of(const reports::Entry& entry, const checks::Finding& finding) {
  const repairs::Repair* repair = repairs::repair_for(finding, entry.kind);
  const bool was_tried = std::ranges::any_of(
      entry.repairs, [&](const checks::Repaired& each) { return each.finding.rule == finding.rule; });
  if (repair == nullptr || was_tried || entry.change || entry.kind == "fbx" || split_packaged(entry.path))
    return reports::Fix::none;
  return repair->shows ? reports::Fix::motion : reports::Fix::exact;
}

}  // namespace

Outputs::Outputs(const OutputOptions& options, const Workspace& workspace, const Workspace* past)
    : workspace_(workspace),
      to_screen_(reports::writer_for(options.format)),
      style_{.colour = wants_colour(options.colour),
             .verbose = workspace.request().verbose,
             .junit_files = options.junit_files},
      pictures_(options.pictures.empty() ? "" : workspace.normalise(options.pictures)) {
  style_.playback = [&workspace, past](const reports::Entry& entry, std::size_t most_floats) {
    return load_playback(workspace, past, entry, most_floats);
  };
  style_.source_of = [&workspace](const std::string& path) { return load_source(workspace, path); };
  style_.fix_of = fix_of;
  style_.suggestion_for = [&workspace](const checks::Finding& finding) {
    return repairs::suggestion_for(finding, workspace.source());
  };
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
    if (is_asset_or_part_of_one(workspace, file.path))
      throw UserError(fmt::format("{} is an asset or part of one, and a report is never written over one", file.path));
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

/// A picture is named for its finding, so that a later run replaces it and shards do not collide.
void Outputs::write_pictures(reports::Report& report) const {
  constexpr std::size_t name_length = 12;
  for (reports::Entry& entry : report.entries) {
    for (checks::Finding& finding : entry.outcome.findings) {
      if (finding.picture.empty()) continue;
      const std::string file =
          path::join(pictures_, fmt::format("{}-{}.png", finding.rule, finding.fingerprint.substr(0, name_length)));
      io::write_atomically(file, finding.picture, false);
      finding.picture_file = file;
    }
  }
}

int Outputs::publish(reports::Report report, const std::vector<std::string>& roots) const {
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
  if (!pictures_.empty()) attempt([&] { write_pictures(report); });
  reports::Style plain = style_;
  plain.colour = false;
  attempt([&] { to_screen_(report, style_, print); });
  for (const File& file : files_)
    attempt([&] { io::write_atomically(file.path, [&](const io::Sink& sink) { file.write(report, plain, sink); }); });

  const auto lost_asset = [](const reports::Entry& entry) {
    return std::any_of(entry.outcome.findings.begin(), entry.outcome.findings.end(),
                       [](const auto& f) { return f.rule == "golden.missing"; });
  };
  if (summary.assets == 0 && !report.may_be_empty() &&
      std::none_of(report.entries.begin(), report.entries.end(), lost_asset))
    refuse_empty_run(roots);
  return !all_written ? 2 : summary.passed ? 0 : 1;
}

}  // namespace animaudit::runner
