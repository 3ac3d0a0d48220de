#include "oracles/project/gradle/dependencies.hpp"

#include <toml++/toml.h>

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/gradle/module.hpp"
#include "oracles/project/gradle/script.hpp"
#include "oracles/project/gradle/source_sets.hpp"

namespace animaudit::project::gradle {
namespace {

/// By the configuration that the line begins with, such as `debugImplementation`.
bool is_never_released(const Tokens& tokens, std::size_t at) {
  while (tokens[at - 1].line == tokens[at].line && !tokens[at - 1].is("{") && !tokens[at - 1].is(";")) --at;
  const std::string configuration = text::to_lower(tokens[at].text);
  return tokens[at].is_word() &&
         (configuration.find("debug") != std::string::npos || configuration.find("test") != std::string::npos);
}

std::string plain_version(toml::node_view<const toml::node> version) {
  for (const char* strength : {"strictly", "prefer", "require"})
    if (version[strength].is_string()) return version[strength].value_or("");
  return version.value_or("");
}

Tokens script_at(const io::Source& source, const std::string& path) {
  return {io::text_if_any(source, path), path.ends_with(".gradle") ? Language::groovy : Language::kotlin};
}

/// The folders of the modules that the settings include. Where those are computed or moved, every folder of the root
/// may be one too.
std::vector<std::string> modules_of(const io::Source& source, const std::string& root) {
  std::vector<std::string> modules;
  bool are_all_known = true;
  for (const char* name : {"settings.gradle.kts", "settings.gradle"}) {
    const Tokens tokens = script_at(source, path::join(root, name));
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      are_all_known &= !tokens[at].is("projectDir");
      if (!tokens[at].is("include")) continue;
      std::size_t item = at + (tokens[at + 1].is("(") ? 2 : 1);
      for (; tokens[item].kind == Token::Kind::string && !tokens[item + 1].is("+"); item += 2) {
        std::string folder = tokens[item].text.substr(tokens[item].text.starts_with(':') ? 1 : 0);
        std::replace(folder.begin(), folder.end(), ':', '/');
        modules.push_back(path::join(root, folder));
        if (!tokens[item + 1].is(",")) break;
      }
      are_all_known &= tokens[item].is(")") || (tokens[item].kind == Token::Kind::string && !tokens[item + 1].is("+"));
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

 private:
  bool is_wanted(std::string_view notation) const {
    return notation == coordinates_ || notation.starts_with(coordinates_ + ":");
  }

  /// In `group: "g", name: "n"` and in `("g", "n")`, for the name at `at`.
  bool names_group(const Tokens& tokens, std::size_t at) const {
    return tokens[at - 2].text == group_ || tokens[at - 4].text == group_;
  }

  std::string version_in(std::string_view notation) const {
    notation.remove_prefix(std::min(notation.size(), coordinates_.size() + 1));
    // The refreshVersions plug-in writes an underscore, and keeps the number in versions.properties.
    if (notation == "_") return variable(fmt::format("version.{}..{}", group_, name_));
    return std::string(notation.substr(0, notation.find_first_of("@:!")));
  }

  std::optional<Dependency> search() const {
    for (const std::string& folder : folders_)
      if (auto found = in_scripts(folder)) return found;
    for (const std::string& folder : folders_)
      if (auto found = in_catalog(folder)) return found;
    return std::nullopt;
  }

  std::string read(const std::string& path) const { return io::text_if_any(source_, path); }
  Tokens script(const std::string& path) const { return script_at(source_, path); }

  std::vector<std::string> scripts_in(const std::string& folder) const {
    std::vector<std::string> paths = open_module({source_}, path::join(folder, "buildSrc"))->code;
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
      for (const std::string& file : scripts_in(folder)) {
        const Tokens tokens = script(file);
        for (std::size_t at = 0; at < tokens.size(); ++at) {
          const std::size_t value = at + (tokens[at + 1].is("]") ? 3 : tokens[at + 2].is("String") ? 4 : 2);
          if (tokens[at].text == name && tokens[value - 1].kind == Token::Kind::symbol &&
              tokens[value].kind == Token::Kind::string && text::is_digit(tokens[value].text[0]))
            return tokens[value].text;
        }
      }
      for (const char* file : {"gradle.properties", "versions.properties"})
        if (auto value = property_in(read(path::join(folder, file)), name)) return *value;
      if (const auto table = catalog(folder); table && (*table)["versions"][name])
        return plain_version((*table)["versions"][name]);
    }
    return {};
  }

  /// A literal, or the last name in the expression that some file gives a value.
  std::string version_from(const Tokens& tokens, Range expression) const {
    if (tokens[expression.first].kind == Token::Kind::string) return tokens[expression.first].text;
    for (std::size_t at = expression.end; at-- > expression.first;)
      if (std::string value =
              tokens[at].kind != Token::Kind::symbol && !tokens[at].text.empty() ? variable(tokens[at].text) : "";
          !value.empty())
        return value;
    return {};
  }

  std::optional<Dependency> in_scripts(const std::string& folder) const {
    for (const std::string& path : scripts_in(folder)) {
      const Tokens tokens = script(path);
      for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].kind != Token::Kind::string || is_never_released(tokens, at)) continue;
        const std::size_t block = at + (tokens[at + 1].is(")") ? 2 : 1);
        if (is_wanted(tokens[at].text) && tokens[block].is("{"))
          for (std::size_t inner = block; inner < tokens[block].partner; ++inner)
            if (tokens[inner].is("strictly") || tokens[inner].is("require"))
              return Dependency{version_from(tokens, tokens.expression(inner + (tokens[inner + 1].is("(") ? 2 : 1))),
                                path};
        if (is_wanted(tokens[at].text))
          return Dependency{
              tokens[at + 1].is("+") ? version_from(tokens, tokens.expression(at + 2)) : version_in(tokens[at].text),
              path};
        if (tokens[at].text == name_ && names_group(tokens, at) && tokens[at + 1].is(","))
          return Dependency{version_from(tokens, tokens.expression(at + (tokens[at + 2].is("version") ? 4 : 2))), path};
      }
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
      if (is_wanted(library.value_or(""))) return Dependency{version_in(library.value_or("")), path};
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
};

}  // namespace

std::optional<Dependency> find_dependency(io::Memo& memo, const std::string& folder, std::string_view coordinates) {
  auto above = memo.once(fmt::format("{} above\n{}", coordinates, folder), [&](const io::Source& source) {
    return GradleSearch(source, folders_upward(source, folder), coordinates).run();
  });
  if (above && above->fault.empty()) return above;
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
  return above && (!beside || beside->version.empty()) ? above : beside;
}

std::optional<std::string> property_in(std::string_view properties, std::string_view key) {
  for (const std::string_view line : text::split(properties, '\n'))
    if (const std::size_t sign = line.find_first_of("=:");
        sign != std::string_view::npos && text::trim(line.substr(0, sign)) == key)
      return std::string(text::trim(line.substr(sign + 1)));
  return std::nullopt;
}

}  // namespace animaudit::project::gradle
