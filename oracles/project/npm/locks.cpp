#include "oracles/project/npm/locks.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <array>

#include "oracles/io/path.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/gradle/source_sets.hpp"

namespace animaudit::project::npm {

std::optional<Lock> lock_above(const io::Source& source, const std::string& folder) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> managers{
      {{"yarn.lock", "corepack yarn install"},
       {"pnpm-lock.yaml", "corepack pnpm install --frozen-lockfile"},
       {"bun.lock", "npx --yes bun install --frozen-lockfile"},
       {"bun.lockb", "npx --yes bun install --frozen-lockfile"},
       {"package-lock.json", "npm ci"}}};
  for (const std::string& above : gradle::folders_upward(source, folder))
    for (const auto& [name, command] : managers)
      if (has_entry(source, above, name)) return Lock{path::join(above, name), command};
  return std::nullopt;
}

std::optional<Dependency> locked_version(const io::Source& source, const std::string& folder,
                                         const std::string& package) {
  const std::optional<Lock> lock = lock_above(source, folder);
  if (!lock) return std::nullopt;
  const std::string text = io::text_if_any(source, lock->path);
  // npm and Yarn give the version under the package's key. pnpm and Bun have it after the name.
  const std::string_view pattern =
      lock->path.ends_with("package-lock.json") ? R"("(?:[^"]*node_modules/)?{}":\s*\{{\s*"version":\s*"(\d[^"]*))"
      : lock->path.ends_with("yarn.lock")       ? R"((?m)^"?{}@.*\r?\n\s+version:? "?(\d[^"\s]*))"
                                                : R"((?m)(?:^  ['/]?|\["){}[@/](\d[\w.-]*?)[:'"(_])";
  const RE2 entry(fmt::format(fmt::runtime(pattern), RE2::QuoteMeta(package)));
  std::set<std::string> versions;
  std::string version;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, entry, &version);) versions.insert(version);
  return versions.size() == 1 ? std::optional(Dependency{version, lock->path}) : std::nullopt;
}

}  // namespace animaudit::project::npm
