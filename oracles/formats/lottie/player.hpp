#pragma once

// Finds which player the app around a Lottie file uses.

#include <optional>
#include <string>

#include "oracles/formats/lottie/shortfall.hpp"
#include "oracles/io/source.hpp"
#include "oracles/io/version.hpp"

namespace animaudit::lottie {

struct Player {
  std::string label;  ///< "lottie-android 6.1.0 (app/build.gradle)"
  /// What it lacks; nothing for the web's, which plays it all.
  std::optional<Shortfall::Lacking> lacking;
  std::optional<Version> version;  ///< of lottie-android; nothing if it is not known
};

/// By the Gradle files, `package.json`, `pubspec.yaml` or Xcode project above `folder`.
std::optional<Player> find_player(const io::Source& source, const std::string& folder);

}  // namespace animaudit::lottie
