#pragma once

#include <memory>
#include <string>
#include <vector>

#include "oracles/android/module.hpp"
#include "oracles/android/package.hpp"
#include "oracles/android/uses.hpp"
#include "oracles/rive/names.hpp"

// The summaries that the Android rules see.
namespace animaudit::checks {

struct RiveSummary {
  std::string path;
  std::string sha256;                        ///< empty if it cannot be read
  std::shared_ptr<const rive::Names> names;  ///< null if it does not load
  bool is_audited = true;                    ///< so that it has an error of its own if it does not load
};

struct AndroidModules {
  struct Module {
    std::vector<android::RawEntry> raw;
    std::vector<app::Use> uses;
    /// Its own Rive files, and those of other modules that it names. With none of its own, all of theirs.
    std::vector<RiveSummary> files;
  };

  std::vector<Module> modules;
};

/// The Rive files of a run that has both sources and packages.
struct Shipment {
  struct Source {
    RiveSummary file;
    std::optional<android::Place> place;
  };
  struct Member {
    RiveSummary file;
    std::string original;
  };
  struct Package {
    std::string path;
    std::vector<Member> members;
  };

  std::vector<Source> sources;
  std::vector<Package> packages;
};

}  // namespace animaudit::checks
