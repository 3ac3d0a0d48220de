#include "oracles/project/pub/package.hpp"

#include <fmt/core.h>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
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
          return {.copies = {path}, .unbundled = why_not_shipped(*package_of(*owner), place, file.name)};
    return {.missing = fmt::format("there is no {}{}", path::join(owners.front()->project->root, inner),
                                   suggestion_for(path::file_name(inner), *owners.front(), path::file_name))};
  }

 private:
  static const Package* package_of(const App& app) { return dynamic_cast<const Package*>(app.project); }

  /// The package of that name. Without a name, this one; a library also finds the files of any app that it is built
  /// into.
  std::vector<const App*> possible_owners(std::string_view package, const App& app, const FileIndex& index) const {
    std::vector<const App*> owners;
    if (package.empty()) owners.push_back(&app);
    const bool is_library = !has_entry(source_, root, "lib/main.dart");
    for (const App& other : index.apps)
      if (package_of(other) != nullptr && (package.empty() ? is_library : package_of(other)->pubspec_.name == package))
        owners.push_back(&other);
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
  const Edition* edition = player.edition_for(flutter.id);
  if (edition == nullptr) return std::nullopt;
  const std::string pubspec = text::to_lower(io::text_if_any(source, path::join(folder, pubspec_name)));
  for (const std::string_view package : edition->packages)
    if (pubspec.find(fmt::format(" {}:", package)) != std::string::npos) return Runtime{edition->name};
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
