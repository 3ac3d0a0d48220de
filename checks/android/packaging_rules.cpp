// Rules on whether Rive files reach an Android package whole.

#include <fmt/core.h>

#include <algorithm>

#include "checks/android/summaries.hpp"
#include "checks/rules.hpp"
#include "oracles/app/libraries.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

constexpr std::string_view java_keywords =
    " abstract assert boolean break byte case catch char class const continue default do double else enum extends "
    "false "
    "final finally float for goto if implements import instanceof int interface long native new null package private "
    "protected public return short static strictfp super switch synchronized this throw throws transient true try void "
    "volatile while ";

std::optional<std::string> fault_in_name(std::string_view name) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_";
  if (const std::size_t at = name.find_first_not_of(allowed); at != std::string_view::npos) {
    std::string mended = text::to_lower(name);
    std::replace_if(
        mended.begin(), mended.end(), [&](char c) { return allowed.find(c) == std::string_view::npos; }, '_');
    return fmt::format("may hold only a-z, 0-9 and _, as {} does", text::quoted(mended));
  }
  if (text::is_digit(name.front())) return "must not start with a digit";
  if (java_keywords.find(fmt::format(" {} ", name)) != std::string_view::npos) return "is a Java keyword";
  return std::nullopt;
}

void check_resource_names(const Apps& apps, Context& context) {
  std::map<std::string, std::string_view> taken;
  for (const Apps::App& app : apps.apps) {
    // Each module is there once for each library.
    if (app.project->library != &app::rive_library()) continue;
    for (const android::RawEntry& entry : app.project->module.raw) {
      const std::string name(path::stem(entry.path));
      const auto report = [&](const std::string& message) {
        context.report({.message = message, .subject = name, .path = entry.path});
      };
      const auto [first, is_new] = taken.emplace(path::join(path::parent(entry.path), name), entry.path);
      if (entry.is_folder) {
        report("res/raw takes no subfolders, so nothing in this one becomes a resource");
      } else if (const auto fault = fault_in_name(name)) {
        report(fmt::format("the resource name {} {}", text::quoted(name), *fault));
      } else if (!is_new) {
        report(
            fmt::format("the resource name {} is also that of {}", text::quoted(name), path::file_name(first->second)));
      }
    }
  }
  if (taken.empty()) context.skip("there is no res/raw");
}

/// What a file goes by in the app, whatever its qualifiers and extension.
std::string app_name(const std::string& inner) {
  return inner.starts_with("res/raw") ? fmt::format("res/raw/{}", path::stem(inner)) : inner;
}

void check_source(const Shipment& shipment, const Shipment::Source& source, const Shipment::Package& package,
                  Context& context) {
  const auto is_namesake = [&](const Shipment::Member& member) {
    return source.place ? app_name(member.original) == app_name(source.place->inner)
                        : path::stem(member.original) == path::stem(source.file.path);
  };
  const auto stands_for = [&](const Shipment::Source& other, const Shipment::Member& member) {
    const bool is_built = !other.place || other.place->source_set != "debug" ||
                          text::to_lower(package.path).find("debug") != std::string::npos;
    return other.file.sha256 == member.file.sha256 && is_built &&
           (&other == &source || (other.place && source.place && other.place->inner == source.place->inner));
  };
  const Shipment::Member* namesake = nullptr;
  for (const Shipment::Member& member : package.members) {
    // A build may hide a resource's name, and a flavour may replace a file with its own.
    const bool is_nameless = !source.place || source.place->inner.starts_with("composeResources/") ||
                             source.place->inner.starts_with("resources/") ||
                             (member.original.starts_with("res/") && !member.original.starts_with("res/raw"));
    if (!is_namesake(member) && !is_nameless) continue;
    if (std::any_of(shipment.sources.begin(), shipment.sources.end(),
                    [&](const auto& other) { return stands_for(other, member); }))
      return;
    if (is_namesake(member)) namesake = &member;
  }
  const bool is_variants = source.place && source.place->source_set != "main" &&
                           source.place->source_set != "release" && source.place->source_set != "commonMain" &&
                           source.place->source_set != "androidMain" &&
                           (namesake == nullptr || source.place->source_set == "debug");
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
