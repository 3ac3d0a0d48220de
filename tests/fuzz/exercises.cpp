#include <numeric>

#include "checks/project.hpp"
#include "oracles/io/json.hpp"
#include "oracles/resource_table.hpp"
#include "oracles/stored/golden.hpp"
#include "reports/json_reader.hpp"
#include "reports/json_report.hpp"
#include "reports/merging.hpp"
#include "reports/writers.hpp"
#include "runner/gate/baseline.hpp"
#include "runner/gate/baseline_file.hpp"
#include "runner/surveys/surveys.hpp"
#include "runner/workspace/auditor.hpp"
#include "tests/fuzz/targets.hpp"

// Nothing here goes through Auditor::make_entry, which would turn an unexpected exception into a finding.
namespace animaudit::fuzz {
namespace {

using runner::Auditor;
using runner::Workspace;

void write_every_format(reports::Report report) {
  report.complete();
  for (const std::string& format : reports::format_names())
    if (format != "html") reports::writer_for(format)(report, {.verbose = true}, [](std::string_view) {});
}

void write_outcome(const std::string& path, checks::Outcome outcome) {
  reports::Report report{.command = "check",
                         .entries = {{.path = path, .kind = "fuzz", .outcome = std::move(outcome)}}};
  report.complete();
  reports::write_tsv(report, {});
}

struct NoNotes final : runner::Notes {
  void for_each(const std::function<bool(const runner::FoundFile&)>& /*is_wanted*/,
                const std::function<void(const Json&)>& /*visit*/) override {}
};

void audit_one(const Workspace& workspace, const runner::FoundFile& found, bool is_thorough) {
  const Auditor auditor(workspace);
  const auto file = auditor.load(found);
  checks::Outcome outcome = auditor.engine().audit(found.path, file->views());
  if (const Asset* asset = is_thorough ? file->asset() : nullptr) {
    Json described = Json::object();
    asset->describe(described);
    asset->outline();
    Json summary = Json::object();
    if (const auto bulk = asset->snapshot(summary))
      outcome.absorb(auditor.engine().compare(
          "same", found.path, found.format->restore(io::parse_json(io::to_text(summary)), *bulk)->views(),
          file->views()));
  }
  write_outcome(found.path, std::move(outcome));
}

}  // namespace

void audit_asset(const io::Files& files, const std::string& slot) {
  const io::MemorySource source(files);
  const Workspace workspace(runner::Config{}, source);
  const bool has_bundle = source.stat("out/chick").type == io::EntryType::folder;
  // Describing and blessing cost more than the audit, so they get a third of the inputs.
  const std::string& input = files.at(slot);
  audit_one(workspace, runner::identify(workspace, has_bundle ? "out/chick" : slot),
            std::accumulate(input.begin(), input.end(), 0LL) % 3 == 0);
}

void audit_game(const io::Files& files, const std::string& /*slot*/) {
  const io::MemorySource source(files);
  const Workspace workspace(runner::Config{}, source);
  const runner::Discovery discovery = runner::discover(workspace, {"."}, nullptr, runner::survey_kinds());
  for (const runner::FoundFile& found : discovery.files) audit_one(workspace, found, true);
  const auto survey = runner::game_survey.make(workspace, discovery, discovery.sighted.at(&runner::game_survey));
  NoNotes notes;
  write_outcome(".", Auditor(workspace).engine().audit_project(survey->finish(notes)));
}

void audit_app(const io::Files& files, const std::string& /*slot*/) {
  const io::MemorySource source(files);
  const Workspace workspace(runner::Config{}, source);
  const runner::Discovery discovery = runner::discover(workspace, {"."}, nullptr, runner::survey_kinds());
  const auto survey = runner::app_survey.make(workspace, discovery, {});
  NoNotes notes;
  const Auditor auditor(workspace);
  checks::Outcome outcome = auditor.engine().audit_project(survey->finish(notes));
  for (const runner::FoundFile& found : discovery.files)
    outcome.absorb(auditor.engine().audit(found.path, auditor.load(found)->views()));
  write_outcome(".", std::move(outcome));
}

void read_resource_table(const io::Files& files, const std::string& slot) { raw_resource_names(files.at(slot)); }

// The bulk's digest and compression are left out, since no mutation would get past them.
void read_golden(const io::Files& files, const std::string& slot) {
  const std::string path = slot.substr(0, slot.rfind('.'));
  const io::MemorySource source(files);
  const Workspace workspace(runner::Config{}, source);
  const runner::FoundFile found = runner::identify(workspace, path);
  std::unique_ptr<Viewable> golden;
  try {
    golden = stored::restore(*found.format, io::parse_json(files.at(path + ".summary")), files.at(path + ".bulk"));
  } catch (const std::exception&) {
    return;
  }
  const Auditor auditor(workspace);
  const auto asset = auditor.load(found);
  const stored::Comparable sides = stored::comparable(golden->views(), asset->views());
  write_outcome(path, auditor.engine().compare("same", path, sides.golden, sides.asset));
}

void read_settings(const io::Files& files, const std::string& slot) {
  const io::MemorySource source(files);
  std::optional<runner::Config> config;
  std::optional<runner::BaselineFile> known;
  std::optional<reports::Report> report;
  try {
    if (slot.ends_with(".toml")) config = runner::parse_config(files.at(slot), slot);
    if (slot.ends_with(".jsonl")) known = runner::parse_baseline(files.at(slot), slot);
  } catch (const UserError&) {
    return;
  }
  try {
    if (slot.ends_with(".json")) report = reports::merge({{slot, reports::read_report(files.at(slot))}});
  } catch (const std::exception&) {
    return;
  }
  if (report) return write_every_format(std::move(*report));

  const Workspace workspace(config.value_or(runner::Config{}), source);
  const Auditor auditor(workspace);
  const std::vector<runner::FoundFile> assets{runner::identify(workspace, "pet.riv"),
                                              runner::identify(workspace, "walk.bvh")};
  runner::Baseline baseline(workspace, assets, known.value_or(runner::BaselineFile{}).findings);
  for (const runner::FoundFile& found : assets) {
    reports::Entry entry{.path = found.path,
                         .outcome = auditor.engine().audit(found.path, auditor.load(found)->views())};
    std::vector<reports::Entry> entries{entry};
    baseline.accept(entries, false, [] { return std::vector<reports::Entry>{}; });
  }
  runner::parse_baseline(runner::write_baseline({.findings = baseline.updated(false)}), slot);
}

}  // namespace animaudit::fuzz
