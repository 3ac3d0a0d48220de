// The rule that each file that an app's code loads really ships with it.

#include <fmt/core.h>

#include <algorithm>

#include "checks/app/summaries.hpp"
#include "checks/rules.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::checks {
namespace {

/// Those built in its folder or, if it is the only app with animation files, those that lie anywhere.
std::vector<const Apps::Package*> packages_of(const Apps& apps, const project::App& app) {
  const bool is_alone = std::none_of(apps.apps.begin(), apps.apps.end(), [&](const project::App* other) {
    return !other->animations.empty() && !path::is_within(other->project->root, app.project->root);
  });
  std::vector<const Apps::Package*> packages;
  for (const Apps::Package& package : apps.packages)
    if (app.project->platform.has_native_parts && (is_alone || path::is_within(package.path, app.project->root)))
      packages.push_back(&package);
  return packages;
}

std::string why_not_shipped(const Apps& apps, const project::App& app, const project::FileName& name) {
  const project::Location& location = app.locations.at(name);
  if (!location.unbundled.empty() || location.copies.empty()) return location.unbundled;
  if (location.is_inlined) return {};
  const FileSummary& first = apps.files.at(location.copies.front());
  for (const std::string& copy : location.twins)
    if (apps.files.at(copy).sha256 != first.sha256)
      return fmt::format("{} and {} differ, so the platforms do not get the same file", first.path, copy);
  for (const Apps::Package* package : packages_of(apps, app))
    if (!first.sha256.empty() && !package->digests.contains(first.sha256))
      return fmt::format("{} is not in {}, or differs there", first.path, package->path);
  return {};
}

void check_bundled(const Apps& apps, Context& context) {
  bool loads_a_file = false;
  for (const project::App* app : apps.apps) {
    // One finding for each fault in each source file.
    std::set<std::pair<std::string, std::string>> said;
    std::set<std::string> doubts;
    for (const project::Use& use : app->uses) {
      if (use.action != project::Use::Action::loads || !use.doubt.empty()) continue;
      loads_a_file = true;
      const project::Location& location = app->locations.at(use.targets.front().file);
      if (!location.shipping_doubt.empty() && doubts.insert(location.shipping_doubt).second)
        context.report({.message = fmt::format("it is not known whether the app finds {}, and others like it: {}",
                                               location.copies.front(), location.shipping_doubt),
                        .subject = "shipping",
                        .line = use.line,
                        .severity = Severity::note,
                        .path = use.path});
      if ((use.is_for_one_platform && location.ships_on_one_platform) ||
          (use.is_for_some_builds &&
           (location.is_in_some_releases || location.is_only_in_debug || app->project->platform.is_module)))
        continue;
      const std::string fault = why_not_shipped(apps, *app, use.targets.front().file);
      if (!fault.empty() && said.emplace(use.path, fault).second)
        context.report({.message = fault,
                        .subject = use.name,
                        .line = use.line,
                        .severity = location.is_in_some_releases ? std::optional(Severity::warning) : std::nullopt,
                        .path = use.path});
    }
  }
  if (!loads_a_file) context.skip("no code loads a Rive or Lottie file");
}

}  // namespace

const Rule app_bundled{
    .id = "app.bundled",
    .summary = "Code loads a Rive or Lottie file that is in the project and does not ship in the app.",
    .why = "The build succeeds, and the load fails on the device, perhaps on one platform only.",
    .fix = "Add it to `pubspec.yaml`, to `res/raw` or to the Xcode target, or copy the newer file over the older.",
    .details =
        "On Android, a file must be in every release: one that only debug builds have is an error, and one that a "
        "flavour lacks is a warning, unless the code asks which build it is in. A Flutter asset needs an entry in "
        "`pubspec.yaml`, for itself or for the folder that directly holds it, with each platform that the app has, and "
        "a package's own asset goes by "
        "`packages/NAME/`. On iOS, a target that is no test must have the file under the name that the code asks for, "
        "and in the bundle that it asks. "
        "React Native's `resourceName` needs the same file in `res/raw` and among the Xcode project's resources, and a "
        "required file needs its ending among Metro's `assetExts` or Vite's `assetsInclude`. An APK or AAB that is "
        "audited with a Flutter or "
        "React Native project must hold each file that its code loads. Where a script, a plug-in, Tuist or XcodeGen "
        "may put the file in place, there is one note.",
    .checks = {on_project<check_bundled>()}};

}  // namespace animaudit::checks
