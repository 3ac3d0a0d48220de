#include "oracles/formats/lottie/player.hpp"

#include <fmt/core.h>

#include "oracles/android/gradle.hpp"
#include "oracles/android/module.hpp"
#include "oracles/app/project.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"

namespace animaudit::lottie {
namespace {

std::optional<Player> gradle_player(const io::Source& source, const std::string& folder) {
  for (const char* artifact : {"lottie", "lottie-compose"})
    if (const auto found = android::find_dependency(source, folder, {"com.airbnb.android", artifact}))
      return Player{
          fmt::format("lottie-android {}{}({})", found->version, found->version.empty() ? "" : " ", found->path),
          Shortfall::Lacking::android, Version::parse(found->version)};
  return std::nullopt;
}

std::optional<Player> player_at(const io::Source& source, const std::string& folder) {
  const auto names = [&](std::string_view manifest, std::string_view library) {
    return text::to_lower(io::text_if_any(source, path::join(folder, manifest))).find(library) != std::string::npos;
  };
  if (names("pubspec.yaml", " lottie:")) return Player{"Flutter's lottie", Shortfall::Lacking::flutter};
  if (names("package.json", "\"lottie-react-native\"")) {
    const std::string installed = path::join(folder, "node_modules/lottie-react-native/android");
    const auto player =
        source.stat(installed).type == io::EntryType::folder ? gradle_player(source, installed) : std::nullopt;
    return player.value_or(Player{"lottie-android, which lottie-react-native uses,", Shortfall::Lacking::android});
  }
  if (names("package.json", "lottie")) return Player{"the web's player"};
  for (const io::Entry& entry : source.list(folder))
    if (entry.name.ends_with(".xcodeproj")
            ? names(entry.name + "/project.pbxproj", "lottie")
            : (entry.name == "Podfile" || entry.name == "Package.swift") && names(entry.name, "lottie"))
      return Player{"lottie-ios", Shortfall::Lacking::ios};
  return std::nullopt;
}

}  // namespace

std::optional<Player> find_player(const io::Source& source, const std::string& folder) try {
  if (auto player = gradle_player(source, folder)) return player;
  for (const std::string& above : android::folders_upward(source, folder))
    if (auto player = player_at(source, above)) return player;
  return std::nullopt;
} catch (const io::ReadError&) {
  return std::nullopt;  // a folder above the audited ones may be closed to us
}

}  // namespace animaudit::lottie
