#pragma once

// The summaries that the rules on apps see.

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "oracles/app/reading.hpp"
#include "oracles/rive/names.hpp"
#include "oracles/rive/nesting.hpp"

namespace animaudit::checks {

struct RiveSummary {
  std::string path;
  std::string sha256;                        ///< empty if it cannot be read
  std::shared_ptr<const rive::Names> names;  ///< null if it does not load
  std::shared_ptr<const rive::Nesting> nesting;
  bool is_audited = true;  ///< so that it has an error of its own if it does not load
};

struct Apps {
  struct App {
    const app::Project* project = nullptr;
    app::Reading reading;
    /// Where a name whose file is not known may be: its own files, and those of others that it names. With none of its
    /// own, all of theirs.
    std::set<std::string> files;
  };
  struct Package {
    std::string path;
    std::set<std::string> digests;  ///< of its Rive files
  };

  std::vector<App> apps;
  std::map<std::string, RiveSummary> files;
  std::vector<Package> packages;
};

}  // namespace animaudit::checks
