#pragma once

// Finds the file that a name in code leads to, and tells whether the build puts it in the app.

#include <map>

#include "oracles/android/uses.hpp"
#include "oracles/app/project.hpp"
#include "oracles/app/pubspec.hpp"

namespace animaudit::app {

struct Location {
  std::vector<std::string> copies;  ///< each of them may be what the app loads
  std::string missing;              ///< why there is no such file
  std::string unbundled;            ///< why it is there, and does not ship
  std::string elsewhere;            ///< why it cannot be seen from here
  bool is_other_media = false;
  bool ships_on_one_platform = false;
};

class Locator {
 public:
  /// `resources` has the aliases of Android's raw resources. All three outlive the locator.
  Locator(const io::Source& source, const std::vector<Project>& projects, const android::Strings& resources);

  Location locate(const FileName& file, const Project& project);

 private:
  Location raw_resource(std::string name, const Project& project) const;
  Location android_asset(const std::string& name, const Project& project) const;
  Location flutter_asset(const std::string& name, const Project& project);
  Location native_resource(const std::string& name, const Project& project) const;
  Location bundle_resource(const FileName& file, const Project& project) const;
  Location module(const FileName& file, const Project& project) const;
  Location by_ending(const FileName& file, const Project& project) const;
  const Pubspec& pubspec_of(const Project& project);
  std::string why_not_in_xcode(const std::string& file, const Project& project) const;

  const io::Source& source_;
  const std::vector<Project>& projects_;
  const android::Strings& resources_;
  std::multimap<std::string, std::pair<const Project*, std::string>> files_by_stem_;
  std::map<const Project*, Pubspec> pubspecs_;
};

}  // namespace animaudit::app
