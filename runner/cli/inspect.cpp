#include "runner/cli/inspect.hpp"

#include <fmt/core.h>

#include "oracles/formats/bvh/reader.hpp"
#include "oracles/formats/bvh/writer.hpp"
#include "oracles/formats/rive/document.hpp"
#include "oracles/formats/rive/writer.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/output.hpp"
#include "oracles/model/skin/deformation_report.hpp"
#include "oracles/model/skin/views.hpp"
#include "reports/console.hpp"
#include "runner/cli/inspect_folder.hpp"
#include "runner/cli/subject.hpp"
#include "runner/cli/terminal.hpp"

namespace animaudit::runner {
namespace {

using checks::Finding;

/// Writes the copy, reads it back from the disk, and returns how it differs.
std::vector<Finding> round_trip(const Subject& subject, const std::string& copy_path, bool force) {
  if (subject.format->kind != "bvh" && subject.format->kind != "rive")
    throw UserError("--round-trip is for BVH and Rive files");
  if (io::is_same_file(subject.path, copy_path))
    throw UserError(fmt::format("{} is the input, and is never written over", copy_path));
  if (!force && subject.workspace.source().stat(copy_path).type != io::EntryType::missing)
    throw UserError(fmt::format("{} exists; --force replaces it", copy_path));
  const Views views = subject.file->views();
  if (is_damaged(views)) {
    subject.warn();
    throw UserError(
        fmt::format("no copy was written: {} is damaged, and a copy would hide or lose that", subject.path));
  }
  if (const auto* riv = find_view<rive::Document>(views)) {
    io::write_atomically(copy_path, rive::write(riv->file));
    const io::Source& source = subject.workspace.source();
    if (io::read_file(source, copy_path) == io::read_file(source, subject.path)) return {};
    return {{.message = "the copy has other bytes", .rule = "rive.load"}};
  }
  const bvh::Document& document = *find_view<bvh::Document>(views);
  io::write_atomically(copy_path, bvh::write(document.header, *document.values));

  const LoadedFile copy(subject.workspace.source(), copy_path, *subject.format,
                        subject.workspace.load_options(subject.path));
  if (is_damaged(copy.views())) return {{.message = "the copy cannot be read back", .rule = "bvh.round-trip"}};
  // Whether a copy is faithful does not depend on which rules the project has switched on.
  const checks::Policy plain;
  return subject.auditor.engine().with(plain).compare("round-trip", copy_path, views, copy.views()).findings;
}

}  // namespace

int inspect(const InspectOptions& options) {
  if (options.round_trip.empty() && !options.deformation) {
    const DiskWorkspace workspace(options.request);
    if (const std::string path = workspace.normalise(options.request.paths.at(0)); is_set_of_assets(workspace, path))
      return inspect_folder(workspace, path, options.json);
  }
  const Subject subject(options.request, options.character, !options.round_trip.empty());
  const Asset* asset = subject.file->asset();
  Json json = subject.head();
  std::string text = fmt::format("{} ({})\n", reports::console_line(subject.path), subject.format->kind);
  if (asset != nullptr && options.json) asset->describe(json);
  if (asset != nullptr && !options.json) text += reports::console_lines(asset->outline());

  if (options.deformation && !is_damaged(subject.file->views())) {
    const auto* body = find_view<skin::Body>(subject.file->views());
    const skin::Animation* animation = body != nullptr ? choose_animation(body->character, options.animation) : nullptr;
    if (animation == nullptr)
      throw UserError(
          fmt::format("{} has no {}", subject.path, body == nullptr ? "skinned mesh" : "clip; give one with --motion"));
    text += reports::console_lines(describe_deformation(*body, *animation, options.steps, json));
  }
  std::vector<Finding> differences;
  if (!options.round_trip.empty()) {
    const std::string copy = subject.workspace.normalise(options.round_trip);
    differences = round_trip(subject, copy, options.force);
    json["round_trip"] = {
        {"path", copy}, {"equivalent", differences.empty()}, {"differences", brief_findings(differences)}};
    text += fmt::format("\nRound trip: {} {}.\n", reports::console_line(copy),
                        differences.empty() ? "is equivalent" : "differs");
    for (const Finding& finding : differences) text += fmt::format("  {}\n", reports::console_line(finding.message));
  }
  print(options.json ? io::to_text(json) : text);
  subject.warn();
  return is_damaged(subject.file->views()) || !differences.empty() ? 1 : 0;
}

}  // namespace animaudit::runner
