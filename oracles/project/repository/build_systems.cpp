#include "oracles/project/repository/build_systems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracles/io/path.hpp"
#include "oracles/project/gradle/dependencies.hpp"
#include "oracles/project/gradle/module.hpp"
#include "oracles/project/gradle/source_sets.hpp"
#include "oracles/project/npm/package.hpp"
#include "oracles/project/pub/package.hpp"
#include "oracles/project/xcode/project.hpp"

namespace animaudit::project {

std::span<const BuildSystem* const> build_systems() {
  static constexpr std::array all{&pub::build_system, &npm::build_system, &xcode::build_system};
  return all;
}

bool marks_a_project(std::string_view name, bool is_folder) {
  return (is_folder && gradle::is_source_folder(name)) ||
         std::any_of(build_systems().begin(), build_systems().end(),
                     [&](const BuildSystem* each) { return each->is_manifest(name); });
}

Runtime find_runtime(io::Memo& memo, const Player& player, const std::string& folder) {
  // What Gradle names wins, since the build of a React Native app may pin another version than its package's.
  if (const Edition* android = player.edition_for(gradle::android.id))
    for (const std::string_view coordinates : android->packages)
      if (auto found = gradle::find_dependency(memo, folder, coordinates))
        return {.name = android->name, .dependency = *found};
  return memo.once(fmt::format("runtime of {}\n{}", player.name, folder), [&](const io::Source& source) {
    for (const std::string& above : gradle::folders_upward(source, folder))
      for (const BuildSystem* system : build_systems())
        if (auto runtime = system->runtime_at(source, player, above, folder)) return *runtime;
    const auto root = gradle::build_root(source, folder);
    if (!root) return Runtime{};
    const char* settings = has_entry(source, *root, "settings.gradle") ? "settings.gradle" : "settings.gradle.kts";
    return Runtime{.dependency = {.path = path::join(*root, settings)}, .is_in_build = true};
  });
}

std::optional<Placement> placement_of(const io::Source& source, const std::string& path,
                                      const std::string& working_directory) {
  return gradle::placement_of(source, path, working_directory);
}

std::optional<Placement> placement_of(const std::string& path) { return gradle::placement_of(path); }

std::vector<std::string> files_placed_with(const io::Source& source, const std::string& path) {
  const auto place = placement_of(source, path, ".");
  return place ? gradle::open_module({source}, place->project)->files : std::vector<std::string>{};
}

}  // namespace animaudit::project
