#include "oracles/project/npm/package.hpp"

#include <fmt/core.h>

#include <re2/re2.h>
#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/gradle/source_sets.hpp"
#include "oracles/project/listing.hpp"
#include "oracles/project/npm/locks.hpp"
#include "oracles/project/npm/runtime.hpp"
#include "oracles/project/npm/site.hpp"
#include "oracles/project/npm/unshipped.hpp"
#include "oracles/project/xcode/project.hpp"

namespace animaudit::project::npm {
namespace {

bool is_package_json(std::string_view name) { return name == "package.json"; }

IsLeftOut left_out_at(const io::Source& source, const std::string& root) {
  return [&source, unshipped = Unshipped(source, root)](const std::string& path, const io::Entry& entry) {
    return unshipped.has(path, entry) || xcode::is_installed(source, path);
  };
}

class Package final : public Project {
 public:
  Package(const Tree& tree, const std::string& folder, std::string package_json)
      : Project(package_json.find("react-native\"") != std::string::npos ? react_native : web, tree.source, folder),
        package_json_(std::move(package_json)) {
    manifests = {path::join(root, "package.json"), path::join(root, "index.html")};
    static const RE2 name_field(R"re("name"\s*:\s*"([^"]+)")re");
    RE2::PartialMatch(package_json_, name_field, &own_name);
    list_folder(tree,
                {code::Language::typescript,
                 {".mdx", ".pug", ".jade", ".haml", ".slim", ".elm"},
                 is_package,
                 left_out_at(source_, root)},
                *this);
  }

  Location locate(const FileName& file, const App& app, const FileIndex& index) const override {
    if (file.way == FileName::Way::module) {
      Location location = imported(file, app, index);
      location.is_inlined = !location.copies.empty() && path::extension(location.copies.front()) == ".json";
      if (!location.copies.empty() && !location.is_inlined)
        location.unbundled = &platform == &react_native ? why_metro_refuses(location.copies.front())
                                                        : why_vite_refuses(file, location.copies.front());
      return location;
    }
    if (file.way == FileName::Way::path && site_) return served(file, app, index);
    const Edition* edition = app.player->edition_for(react_native.id);
    if (file.way == FileName::Way::resource && edition != nullptr && edition->loads_native_resources &&
        app.player->is_path(file.name) && file.name.find('/') == std::string::npos)
      return {.missing = fmt::format("a resource is named without its ending, so Android finds no {}",
                                     text::quoted(file.name))};
    if (file.way != FileName::Way::resource) return Project::locate(file, app, index);
    if (file.name.starts_with('.'))
      return {.missing = fmt::format("a text is taken for the name of a native resource; write require({})",
                                     text::quoted(file.name))};
    Location location =
        app.player->is_path(file.name) ? Project::locate(file, app, index) : native_resource(file.name, app);
    note_if_only_on_android(location);
    return location;
  }

  std::optional<Version> version_of(std::string_view package) const override {
    if (const auto locked = locked_version(source_, root, std::string(package))) return Version::parse(locked->version);
    std::string range;
    RE2::PartialMatch(package_json_, fmt::format(R"re("{}"\s*:\s*"([^"]+))re", package), &range);
    return Version::highest_of(range);
  }

  std::string install_command() const override {
    if (&platform != &react_native) return {};
    const auto lock = lock_above(source_, root);
    return std::string(lock ? lock->install_command : "npm install");
  }

  bool ships(const std::string& file) const override { return site_ && path::is_within(file, site_->public_folder); }

 private:
  Location served(const FileName& file, const App& app, const FileIndex& index) const {
    const std::string own = site_->file_at(file.name);
    const bool is_there = source_.stat(own).type == io::EntryType::file;
    // The build rewrites the addresses in a page, and none in a script.
    if (is_there && path::file_name(file.from) != "index.html" && site_->lacks_base(file.name))
      return {.missing = fmt::format("the site is served under /{}/, and the address {} lies outside it", site_->base,
                                     text::quoted(file.name))};
    if (is_there)
      return {.copies = {own},
              .unbundled = site_->copies_folder || site_->may_serve_others
                               ? ""
                               : fmt::format("the build is set not to copy {}", site_->public_folder),
              .shipping_doubt = site_->has_routes && !file.name.starts_with('/')
                                    ? fmt::format("the address {} has no slash before it, so only a page at the top "
                                                  "of the site finds it",
                                                  text::quoted(file.name))
                                    : ""};
    // A package of components is served by each site that it is built into, wherever that puts its files.
    if (std::any_of(index.apps.begin(), index.apps.end(),
                    [&](const App& other) { return other.project != this && other.project->depends_on(*this); }))
      return Project::locate(file, app, index);
    Location namesake = Project::locate({FileName::Way::guess, file.name, file.from}, app, index);
    if (namesake.copies.empty()) return namesake;
    // Only the build's own code can bring in the files of another package.
    if (!path::is_within(namesake.copies.front(), root)) return Project::locate(file, app, index);
    // Vite rewrites the addresses in a page, and a relative address depends on the page that it is used in.
    const std::string& other = namesake.copies.front();
    if (path::file_name(file.from) == "index.html" && other == path::join(root, "./" + file.name) && !ships(other))
      return namesake;
    if (!ships(other)
            ? site_->may_serve_others
            : !file.name.starts_with('/') && file.name.find(path::file_name(site_->public_folder)) == std::string::npos)
      return {.elsewhere = fmt::format("it is not known whether the site serves {} at that address", other)};
    return {.missing = fmt::format(
                "the address {} leads to {}, which does not exist; {} {}", text::quoted(file.name), own, other,
                ships(other) ? "is at " + text::quoted("/" + path::relative(other, site_->public_folder))
                             : "is not served")};
  }

  /// Metro takes a file for an asset only if its ending is among `assetExts`. A configuration that builds on another
  /// may get it from there.
  std::string why_metro_refuses(const std::string& file) const {
    static const RE2 builds_on_another(R"(["']\.\.?/|\bwith[A-Z]|\bexpo/metro)");
    const std::string settings = configuration_of(source_, root, {"metro.config"});
    const std::string ending = path::extension(file).substr(1);
    if (settings.empty() || ending == "zip" || settings.find(ending) != std::string::npos ||
        RE2::PartialMatch(settings, builds_on_another))
      return {};
    return fmt::format("Metro cannot bundle {}, since {} is not among the `assetExts` of its configuration", file,
                       text::quoted(ending));
  }

  /// Vite parses what is imported as a script, unless the import has a query or the configuration calls it an asset. A
  /// plug-in that loads it would have the ending in its name or its options. `new URL` needs neither.
  std::string why_vite_refuses(const FileName& import, const std::string& file) const {
    static const RE2 builds_on_another(R"(from\s*["']\.\.?/|\bmergeConfig\b|\bassetsInclude\b\s*[,}]|\blib\s*:)");
    const std::string settings = configuration_of(source_, root, {"vite.config"});
    const RE2 imports_it(R"(\b(?:from|import)\s*\(?\s*["'])" + RE2::QuoteMeta(import.name));
    const std::string ending = path::extension(file).substr(1);
    if (settings.empty() || import.name.find_first_of("?:") != std::string::npos ||
        text::to_lower(settings).find(ending) != std::string::npos || RE2::PartialMatch(settings, builds_on_another) ||
        !RE2::PartialMatch(io::text_if_any(source_, import.from), imports_it))
      return {};
    return fmt::format("Vite cannot bundle {}: add `?url` to the import, or {} to `assetsInclude`", file,
                       text::quoted("**/*." + ending));
  }

  Location imported(const FileName& file, const App& app, const FileIndex& index) const {
    // A bundler may take a scheme before the path, and a query after it.
    std::string name = file.name.substr(0, file.name.find('?'));
    name.erase(0, name.find(':') + 1);
    if (name.starts_with('.')) {
      const std::string path = path::join(path::parent(file.from), name);
      if (source_.stat(path).type == io::EntryType::file) return {.copies = {path}};
      return {.missing =
                  fmt::format("there is no {}{}", path, suggestion_for(path::file_name(name), app, path::file_name))};
    }
    // It begins with an alias of the project's own, or with the name of a package.
    const std::string package = name.substr(0, name.find('/', name.starts_with('@') ? name.find('/') + 1 : 0));
    Location own = Project::locate({file.way, name, file.from}, app, index);
    if (!own.copies.empty() || package_json_.find('"' + package + '"') == std::string::npos) return own;
    return {.elsewhere = "its file is in the package " + text::quoted(package)};
  }

  /// Expo's plug-ins copy the files and folders that they list into the native projects at each build. One of the app's
  /// own, or one for the player, may copy anything.
  bool may_be_copied_by_plug_in(const std::string& file, const Player& player) const {
    static const RE2 listed(R"re(["'](\.?/?[\w@][^"'\s]*)["'])re");
    const std::string settings = configuration_of(source_, root, {"app.json", "app.config"});
    const std::size_t start = std::min(settings.find("plugins"), settings.size());
    std::size_t end = start;
    for (int depth = 0; end < settings.size() && (settings[end] != ']' || --depth > 0); ++end)
      depth += settings[end] == '[' ? 1 : 0;
    std::string word;
    for (re2::StringPiece rest = re2::StringPiece(settings).substr(start, end - start);
         RE2::FindAndConsume(&rest, listed, &word);)
      if (path::is_within(file, path::join(root, word)) || player.is_mentioned(word) ||
          (word.starts_with("./") && word.find("lugin") != std::string::npos))
        return true;
    return false;
  }

  void note_if_only_on_android(Location& location) const {
    const auto is_androids = [&](const std::string& copy) {
      return path::is_within(copy, path::join(root, "android"));
    };
    if (location.copies.empty() || !location.unbundled.empty() || !location.shipping_doubt.empty() ||
        !std::ranges::all_of(location.copies, is_androids))
      return;
    const std::string_view name = path::file_name(location.copies.front());
    if (std::ranges::any_of(
            files, [&](const std::string& each) { return path::file_name(each) == name && !is_androids(each); }))
      return;
    location.unbundled = xcode::why_not_in_resources(source_, *this, location.copies.front());
    location.ships_on_one_platform = true;
  }

  /// A bare name, which each platform looks up among its own resources.
  Location native_resource(const std::string& name, const App& app) const {
    Location location;
    std::vector<std::string> loose;
    for (const std::string& file : app.animations)
      // The runtimes do not look into an asset catalog.
      if (path::stem(file) == name && !path::parent(file).ends_with(".dataset"))
        (gradle::is_raw_resource(file) || path::is_within(file, path::join(root, "ios")) ? location.copies : loose)
            .push_back(file);
    const bool has_raw = std::any_of(location.copies.begin(), location.copies.end(), gradle::is_raw_resource);
    location.ships_on_one_platform = !location.copies.empty();
    if (location.copies.empty()) location.copies = loose;
    if (location.copies.empty())
      return {.missing = fmt::format("there is no {}{}{}", name, app.player->endings().front(),
                                     suggestion_for(name, app, path::stem))};
    // Android's qualified resources, such as raw-night, are meant to differ.
    std::copy_if(location.copies.begin(), location.copies.end(), std::back_inserter(location.twins),
                 [](const std::string& copy) { return copy.find("/raw-") == std::string::npos; });

    const Edition* edition = app.player->edition_for(react_native.id);
    if (std::ranges::any_of(app.animations, [&](const std::string& each) {
          return path::stem(each) == name && may_be_copied_by_plug_in(each, *app.player);
        }))
      location.shipping_doubt = "an Expo plug-in may copy it into the native projects";
    if (edition == nullptr || !location.shipping_doubt.empty()) return location;
    const std::string android = path::join(root, "android");
    if (!edition->loads_native_resources) {
      const auto is_native = [&](const std::string& each) { return path::is_within(each, android); };
      if (location.ships_on_one_platform || std::ranges::any_of(loose, is_native)) return location;
      return {.elsewhere =
                  fmt::format("{} lies in no native project, so it is not known whether it ships", loose.front())};
    }
    location.unbundled = !has_raw && source_.stat(android).type == io::EntryType::folder
                             ? fmt::format("Android needs a copy of {} in {}", location.copies.front(),
                                           path::join(android, "app/src/main/res/raw"))
                             : xcode::why_not_in_resources(source_, *this, location.copies.back());
    return location;
  }

  std::string package_json_;
  std::optional<Site> site_ = &platform == &web ? site_at(source_, root) : std::nullopt;
};

}  // namespace

bool is_package(const io::Source& source, const std::string& folder) {
  static const re2::LazyRE2 sign_of_a_build{R"re("(?:\w*[dD]ependencies|scripts|workspaces|version)"\s*:)re"};
  const std::string manifest = io::text_if_any(source, path::join(folder, "package.json"));
  return !manifest.empty() && RE2::PartialMatch(manifest, *sign_of_a_build);
}

const BuildSystem build_system{
    // A page needs no package.
    .is_manifest = [](std::string_view name) { return is_package_json(name) || name == "index.html"; },
    .open = [](const Tree& tree, const std::string& folder) -> std::unique_ptr<Project> {
      return std::make_unique<Package>(tree, folder, io::text_if_any(tree.source, path::join(folder, "package.json")));
    },
    .left_out_at = left_out_at,
    .runtime_at = runtime_at};

}  // namespace animaudit::project::npm
