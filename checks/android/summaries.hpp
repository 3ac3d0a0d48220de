#pragma once

#include <string>
#include <vector>

#include "checks/app/summaries.hpp"

// The summaries that the Android rules see.
namespace animaudit::checks {

/// The animation files of a run that has both sources and packages.
struct Shipment {
  struct Source {
    FileSummary file;
    std::optional<project::Placement> place;
  };
  struct Member {
    FileSummary file;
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
