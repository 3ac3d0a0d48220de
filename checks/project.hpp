#pragma once

// The small summaries that project rules see. The runner gathers them; no rule sees all assets at once.

#include <cstddef>
#include <string>
#include <vector>

#include "oracles/asset/diagnostic.hpp"

namespace animaudit::checks {

/// The assets that only one side has: the goldens against the project, or the two folders of a diff.
struct Inventory {
  bool against_goldens = true;
  std::vector<std::string> added;
  std::vector<std::string> removed;
  /// Set to the configuration's path, in place of `added`, for a project in which nothing has been blessed.
  std::string unblessed_project;
};

/// The view of a stored golden: whether it could be read, and what came of migrating it.
struct GoldenState {
  std::string damage;
  std::string not_held;            ///< what blessing again would add to it
  std::vector<Diagnostic> losses;  ///< what it holds that has no place in the asset any more
};

/// The files named fixed.bvh.
struct CleanedClips {
  std::vector<std::string> without_raw;
};

/// The manifests under a searched project's characters/ that no audited bundle names.
struct BundlelessCharacters {
  std::vector<std::string> manifests;
};

struct ConfiguredPatterns {
  struct Pattern {
    std::string key;
    std::string text;
    std::size_t line = 0;
    bool matched = false;
  };

  std::string config_path;
  std::vector<Pattern> patterns;
};

/// The files that one side of a `[[pair]]` matches and that could not be compared.
struct Unpaired {
  struct File {
    std::string path;
    std::string contract;
    std::string reason;
    std::string missing_partner;
  };

  std::vector<File> files;
};

/// The lines of a baseline or of the configuration that accept nothing.
struct IdleLines {
  struct Line {
    std::size_t number = 0;
    std::string subject;
    std::string complaint;
  };

  std::string file;
  std::vector<Line> lines;
};

struct StaleBaseline : IdleLines {};
struct UnusedWaivers : IdleLines {};
struct ExpiredWaivers : IdleLines {};

}  // namespace animaudit::checks
