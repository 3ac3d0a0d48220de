// Rules on whether Rive files reach an Android package whole.

#include <fmt/core.h>

#include <algorithm>

#include "checks/android/summaries.hpp"
#include "checks/rules.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

void check_resource_names(const Apps& apps, Context& context) {
  bool has_resources = false;
  std::set<const project::Project*> seen;
  for (const project::App* app : apps.apps) {
    if (!seen.insert(app->project).second) continue;
    for (const project::Resource& resource : app->project->resources()) {
      has_resources = true;
      if (!resource.refusal.empty())
        context.report({.message = resource.refusal, .subject = resource.name, .path = resource.path});
    }
  }
  if (!has_resources) context.skip("there is no res/raw");
}

/// What a file goes by in the app, whatever its qualifiers and extension.
std::string app_name(const std::string& inner) {
  return inner.starts_with("res/raw") ? fmt::format("res/raw/{}", path::stem(inner)) : inner;
}

void check_source(const Shipment& shipment, const Shipment::Source& source, const Shipment::Package& package,
                  Context& context) {
  const auto is_namesake = [&](const Shipment::Member& member) {
    return source.place ? app_name(member.original) == app_name(source.place->name)
                        : path::stem(member.original) == path::stem(source.file.path);
  };
  const auto stands_for = [&](const Shipment::Source& other, const Shipment::Member& member) {
    const bool is_built = !other.place || !other.place->is_only_in_debug ||
                          text::to_lower(package.path).find("debug") != std::string::npos;
    return other.file.sha256 == member.file.sha256 && is_built &&
           (&other == &source || (other.place && source.place && other.place->name == source.place->name));
  };
  const Shipment::Member* namesake = nullptr;
  for (const Shipment::Member& member : package.members) {
    // A build may hide a resource's name, and a flavour may replace a file with its own.
    const bool is_nameless = !source.place || !source.place->keeps_name ||
                             (member.original.starts_with("res/") && !member.original.starts_with("res/raw"));
    if (!is_namesake(member) && !is_nameless) continue;
    if (std::any_of(shipment.sources.begin(), shipment.sources.end(),
                    [&](const auto& other) { return stands_for(other, member); }))
      return;
    if (is_namesake(member)) namesake = &member;
  }
  const bool is_variants =
      source.place && !source.place->is_in_every_release && (namesake == nullptr || source.place->is_only_in_debug);
  context.report({.message = namesake != nullptr ? fmt::format("{} differs from it", namesake->file.path)
                                                 : fmt::format("it is not in {}{}", package.path,
                                                               is_variants ? ", which may be another variant" : ""),
                  .subject = std::string(path::file_name(package.path)),
                  .severity = is_variants ? std::optional(Severity::note) : std::nullopt,
                  .path = source.file.path});
}

void check_packaged(const Shipment& shipment, Context& context) {
  if (shipment.sources.empty()) return context.skip("no source file is audited beside the package");
  if (shipment.packages.empty()) return context.skip("no package is audited beside the sources");
  for (const Shipment::Package& package : shipment.packages)
    for (const Shipment::Source& source : shipment.sources) check_source(shipment, source, package, context);
}

}  // namespace

const Rule android_resource_name{
    .id = "android.resource-name",
    .summary = "A file in `res/raw` has a name that the build refuses.",
    .why = "The editor names an export after its file, with capitals, spaces and hyphens, and the build then stops.",
    .fix = "Rename it with a-z, 0-9 and _ only, or move it to `assets/`.",
    .details =
        "A name must not start with a digit or be a Java keyword, two files must not have names that differ only in "
        "their extension, and subfolders are not allowed.",
    .checks = {on_project<check_resource_names>()}};

const Rule android_packaged{
    .id = "android.packaged",
    .summary = "A Rive or Lottie file in the sources is missing from the built package, or differs there.",
    .why = "Resource shrinking drops a file that code finds only by a string, and a stale build ships an old one.",
    .fix = "Build again. If code finds the file only by a string, list the file in a `tools:keep` rule.",
    .details =
        "It runs when the sources are audited together with an APK or an AAB, or with an AAR that is named explicitly. "
        "Files are compared by SHA-256. A file of a source set other than `main` and `release` may belong to another "
        "variant, so its absence is a note.",
    .checks = {on_project<check_packaged>()}};

}  // namespace animaudit::checks
