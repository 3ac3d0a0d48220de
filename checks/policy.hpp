#pragma once

// Decides how each rule is set for an asset.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checks/context.hpp"
#include "checks/rule.hpp"

namespace animaudit::checks {

/// What the configuration says of one rule or family.
struct Tuning {
  std::string selector;
  std::optional<bool> enabled;
  std::optional<Severity> severity;
  std::vector<Setting> options;
};

/// Tunings for the assets that match a path pattern and a clip pattern; an empty list matches all.
struct Layer {
  std::vector<std::string> paths;
  std::vector<std::string> clips;
  std::vector<Tuning> tunings;
  std::size_t line = 0;
};

/// One rule as it stands for one asset.
struct RuleSettings {
  bool enabled = true;
  bool selected = true;
  Severity usual = Severity::error;
  std::optional<Severity> configured;
  OptionValues values;

  /// A configured severity replaces the rule's, but leaves alone what the rule reports as a mere note.
  Severity severity_of(const Finding& finding) const;
};

/// Which rules run, how strictly, and with what options.
struct Policy {
  Profile profile = Profile::standard;
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::vector<Layer> layers;  ///< later ones win
  std::string root = ".";     ///< the folder that path patterns are relative to
  std::string working_directory = "/";
  /// Gives a file in a package the path that it had in the sources.
  std::function<std::string(const std::string&)> original_path;

  /// `path`, which is relative to the working directory, as the patterns see it.
  std::string in_project(const std::string& path) const;
  /// As `in_project`, and through `original_path`.
  std::string place_of(const std::string& path) const { return in_project(original_path ? original_path(path) : path); }
  /// The layers that apply. An asset with one unnamed clip goes by its file's stem.
  std::vector<const Layer*> layers_for(const std::string& path, const std::string& clip = {}) const;
  RuleSettings settings_for(const Rule& rule, const std::vector<const Layer*>& applicable) const;
};

}  // namespace animaudit::checks
