#include "oracles/project/gradle/dependencies.hpp"

#include <toml++/toml.h>

#include <fmt/core.h>

#include <re2/re2.h>
#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/io/version.hpp"
#include "oracles/project/gradle/module.hpp"
#include "oracles/project/gradle/script.hpp"
#include "oracles/project/gradle/source_sets.hpp"

namespace animaudit::project::gradle {
namespace {

std::string plain_version(toml::node_view<const toml::node> version) {
  for (const char* strength : {"strictly", "prefer", "require"})
    if (version[strength].is_string()) return version[strength].value_or("");
  return version.value_or("");
}

/// The folders of the modules that the settings include. Where those are computed or moved, every folder of the root
/// may be one too.
std::vector<std::string> modules_of(const io::Source& source, const std::string& root) {
  std::vector<std::string> modules;
  bool are_all_known = true;
  for (const char* name : {"settings.gradle.kts", "settings.gradle"}) {
    const Script::Includes includes = Script(io::text_if_any(source, path::join(root, name))).includes();
    are_all_known &= includes.are_all_known;
    for (std::string folder : includes.projects) {
      std::replace(folder.begin(), folder.end(), ':', '/');
      modules.push_back(path::join(root, "./" + folder));
    }
  }
  if (are_all_known && !modules.empty()) return modules;
  for (const io::Entry& entry : source.list(root))
    if (entry.type == io::EntryType::folder) modules.push_back(path::join(root, entry.name));
  return modules;
}

/// Looks in some folders, of which the nearest comes first.
class GradleSearch {
 public:
  GradleSearch(const io::Source& source, std::vector<std::string> folders, std::string_view coordinates)
      : source_(source), folders_(std::move(folders)), coordinates_(coordinates) {}

  std::optional<Dependency> run() const {
    auto found = search();
    return broken_catalog_ && (!found || found->version.empty()) ? broken_catalog_ : found;
  }

  std::optional<Dependency> in_nearest_scripts() const { return in_scripts(folders_.front()); }

  /// Whether the script of a module has the catalog's name for the library, or uses a bundle that may have it.
  bool is_alias_used_in(const std::vector<std::string>& modules) const {
    if (!in_catalog(folders_.front())) return false;
    std::replace_if(alias_.begin(), alias_.end(), [](char c) { return c == '-' || c == '_'; }, '.');
    const RE2 use(fmt::format(R"([\s(]\w+\.{}\b[^.]|\.bundles\.)", RE2::QuoteMeta(alias_)), RE2::Latin1);
    return std::any_of(modules.begin(), modules.end(), [&](const std::string& module) {
      return RE2::PartialMatch(
          read(path::join(module, "build.gradle")) + read(path::join(module, "build.gradle.kts")) + "\n", use);
    });
  }

 private:
  /// `written` is what follows the name in "group:name:1.0@aar".
  std::string version_in(std::string_view written) const {
    // The refreshVersions plug-in writes an underscore, and keeps the number in versions.properties.
    if (written == "_") return variable(fmt::format("version.{}..{}", group_, name_));
    return std::string(written.substr(0, written.find_first_of("@:!")));
  }

  std::optional<Dependency> search() const {
    for (const std::string& folder : folders_)
      if (auto found = in_scripts(folder)) return found;
    for (const std::string& folder : folders_)
      if (auto found = in_catalog(folder)) return found;
    return std::nullopt;
  }

  std::string read(const std::string& path) const { return io::text_if_any(source_, path); }

  std::vector<std::string> scripts_in(const std::string& folder) const {
    std::vector<std::string> paths;
    if (has_entry(source_, folder, "buildSrc")) paths = open_module({source_}, path::join(folder, "buildSrc"))->code;
    for (const char* name : {"dependencies.gradle", "versions.gradle", "build.gradle.kts", "build.gradle"})
      paths.insert(paths.begin(), path::join(folder, name));
    return paths;
  }

  std::optional<toml::table> catalog(const std::string& folder) const {
    try {
      return toml::parse(read(path::join(folder, "gradle/libs.versions.toml")));
    } catch (const toml::parse_error& error) {
      broken_catalog_ = Dependency{.path = path::join(folder, "gradle/libs.versions.toml"),
                                   .fault = fmt::format("line {}: {}", error.source().begin.line, error.description())};
      return std::nullopt;
    }
  }

  std::string variable(const std::string& name) const {
    for (const std::string& folder : folders_) {
      for (const std::string& file : scripts_in(folder))
        if (std::string version = Script(read(file)).version_named(name); !version.empty()) return version;
      for (const char* file : {"gradle.properties", "versions.properties"})
        if (auto value = property_in(read(path::join(folder, file)), name)) return *value;
      if (const auto table = catalog(folder); table && (*table)["versions"][name])
        return plain_version((*table)["versions"][name]);
    }
    return {};
  }

  std::optional<Dependency> in_scripts(const std::string& folder) const {
    for (const std::string& path : scripts_in(folder)) {
      const auto version = Script(read(path)).dependency(group_, name_);
      if (!version) continue;
      for (const std::string& name : version->variables)
        if (std::string value = variable(name); !value.empty()) return Dependency{std::move(value), path};
      return Dependency{version_in(version->literal), path};
    }
    return std::nullopt;
  }

  std::optional<Dependency> in_catalog(const std::string& folder) const {
    const auto table = catalog(folder);
    const toml::table* libraries = table ? (*table)["libraries"].as_table() : nullptr;
    if (libraries == nullptr) return std::nullopt;
    const std::string path = path::join(folder, "gradle/libs.versions.toml");
    for (const auto& entry : *libraries) {
      const toml::node_view<const toml::node> library(entry.second);
      alias_ = entry.first.str();
      if (const std::string notation = library.value_or(std::string()) + ":"; notation.starts_with(coordinates_ + ":"))
        return Dependency{version_in(text::split(notation, ':').at(2)), path};
      if (library["module"] != coordinates_ && (library["group"] != group_ || library["name"] != name_)) continue;
      const auto version = library["version"];
      return Dependency{plain_version(version["ref"] ? (*table)["versions"][version["ref"].value_or("")] : version),
                        path};
    }
    return std::nullopt;
  }

  const io::Source& source_;
  std::vector<std::string> folders_;
  std::string coordinates_;
  std::string group_ = coordinates_.substr(0, coordinates_.find(':'));
  std::string name_ = coordinates_.substr(group_.size() + 1);
  mutable std::optional<Dependency> broken_catalog_;
  mutable std::string alias_;  ///< of the catalog's entry that was last looked at
};

}  // namespace

std::optional<Dependency> find_dependency(io::Memo& memo, const std::string& folder, std::string_view coordinates) {
  auto above = memo.once(fmt::format("{} above\n{}", coordinates, folder), [&](const io::Source& source) {
    return GradleSearch(source, folders_upward(source, folder), coordinates).run();
  });
  const bool is_in_catalog = above && above->path.ends_with(".toml");
  if (above && above->fault.empty() && !is_in_catalog) return above;
  const auto root =
      memo.once("Gradle's root\n" + folder, [&](const io::Source& source) { return build_root(source, folder); });
  if (!root) return above;
  // A file may lie in a library module, while the app beside it names the runtime.
  auto beside = memo.once(fmt::format("{} in any module\n{}", coordinates, *root),
                          [&](const io::Source& source) -> std::optional<Dependency> {
                            for (const std::string& module : modules_of(source, *root))
                              if (auto found = GradleSearch(source, {module, *root}, coordinates).in_nearest_scripts())
                                return found;
                            return std::nullopt;
                          });
  if (!above || !beside || beside->version.empty()) return beside && !above ? beside : above;
  // Gradle takes the highest version that any module asks for. An entry of the catalog counts only if one uses it.
  const bool is_used =
      is_in_catalog && memo.once(fmt::format("{} by its alias\n{}", coordinates, *root), [&](const io::Source& source) {
        return GradleSearch(source, {*root}, coordinates).is_alias_used_in(modules_of(source, *root));
      });
  return is_used && Version::parse(above->version) > Version::parse(beside->version) ? above : beside;
}

std::optional<std::string> property_in(std::string_view properties, std::string_view key) {
  for (const std::string_view line : text::split(properties, '\n'))
    if (const std::size_t sign = line.find_first_of("=:");
        sign != std::string_view::npos && text::trim(line.substr(0, sign)) == key)
      return std::string(text::trim(line.substr(sign + 1)));
  return std::nullopt;
}

}  // namespace animaudit::project::gradle
