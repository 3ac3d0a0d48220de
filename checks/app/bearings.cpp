#include "checks/app/bearings.hpp"

#include <algorithm>

namespace animaudit::checks {
namespace {

void add_bearings(const project::App& app, const std::string& path, std::vector<Bearing>& bearings) {
  const bool may_have_it = app.reachable.contains(path);
  for (const project::Use& use : app.uses) {
    if (use.targets.empty() && may_have_it) bearings.push_back({&use, nullptr});
    for (const project::Target& target : use.targets) {
      const auto location = app.locations.find(target.file);
      if (location == app.locations.end()
              ? may_have_it
              : std::count(location->second.copies.begin(), location->second.copies.end(), path) > 0)
        bearings.push_back({&use, &target});
    }
  }
}

}  // namespace

std::vector<Bearing> bearings_on(const Apps& apps, const std::string& path) {
  std::vector<Bearing> bearings;
  for (const auto* group : {&apps.apps, &apps.others})
    for (const project::App* app : *group) add_bearings(*app, path, bearings);
  return bearings;
}

}  // namespace animaudit::checks
