#include "oracles/project/npm/unshipped.hpp"

#include <re2/re2.h>

#include <array>

#include "oracles/io/path.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/tree.hpp"

namespace animaudit::project::npm {
namespace {

/// The folders in a package's root that some tools use unless they are told otherwise.
struct Default {
  std::vector<std::string_view> folders;
  RE2 tools;
};

std::vector<std::string_view> default_folders_for(const std::string& manifest) {
  static const std::array<Default, 5> defaults{
      {{{"test", "tests", "e2e", "coverage"}, R"(\b(?:jest|vitest|mocha|ava|karma|playwright|detox|ember test)\b)"},
       {{"cypress"}, "cypress"},
       {{"dist"}, R"(\b(?:vite|webpack|rollup|parcel|tsup|esbuild|astro|expo|ng build|ember build|dist)\b)"},
       {{"out"}, R"("next")"},
       {{"storybook-static"}, "storybook"}}};
  std::vector<std::string_view> folders;
  for (const Default& each : defaults)
    if (RE2::PartialMatch(manifest, each.tools))
      folders.insert(folders.end(), each.folders.begin(), each.folders.end());
  return folders;
}

}  // namespace

// Compiling the patterns takes as long as auditing a small file, so each waits until it is needed.
Unshipped::Unshipped(const io::Source& source, const std::string& root) {
  static const re2::LazyRE2 output{R"re(\b(?:outDir|distDir|outputPath|testDir)"?\s*:\s*["']([^"']+)["'])re"};
  static const re2::LazyRE2 configuration{R"((?:tsconfig.*|angular)\.json|\w+\.config\.[cm]?[jt]s)"};

  if (const std::string manifest = io::text_if_any(source, path::join(root, "package.json")); !manifest.empty())
    for (const std::string_view folder : default_folders_for(manifest)) folders_.insert(path::join(root, folder));
  for (const io::Entry& entry : entries_of(source, root)) {
    if (!(entry.name.ends_with('s') || entry.name.ends_with(".json")) || !RE2::FullMatch(entry.name, *configuration))
      continue;
    const std::string text = io::text_if_any(source, path::join(root, entry.name));
    std::string folder;
    // Tests may lie among the sources, so only a folder of their own is left out.
    for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, *output, &folder);)
      if (path::file_name(path::join(root, folder)) != "src") folders_.insert(path::join(root, folder));
  }
}

/// Every test runner takes these names wherever they lie.
bool Unshipped::has(const std::string& path, const io::Entry& entry) const {
  static const RE2 test_or_types(R"(\.(?:test|spec|cy|d)\.[cm]?[jt]sx?$)");
  if (entry.type != io::EntryType::folder) return RE2::PartialMatch(entry.name, test_or_types);
  return entry.name == "__tests__" || entry.name == "__mocks__" || folders_.contains(path);
}

}  // namespace animaudit::project::npm
