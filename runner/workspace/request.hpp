#pragma once

// What a caller asks of an audit. An empty value leaves the choice to the configuration.

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::runner {

struct Request {
  /// What to audit. For a diff with no `against`, the old side and then the new.
  std::vector<std::string> paths;
  std::string config;
  std::string profile;
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::string fail_on;
  std::size_t jobs = 0;
  /// "I/N", for one part of the run.
  std::string shard;
  /// Hears what is worth knowing and is no finding. It may be called from any thread.
  std::function<void(std::string_view)> tell = [](std::string_view) {};
  bool verbose = false;
  /// Whether to draw, for the visual rules. Nothing leaves it to the configuration.
  std::optional<bool> render;

  // For a check.
  bool prune_baseline = false;
  bool no_baseline = false;
  bool no_cache = false;
  std::string baseline;
  std::string write_baseline;
  std::string cache;
  std::optional<std::string> since;
  std::optional<std::vector<std::string>> changed_files;

  // For a diff.
  std::string contract = "same";
  /// The git revision that is the old side.
  std::string against;
};

}  // namespace animaudit::runner
