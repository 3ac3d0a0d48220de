#include "oracles/project/npm/runtime.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/table.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/io/version.hpp"
#include "oracles/project/gradle/dependencies.hpp"
#include "oracles/project/gradle/module.hpp"
#include "oracles/project/gradle/source_sets.hpp"
#include "oracles/project/npm/locks.hpp"
#include "oracles/project/npm/package.hpp"
#include "oracles/project/xcode/project.hpp"

namespace animaudit::embedded {
std::string_view npm_wrappers();
}

namespace animaudit::project::npm {
namespace {

/// Empty if the manifest is no JSON, or has no such text.
std::string text_in(const std::string& manifest, const char* table, const std::string& key) {
  if (manifest.find(key) == std::string::npos) return {};
  const Json json = Json::parse(manifest, nullptr, false);
  const bool is_there = json.contains(table) && json[table].contains(key) && json[table][key].is_string();
  return is_there ? json[table][key].get<std::string>() : "";
}

/// Empty for a version that the table does not reach.
std::string runtime_brought_by(std::string_view package, const std::string& written) {
  const std::optional<Version> version = Version::parse(written);
  std::string brought;
  for (const auto& row : io::Table(embedded::npm_wrappers())) {
    if (row["package"] != package) continue;
    const std::optional<Version> from = Version::parse(row["version"]);
    if (from == version) return std::string(row["android"]);
    if (from > version) return brought;
    brought = row["android"];
  }
  return {};
}

/// A workspace installs packages above the app. Older packages name their runtime only in their Gradle script.
Dependency installed_version(const io::Source& source, const Edition& android, const std::string& app,
                             const std::string& package) {
  for (const std::string& folder : gradle::folders_upward(source, app)) {
    const std::string installed = path::join(folder, "node_modules/" + package);
    if (source.stat(installed).type != io::EntryType::folder) continue;
    const std::string manifest = path::join(installed, "package.json");
    if (std::string version = text_in(io::text_if_any(source, manifest), "runtimeVersions", "android");
        !version.empty())
      return {std::move(version), manifest};
    io::Forgetful memo(source);
    for (const std::string_view coordinates : android.packages)
      if (auto found = gradle::find_dependency(memo, path::join(installed, "android"), coordinates)) return *found;
    return {.path = manifest};
  }
  if (const auto locked = locked_version(source, app, package))
    if (std::string version = runtime_brought_by(package, locked->version); !version.empty())
      return {std::move(version), locked->path};
  return {.path = path::join(app, "package.json"),
          .fault = package +
                   " is not installed, and no lock file has a version of it that animaudit knows, so install the app's "
                   "packages first"};
}

std::optional<Runtime> wrapped_runtime(const io::Source& source, const Player& player, const std::string& app,
                                       const std::string& start) {
  const Edition* wrapper = player.edition_for(react_native.id);
  const Edition* android = player.edition_for(gradle::android.id);
  if (wrapper == nullptr || android == nullptr) return std::nullopt;
  const std::string manifest = io::text_if_any(source, path::join(app, "package.json"));
  for (const std::string_view package : wrapper->packages) {
    const auto lists = [&](const char* table) { return !text_in(manifest, table, std::string(package)).empty(); };
    if (!lists("dependencies") && !lists("devDependencies") && !lists("peerDependencies")) continue;
    const std::string_view ios = player.edition_for(xcode::ios.id)->name;
    const auto is_in = [&](const char* folder) {
      return path::is_within(source.identity(start), source.identity(path::join(app, folder)));
    };
    if (is_in("ios")) return Runtime{ios};
    const std::string properties = path::join(app, "android/gradle.properties");
    const auto chosen = wrapper->version_property.empty()
                            ? std::nullopt
                            : gradle::property_in(io::text_if_any(source, properties), wrapper->version_property);
    return Runtime{
        android->name, package,
        chosen ? Dependency{*chosen, properties} : installed_version(source, *android, app, std::string(package)),
        is_in("android") ? "" : ios};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Runtime> runtime_at(const io::Source& source, const Player& player, const std::string& folder,
                                  const std::string& start) {
  if (auto wrapped = wrapped_runtime(source, player, folder, start)) return wrapped;
  const std::string manifest = text::to_lower(io::text_if_any(source, path::join(folder, "package.json")));
  for (const Edition& edition : player.editions) {
    // "dotlottie-web" ends as "lottie-web" does.
    const auto is_named = [&](std::string_view package) {
      return manifest.find(fmt::format("\"{}", package)) != std::string::npos ||
             manifest.find(fmt::format("/{}", package)) != std::string::npos;
    };
    if (edition.platform == web.id && std::ranges::any_of(edition.packages, is_named))
      return Runtime{.name = edition.name,
                     .dependency = locked_version(source, folder, std::string(edition.packages.front()))
                                       .value_or(Dependency{.path = path::join(folder, "package.json")})};
  }
  // The Gradle build of a React Native app lies in a folder of the app.
  return gradle::has_settings(source, folder) ? wrapped_runtime(source, player, path::join(folder, ".."), start)
                                              : std::nullopt;
}

}  // namespace animaudit::project::npm
