#include "oracles/app/runtime.hpp"

#include <algorithm>

#include "oracles/android/module.hpp"
#include "oracles/app/project.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"

namespace animaudit::app {
namespace {

Json manifest_at(const io::Source& source, const std::string& path) {
  const Json manifest = Json::parse(io::text_if_any(source, path), nullptr, false);
  return manifest.is_object() ? manifest : Json::object();
}

std::string text_in(const Json& manifest, const char* table, const std::string& key) {
  const bool is_there = manifest.contains(table) && manifest[table].contains(key) && manifest[table][key].is_string();
  return is_there ? manifest[table][key].get<std::string>() : "";
}

/// The app's own Gradle properties may pick another version than the package's.
std::optional<android::Dependency> chosen_version(const io::Source& source, const std::string& app) {
  const std::string path = path::join(app, "android/gradle.properties");
  const std::string properties = io::text_if_any(source, path);
  for (const std::string_view line : text::split(properties, '\n'))
    if (const std::size_t sign = line.find('=');
        sign != std::string_view::npos && text::trim(line.substr(0, sign)) == "Rive_RiveRuntimeAndroidVersion")
      return android::Dependency{std::string(text::trim(line.substr(sign + 1))), path};
  return std::nullopt;
}

/// Older packages name it only in their Gradle script. A workspace installs packages above the app.
android::Dependency installed_version(const io::Source& source, const std::string& app, const std::string& package) {
  for (const std::string& folder : android::folders_upward(source, app)) {
    const std::string installed = path::join(folder, "node_modules/" + package);
    const std::string manifest = path::join(installed, "package.json");
    if (source.stat(manifest).type != io::EntryType::file) continue;
    if (std::string version = text_in(manifest_at(source, manifest), "runtimeVersions", "android"); !version.empty())
      return {std::move(version), manifest};
    return android::find_dependency(source, path::join(installed, "android"), android::rive_android())
        .value_or(android::Dependency{.path = manifest});
  }
  return {.path = path::join(app, "package.json"),
          .fault = package + " is not installed, so install the app's packages first"};
}

}  // namespace

std::optional<android::Dependency> find_react_native_runtime(const io::Source& source, const std::string& folder) {
  // The Gradle build of a React Native app lies in its folder android.
  std::vector<std::string> folders = android::folders_upward(source, folder);
  if (android::gradle_root(source, folder)) folders.push_back(path::join(folders.back(), ".."));
  for (const std::string& app : folders) {
    const Json manifest = manifest_at(source, path::join(app, "package.json"));
    for (const char* package : {"@rive-app/react-native", "rive-react-native"}) {
      if (text_in(manifest, "dependencies", package).empty()) continue;
      // These copies ship only to iOS, which has a runtime of its own.
      if (std::find(folders.begin(), folders.end(), path::join(app, "ios")) != folders.end()) return std::nullopt;
      const auto chosen = chosen_version(source, app);
      return chosen ? *chosen : installed_version(source, app, package);
    }
  }
  return std::nullopt;
}

}  // namespace animaudit::app
