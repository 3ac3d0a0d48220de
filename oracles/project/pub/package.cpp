#include "oracles/project/pub/package.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/gradle/source_sets.hpp"
#include "oracles/project/gradle/variants.hpp"
#include "oracles/project/listing.hpp"
#include "oracles/project/pub/pubspec.hpp"

namespace animaudit::project::pub {
namespace {

constexpr Platform flutter{.id = "flutter", .name = "Flutter", .code_family = "dart", .has_native_parts = true};
constexpr std::string_view pubspec_name = "pubspec.yaml";

bool is_pubspec(std::string_view name) { return name == pubspec_name; }

/// Pub's layout has the tests in these folders of the package's root, and nowhere else.
IsLeftOut left_out_at(const io::Source& /*source*/, const std::string& root) {
  return [root](const std::string& path, const io::Entry& entry) {
    return (entry.name == "test" || entry.name == "integration_test" || entry.name == "test_driver") &&
           path::parent(path) == root;
  };
}

class Package final : public Project {
 public:
  Package(const Tree& tree, const std::string& folder) : Project(flutter, tree.source, folder) {
    manifests = {path::join(root, pubspec_name)};
    pubspec_ = read_pubspec(io::text_if_any(source_, manifests.front()));
    own_name = pubspec_.name;
    const auto is_package = [](const io::Source& source, const std::string& inner) {
      return has_entry(source, inner, pubspec_name);
    };
    list_folder(tree, {code::Language::dart, {}, is_package, left_out_at(source_, root)}, *this);
  }

  bool is_source_of(const Player& player) const override { return pubspec_.name == player.kind; }

  Location locate(const FileName& file, const App& app, const FileIndex& index) const override {
    if (file.way != FileName::Way::asset) return Project::locate(file, app, index);
    // "packages/NAME/PATH" is a file of the package NAME.
    const std::vector<std::string_view> parts = text::split(file.name, '/');
    const std::string_view package = parts.size() > 2 && parts[0] == "packages" ? parts[1] : "";
    const std::string inner =
        path::join(".", package.empty() ? file.name : file.name.substr(parts[0].size() + package.size() + 2));
    const std::vector<const App*> owners = possible_owners(package, app, index);
    if (owners.empty()) return {.elsewhere = fmt::format("its file is in the package {}", text::quoted(package))};

    for (const App* owner : owners)
      for (const std::string& place :
           package.empty() ? std::vector{inner} : std::vector{inner, path::join("lib", inner)})
        if (const std::string path = path::join(owner->project->root, place);
            source_.stat(path).type == io::EntryType::file)
          return found_at(path, *package_of(*owner), place, file.name,
                          package.empty() && owner == &app && is_dependency(index));
    return {.missing = fmt::format("there is no {}{}", path::join(owners.front()->project->root, inner),
                                   suggestion_for(path::file_name(inner), *owners.front(), path::file_name))};
  }

  bool ships(const std::string& file) const override { return pubspec_.ships(path::relative(file, root)); }

 private:
  bool is_library() const { return !has_entry(source_, root, "lib/main.dart"); }

  /// An app has a folder for each. A package with none is taken to be for phones.
  std::set<std::string> built_platforms() const {
    std::set<std::string> platforms;
    for (const char* name : {"android", "ios", "web", "linux", "macos", "windows"})
      if (has_entry(source_, root, name)) platforms.insert(name);
    return platforms.empty() ? std::set<std::string>{"android", "ios"} : platforms;
  }

  /// Whether it is built into another package of the repository.
  bool is_dependency(const FileIndex& index) const {
    return is_library() && std::any_of(index.apps.begin(), index.apps.end(), [&](const App& other) {
             return other.project != this && other.project->depends_on(*this);
           });
  }

  Location found_at(const std::string& path, const Package& owner, const std::string& place, const std::string& name,
                    bool lacks_prefix) const {
    Location location{.copies = {path}, .unbundled = why_not_shipped(owner, place, name)};
    if (!location.unbundled.empty()) return location;
    const std::vector<std::string> flavours =
        owner.pubspec_.flavours_without(place, gradle::flavours_of(source_, path::join(owner.root, "android/app")));
    const std::vector<std::string> platforms = owner.pubspec_.platforms_without(place, built_platforms());
    location.is_in_some_releases = !lacks_prefix && (!flavours.empty() || !platforms.empty());
    location.ships_on_one_platform = flavours.empty() && !platforms.empty();
    if (!platforms.empty())
      location.unbundled = fmt::format("{} is not in the build for {}, which its `platforms` in {} leave out", path,
                                       text::listing(platforms), owner.manifests.front());
    if (!flavours.empty())
      location.unbundled = fmt::format("{} is not in the flavour {}", path, text::listing(flavours));
    if (const std::string module = path::join(root, "android/app");
        owner.pubspec_.needs_a_flavour(place) && gradle::has_no_flavours(source_, module)) {
      location.unbundled = fmt::format("{} ships only with a flavour, and {} has none", path, module);
      location.is_in_some_releases = location.ships_on_one_platform = false;
    }
    if (owner.pubspec_.needs_a_flavour(place) && !is_library() && !has_entry(source_, root, "android"))
      location.shipping_doubt = "it needs a flavour, and the app has no android folder that would declare one";
    if (lacks_prefix)
      location.unbundled = fmt::format("an app has {} only as {}, even for its package's own code", path,
                                       text::quoted(fmt::format("packages/{}/{}", own_name, place)));
    return location;
  }

  static const Package* package_of(const App& app) { return dynamic_cast<const Package*>(app.project); }

  /// The package of that name. Without a name, this one; a library also finds the files of any app that it is built
  /// into.
  std::vector<const App*> possible_owners(std::string_view package, const App& app, const FileIndex& index) const {
    std::vector<const App*> owners;
    if (package.empty() && !is_dependency(index)) owners.push_back(&app);
    for (const App& other : index.apps)
      if (package_of(other) != nullptr &&
          (package.empty() ? is_library() && &other != &app : package_of(other)->pubspec_.name == package))
        owners.push_back(&other);
    if (package.empty() && is_dependency(index)) owners.push_back(&app);
    return owners;
  }

  /// Empty if it ships. `place` is its path in `owner`, and `name` what this package's code calls it.
  std::string why_not_shipped(const Package& owner, const std::string& place, const std::string& name) const {
    const std::string& manifest = owner.manifests.front();
    if (!owner.pubspec_.fault.empty()) return fmt::format("{} cannot be read: {}", manifest, owner.pubspec_.fault);
    if (owner.pubspec_.ships(place) || owner.pubspec_.ships(name) || pubspec_.ships(name)) return {};
    return fmt::format("{} does not ship: no entry under `flutter: assets:` in {} is {} or {}",
                       path::join(owner.root, place), manifest, text::quoted(place),
                       text::quoted(path::parent(place) + "/"));
  }

  Pubspec pubspec_;
};

std::optional<Runtime> runtime_at(const io::Source& source, const Player& player, const std::string& folder,
                                  const std::string& /*start*/) {
  const std::string manifest = path::join(folder, pubspec_name);
  const std::string pubspec = io::text_if_any(source, manifest);
  for (const Edition& edition : player.editions) {
    if (edition.platform != flutter.id) continue;
    const std::string_view package = edition.packages.front();
    Dependency dependency{.path = manifest};
    if (!RE2::PartialMatch(pubspec, fmt::format(R"((?m)^ +{}:[ \t]*["']?([^\s"'#]*))", package), &dependency.version))
      continue;
    // A workspace has one lock file, at its root.
    const RE2 locked(fmt::format(R"re((?m)^  {}:\r?\n(?:    .*\n)*?    version: "([^"]+))re", package));
    for (const std::string& above : gradle::folders_upward(source, folder))
      if (const std::string lock = path::join(above, "pubspec.lock");
          RE2::PartialMatch(io::text_if_any(source, lock), locked, &dependency.version))
        return Runtime{.name = edition.name, .dependency = {dependency.version, lock}};
    return Runtime{.name = edition.name, .dependency = dependency};
  }
  return std::nullopt;
}

}  // namespace

const BuildSystem build_system{.is_manifest = is_pubspec,
                               .open = [](const Tree& tree, const std::string& folder) -> std::unique_ptr<Project> {
                                 return std::make_unique<Package>(tree, folder);
                               },
                               .left_out_at = left_out_at,
                               .runtime_at = runtime_at};

}  // namespace animaudit::project::pub
