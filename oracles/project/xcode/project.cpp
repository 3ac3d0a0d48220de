#include "oracles/project/xcode/project.hpp"

#include <fmt/core.h>

#include <re2/re2.h>
#include <algorithm>
#include <array>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/gradle/source_sets.hpp"
#include "oracles/project/listing.hpp"
#include "oracles/project/xcode/bundle.hpp"
#include "oracles/project/xcode/storyboards.hpp"

namespace animaudit::project::xcode {
namespace {

constexpr std::string_view project_file = "project.pbxproj";

bool is_project_or_package(std::string_view name) { return name.ends_with(".xcodeproj") || name == "Package.swift"; }

/// Tuist and XcodeGen make the Xcode project from a file of their own, and many teams do not commit the result.
bool is_manifest(std::string_view name) {
  return is_project_or_package(name) || name == "Project.swift" || name == "Podfile" || name == "project.yml";
}

std::string manifest_text(const io::Source& source, const std::string& manifest) {
  return io::text_if_any(source, manifest.ends_with(".xcodeproj") ? path::join(manifest, project_file) : manifest);
}

std::vector<std::string> project_files_of(const Project& project) {
  std::vector<std::string> found;
  std::copy_if(project.files.begin(), project.files.end(), std::back_inserter(found),
               [](const std::string& file) { return file.ends_with(project_file); });
  return found;
}

std::vector<Bundle> bundles_of(const io::Source& source, const Project& project) {
  std::vector<Bundle> bundles;
  for (const std::string& manifest : project_files_of(project)) bundles.emplace_back(source, manifest);
  if (has_entry(source, project.root, "Package.swift"))
    bundles.emplace_back(source, path::join(project.root, "Package.swift"));
  return bundles;
}

/// The names of the test targets, which are also those of their folders.
std::set<std::string> test_targets_at(const io::Source& source, const std::string& root) {
  static const RE2 target(
      R"re(/\* ([^*\n]+)\.xctest \*/|\.testTarget\(\s*name:\s*"([^"]+)"|name:\s*"([^"]+)"[^()]*product:\s*\.(?:unit|ui)Tests)re");
  std::set<std::string> names;
  for (const io::Entry& entry : entries_of(source, root)) {
    if (!is_manifest(entry.name)) continue;
    const std::string text = manifest_text(source, path::join(root, entry.name));
    std::array<std::string, 3> found;
    for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, target, found.data(), &found[1], &found[2]);)
      names.insert(found.begin(), found.end());
  }
  return names;
}

IsLeftOut left_out_at(const io::Source& source, const std::string& root) {
  return [&source, tests = test_targets_at(source, root)](const std::string& path, const io::Entry& entry) {
    // SwiftPM's and Tuist's tests lie in Tests, unless a target says otherwise.
    return entry.type == io::EntryType::folder &&
           (tests.contains(entry.name) || (entry.name == "Tests" && !tests.empty()) || is_installed(source, path));
  };
}

bool has_project_or_package(const io::Source& source, const std::string& folder) {
  const std::vector<io::Entry> entries = entries_of(source, folder);
  return std::any_of(entries.begin(), entries.end(),
                     [](const io::Entry& each) { return is_project_or_package(each.name); });
}

/// From the lock file of SwiftPM or CocoaPods, or from a package that asks for one exact version.
Dependency locked_version(const io::Source& source, const std::string& manifest,
                          const std::vector<std::string_view>& packages) {
  const std::string folder = path::parent(manifest);
  const std::string resolved = "xcshareddata/swiftpm/Package.resolved";
  std::vector<std::string> locks{path::join(folder, "Package.resolved"), path::join(folder, "Podfile.lock")};
  for (const io::Entry& entry : entries_of(source, folder))
    if (entry.name.ends_with(".xcworkspace") || entry.name.ends_with(".xcodeproj"))
      locks.push_back(path::join(path::join(folder, entry.name),
                                 entry.name.ends_with(".xcodeproj") ? "project.xcworkspace/" + resolved : resolved));
  for (const std::string& lock : locks) {
    const std::string text = io::text_if_any(source, lock);
    for (const std::string_view package : packages) {
      const RE2 entry(fmt::format(
          R"re((?i)(?:/{0}[\w.-]*",\s*"state"\s*:\s*\{{[^}}]*"version"\s*:\s*"|- {0}(?:-ios)? \()(\d[\w.-]*))re",
          package));
      if (std::string version; RE2::PartialMatch(text, entry, &version)) return {version, lock};
    }
  }
  const std::string package_swift = path::join(folder, "Package.swift");
  for (const std::string_view package : packages) {
    const RE2 exact(fmt::format(R"re((?i)/{}[\w.-]*",\s*(?:exact:|\.exact\()\s*"(\d[\w.-]*))re", package));
    if (std::string version; RE2::PartialMatch(io::text_if_any(source, package_swift), exact, &version))
      return {version, package_swift};
  }
  return {.path = manifest};
}

class AppleProject final : public Project {
 public:
  AppleProject(const Tree& tree, const std::string& folder) : Project(ios, tree.source, folder) {
    list_folder(tree, {code::Language::swift, {".m", ".mm"}, has_project_or_package, left_out_at(source_, root)},
                *this);
    own_name = path::file_name(source_.identity(root));
    manifests = project_files_of(*this);
    for (const char* name : {"Package.swift", "Project.swift", "Podfile", "project.yml"})
      manifests.push_back(path::join(root, name));
  }

  void read_markup(const Player& player, const ReadText& read, Markup& markup) const override {
    for (const std::string& file : files)
      if (file.ends_with(".storyboard") || file.ends_with(".xib")) read_storyboard(player, file, read(file), markup);
  }

  Location locate(const FileName& file, const App& app, const FileIndex& index) const override {
    if (file.way != FileName::Way::bundle) return Project::locate(file, app, index);
    // Code names a resource of a bundle without its ending, unless the call says which it is.
    std::vector<std::string> names;
    for (const std::string_view ending : app.player->endings())
      names.push_back(app.player->is_path(file.name) ? file.name : file.name + std::string(ending));
    std::vector<const Bundle*> all;
    for (const App& each : index.apps)
      if (const auto* other = dynamic_cast<const AppleProject*>(each.project);
          other != nullptr && is_beside(*other, index))
        for (const Bundle& bundle : other->bundles()) all.push_back(&bundle);

    // An app may define a `.module` of its own, and Tuist defines one for each target.
    const FileName::Bundle asked = file.bundle == FileName::Bundle::module && !has_entry(source_, root, "Package.swift")
                                       ? FileName::Bundle::any
                                       : file.bundle;
    const std::string bare = names.front().substr(0, names.front().rfind('.'));
    for (const std::string& copy : candidates(names, index, all))
      for (const Bundle* bundle : all)
        if (const auto name = bundle->name_of(copy, file.from, asked);
            name && (name == bare || std::ranges::count(names, *name) > 0))
          return {.copies = {copy}};
    for (const std::string& name : names) {
      Location location = Project::locate({FileName::Way::guess, name, file.from}, app, index);
      if (location.copies.empty()) continue;
      const std::string& copy = location.copies.front();
      const std::string& owner = index.owner_of(copy).project->root;
      // A package that the app does not list may still be its own, and its resources are in no main bundle.
      if (const auto* other = dynamic_cast<const AppleProject*>(index.owner_of(copy).project);
          other != nullptr && asked == FileName::Bundle::main && !is_beside(*other, index))
        for (const Bundle& bundle : other->bundles())
          if (!bundle.name_of(copy, {}, asked)) all.push_back(&bundle);
      if (is_development_asset(all, copy)) {
        location.is_only_in_debug = true;
        if (!is_development_asset(all, file.from))
          location.unbundled =
              fmt::format("{} is among the DEVELOPMENT_ASSET_PATHS, which an archive leaves out", copy);
        return location;
      }
      location.shipping_doubt = why_not_known(all, owner, copy);
      if (location.shipping_doubt.empty()) location.unbundled = why_not_in(all, owner, copy, name, file);
      return location;
    }
    if (app.player->is_path(bare) &&
        !Project::locate({FileName::Way::guess, bare, file.from}, app, index).copies.empty())
      return {.missing = fmt::format("the call adds the ending to the name, and so asks for {}; write {}",
                                     text::quoted(names.front()), text::quoted(path::stem(bare)))};
    if (std::any_of(files.begin(), files.end(),
                    [&](const std::string& each) { return path::file_name(each) == bare + ".lot"; }))
      return {.elsewhere = "animaudit does not read a file that ends in .lot"};
    return Project::locate({FileName::Way::guess, names.front(), file.from}, app, index);
  }

  std::optional<Version> version_of(std::string_view package) const override {
    return Version::parse(locked_version(source_, path::join(root, "Package.swift"), {package}).version);
  }

  bool ships(const std::string& file) const override {
    return std::any_of(bundles().begin(), bundles().end(),
                       [&](const Bundle& each) { return each.name_of(file).has_value(); });
  }

 private:
  const std::vector<Bundle>& bundles() const {
    if (!bundles_) bundles_ = bundles_of(source_, *this);
    return *bundles_;
  }

  bool is_beside(const Project& other, const FileIndex& index) const {
    return &other == this || index.are_built_together(*this, other) || path::is_within(root, other.root);
  }

  static bool is_development_asset(const std::vector<const Bundle*>& all, const std::string& file) {
    return std::ranges::any_of(all, [&](const Bundle* each) { return each->is_development_asset(file); });
  }

  /// The files that may have one of those names in a bundle. A project may list one that lies outside its folder.
  std::set<std::string> candidates(const std::vector<std::string>& names, const FileIndex& index,
                                   const std::vector<const Bundle*>& all) const {
    const std::string_view stem = path::stem(names.front());
    std::set<std::string> found;
    for (const App& each : index.apps)
      for (const std::string& file : each.animations)
        if (path::stem(file) == stem || path::file_name(path::parent(file)) == fmt::format("{}.dataset", stem))
          found.insert(file);
    for (const Bundle* bundle : all)
      for (const std::string& file : bundle->listed())
        if (path::stem(file) == stem && source_.stat(file).type == io::EntryType::file) found.insert(file);
    return found;
  }

  /// A project that Tuist or XcodeGen makes, or a pod, has no bundle here. Empty if it is known whether the file ships.
  std::string why_not_known(const std::vector<const Bundle*>& all, const std::string& owner,
                            const std::string& file) const {
    if (std::ranges::none_of(all, [&](const Bundle* each) { return path::is_within(each->title(), owner); }))
      return "no Xcode project of this app was found that could list it";
    for (const Bundle* bundle : all)
      if (bundle->may_add(file))
        return fmt::format("{} has a script that copies files, or was not understood", bundle->title());
    for (std::string folder = path::parent(file); path::is_within(folder, owner) && folder != path::parent(folder);
         folder = path::parent(folder))
      for (const io::Entry& entry : entries_of(source_, folder))
        if (entry.name.ends_with(".podspec") || entry.name == "Project.swift")
          return fmt::format("animaudit does not read {}", path::join(folder, entry.name));
    return {};
  }

  static std::string why_not_in(const std::vector<const Bundle*>& all, const std::string& owner,
                                const std::string& file, const std::string& name, const FileName& asked) {
    for (const Bundle* bundle : all) {
      const auto other = bundle->name_of(file, asked.from);
      if (other && !bundle->name_of(file, asked.from, asked.bundle))
        return fmt::format("{} ships in a bundle of {}, and the code asks {}", file, bundle->title(),
                           asked.bundle == FileName::Bundle::main ? "the app's main bundle" : "that of its own target");
      if (other)
        return fmt::format("the bundle has {} as {}, and the code asks for {}", file, text::quoted(*other),
                           text::quoted(name));
      if (bundle->name_of(file))
        return fmt::format("{} ships only in a target that does not compile {}", file, asked.from);
    }
    const auto is_of_owner = [&](const Bundle* each) { return path::is_within(each->title(), owner); };
    return fmt::format("{} is not among the resources of {}", path::file_name(file),
                       (*std::ranges::find_if(all, is_of_owner))->title());
  }

  mutable std::optional<std::vector<Bundle>> bundles_;
};

std::optional<Runtime> runtime_at(const io::Source& source, const Player& player, const std::string& folder,
                                  const std::string& /*start*/) {
  const Edition* edition = player.edition_for(ios.id);
  // A project may have any name, so its folder must be listed. What lies above the working directory, and in no
  // repository, is other people's and always changing, which would empty the cache.
  const bool is_outside =
      path::file_name(folder) == ".." && !has_entry(source, gradle::folders_upward(source, folder).back(), ".git");
  if (edition == nullptr || is_outside) return std::nullopt;
  for (const io::Entry& entry : entries_of(source, folder)) {
    if (!is_project_or_package(entry.name) && entry.name != "Podfile") continue;
    const std::string text = text::to_lower(manifest_text(source, path::join(folder, entry.name)));
    for (const std::string_view package : edition->packages)
      if (text.find(package) != std::string::npos)
        return Runtime{.name = edition->name,
                       .dependency = locked_version(source, path::join(folder, entry.name), edition->packages)};
  }
  return std::nullopt;
}

}  // namespace

const BuildSystem build_system{.is_manifest = is_manifest,
                               .open = [](const Tree& tree, const std::string& folder) -> std::unique_ptr<Project> {
                                 return std::make_unique<AppleProject>(tree, folder);
                               },
                               .left_out_at = left_out_at,
                               .runtime_at = runtime_at};

bool is_installed(const io::Source& source, const std::string& folder) {
  const std::string_view name = path::file_name(folder);
  if (name == "DerivedData") return has_entry(source, folder, "ModuleCache.noindex");
  return (name == "Pods" && has_entry(source, path::parent(folder), "Podfile")) ||
         (name == "Carthage" && has_entry(source, path::parent(folder), "Cartfile"));
}

std::string why_not_in_resources(const io::Source& source, const Project& project, const std::string& file) {
  const std::vector<Bundle> bundles = bundles_of(source, project);
  const auto may_have_it = [&](const Bundle& each) { return each.name_of(file) || each.may_add(file); };
  if (bundles.empty() || std::any_of(bundles.begin(), bundles.end(), may_have_it)) return {};
  return fmt::format("{} is not among the resources of {}", path::file_name(file), bundles.front().title());
}

}  // namespace animaudit::project::xcode
