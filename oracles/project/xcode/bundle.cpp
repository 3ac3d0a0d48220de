#include "oracles/project/xcode/bundle.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/tree.hpp"
#include "oracles/project/xcode/property_list.hpp"

namespace animaudit::project::xcode {
namespace {

std::string word(const Json& object, std::string_view key) {
  const Json& value = io::field(object, key);
  return value.is_string() ? value.get<std::string>() : "";
}

std::vector<std::string> words(const Json& object, std::string_view key) {
  std::vector<std::string> all;
  for (const Json& each : io::field(object, key))
    if (each.is_string()) all.push_back(each.get<std::string>());
  return all;
}

}  // namespace

class Bundle::ProjectReader {
 public:
  ProjectReader(const Json& objects, std::string root, Bundle& bundle) : root_(std::move(root)), bundle_(bundle) {
    for (const auto& [id, object] : objects.items()) {
      objects_[id] = &object;
      if (word(object, "isa") == "PBXProject") project_ = &object;
      for (const std::string& child : words(object, "children")) parents_[child] = id;
    }
  }

  void run() && {
    bool has_phases = false;
    for (const auto& [id, target] : objects_) {
      if (word(*target, "isa") != "PBXNativeTarget" || is_test(*target)) continue;
      Target& made = bundle_.targets_[id];
      const std::string type = word(*target, "productType");
      made.runs_alone = type.find("application") != std::string::npos || type.find("extension") != std::string::npos;
      made.is_library = type.find("framework") != std::string::npos || type.ends_with(".bundle");
      if (release_setting(*target, "INCLUDED_SOURCE_FILE_NAMES").empty())
        made.excluded = release_setting(*target, "EXCLUDED_SOURCE_FILE_NAMES");
      for (const std::string& written : release_setting(*target, "DEVELOPMENT_ASSET_PATHS"))
        made.development_paths.push_back(from_project_folder(written));
      for (const std::string& phase : words(*target, "buildPhases")) read_phase(object(phase), made);
      for (const std::string& group : words(*target, "fileSystemSynchronizedGroups")) read_synchronized(group, id);
      has_phases |= !words(*target, "buildPhases").empty();
    }
    for (const auto& [id, each] : objects_) {
      if (word(*each, "isa") == "PBXFileSystemSynchronizedRootGroup") read_memberships(id);
      if (!has_phases && word(*each, comment_key).ends_with(in_resources)) add_build_file(*each, bundle_.targets_[""]);
    }
  }

 private:
  static constexpr std::string_view in_resources = " in Resources";

  static bool is_test(const Json& target) { return word(target, "productType").find("test") != std::string::npos; }

  const Json& object(const std::string& id) const {
    static const Json none;
    const auto found = objects_.find(id);
    return found != objects_.end() ? *found->second : none;
  }

  /// Nothing for what lies under a build setting's folder.
  std::optional<std::string> path_of(std::string id) const {
    std::string below = ".";
    for (std::size_t steps = 0; steps < objects_.size() && objects_.contains(id); ++steps) {
      const std::string base = word(object(id), "sourceTree");
      if (const std::string own = word(object(id), "path"); !own.empty()) below = path::join(own, below);
      if (base != "<group>" && base != "SOURCE_ROOT") break;
      if (base == "SOURCE_ROOT" || !parents_.contains(id)) return path::join(root_, below);
      id = parents_.at(id);
    }
    return std::nullopt;
  }

  /// The words of a setting. A target takes the project's, unless it has its own.
  std::vector<std::string> release_setting(const Json& target, std::string_view key) const {
    static const RE2 quoted_or_bare(R"re("([^"]*)"|((?:\\ |[^\s"])+))re");
    std::vector<std::string> all;
    for (const Json* owner : {&target, project_}) {
      const Json& settings = release_settings_of(*owner);
      std::vector<std::string> lines = words(settings, key);
      lines.push_back(word(settings, key));
      std::string quoted;
      std::string bare;
      for (const std::string& line : lines)
        for (re2::StringPiece rest(line); RE2::FindAndConsume(&rest, quoted_or_bare, &quoted, &bare);) {
          std::erase(bare, '\\');
          all.push_back(quoted + bare);
        }
      if (std::erase(all, "$(inherited)") == 0 && settings.contains(key)) break;
    }
    return all;
  }

  const Json& release_settings_of(const Json& owner) const {
    for (const std::string& id : words(object(word(owner, "buildConfigurationList")), "buildConfigurations"))
      if (word(object(id), "name") == "Release") return io::field(object(id), "buildSettings");
    return object("");
  }

  std::string from_project_folder(std::string written) const {
    static const RE2 project_folder(R"(^\$[({]?(?:SRCROOT|PROJECT_DIR|SOURCE_ROOT)[)}]?/)");
    RE2::Replace(&written, project_folder, "");
    return path::join(root_, written);
  }

  void add_build_file(const Json& build_file, Target& target) const {
    const std::string reference = word(build_file, "fileRef");
    // A variant group has one file for each language.
    std::vector<std::string> references = words(object(reference), "children");
    if (references.empty()) references.push_back(reference);
    for (const std::string& each : references) {
      const std::string comment = word(build_file, comment_key);
      if (const auto path = path_of(each)) {
        target.files.insert(*path);
      } else if (comment.ends_with(in_resources)) {
        target.names.insert(comment.substr(0, comment.size() - in_resources.size()));
      }
    }
  }

  void read_phase(const Json& phase, Target& target) {
    const std::string kind = word(phase, "isa");
    if (kind == "PBXShellScriptBuildPhase") bundle_.scripts_.push_back(word(phase, "shellScript"));
    for (const std::string& build_file : words(phase, "files")) {
      if (kind == "PBXResourcesBuildPhase" || kind == "PBXCopyFilesBuildPhase")
        add_build_file(object(build_file), target);
      if (kind == "PBXSourcesBuildPhase")
        target.sources.insert(path_of(word(object(build_file), "fileRef")).value_or("?"));
    }
  }

  /// For a target that has the folder, an exception takes a file out.
  void read_synchronized(const std::string& group, const std::string& target) {
    FlatFolder folder{path_of(group).value_or(root_)};
    for (const std::string& set : words(object(group), "exceptions"))
      for (const std::string& member : words(object(set), "membershipExceptions"))
        if (word(object(set), "target") == target) folder.exceptions.insert(path::join(folder.path, "./" + member));
    for (const std::string& whole : words(object(group), "explicitFolders")) {
      if (folder.exceptions.insert(path::join(folder.path, whole)).second)
        bundle_.targets_[target].files.insert(path::join(folder.path, whole));
    }
    bundle_.targets_[target].flat_folders.push_back(std::move(folder));
  }

  /// For any other target, an exception puts a file in.
  void read_memberships(const std::string& group) {
    for (const std::string& set : words(object(group), "exceptions")) {
      const Json& target = object(word(object(set), "target"));
      if (is_test(target) || std::ranges::count(words(target, "fileSystemSynchronizedGroups"), group) > 0) continue;
      for (const std::string& member : words(object(set), "membershipExceptions"))
        bundle_.targets_[word(object(set), "target")].files.insert(
            path::join(path_of(group).value_or(root_), "./" + member));
    }
  }

  std::string root_;
  Bundle& bundle_;
  std::map<std::string, const Json*> objects_;
  std::map<std::string, std::string> parents_;
  const Json* project_ = &object("");
};

Bundle::Bundle(const io::Source& source, const std::string& manifest) {
  const std::string text = io::text_if_any(source, manifest);
  if (manifest.ends_with(".swift")) {
    title_ = manifest;
    read_package(source, manifest, text);
    return;
  }
  title_ = path::parent(manifest);
  const Json list = read_property_list(text);
  is_understood_ = io::field(list, "objects").is_object();
  if (is_understood_) ProjectReader(io::field(list, "objects"), path::parent(title_), *this).run();
}

void Bundle::read_package(const io::Source& source, const std::string& manifest, const std::string& text) {
  static const RE2 target(R"(\.(?:target|executableTarget)\s*\()");
  static const RE2 resource(R"re(\.(process|copy)\s*\(\s*(?:"([^"\\]*)")?)re");
  is_understood_ = RE2::PartialMatch(text, target);
  std::vector<std::string> copied;
  std::vector<std::string> processed;
  std::string rule;
  std::string written;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, resource, &rule, &written);) {
    std::string name = path::join(".", written);
    while (name.starts_with("../")) name.erase(0, 3);
    is_understood_ &= name != "." && name != "..";
    (rule == "copy" ? copied : processed).push_back(name);
  }
  static const RE2 target_name(R"re(\.(?:target|executableTarget)\s*\(\s*name:\s*"([^"]+)")re");
  if (text.find("\"../") == std::string::npos)
    for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, target_name, &written);)
      package_targets_.insert(written);
  Target& package = targets_[""];
  // Swift Playgrounds keeps a whole app in a package.
  package.is_library = text.find(".iOSApplication") == std::string::npos;
  // A resource is named from its target's folder, which the manifest may put anywhere.
  Tree{source}.walk(path::parent(manifest), [&](const std::string& path, const io::Entry& entry) {
    const auto is_named = [&](const std::string& name) { return ("/" + path).ends_with("/" + name); };
    if (std::any_of(copied.begin(), copied.end(), is_named) || entry.name.ends_with(".xcassets"))
      package.files.insert(path);
    if (std::any_of(processed.begin(), processed.end(), is_named)) package.flat_folders.push_back({path});
    return true;
  });
}

std::string_view Bundle::package_target_of(const std::string& path) const {
  for (const std::string& target : package_targets_)
    if (path::is_within(path, path::join(path::parent(title_), "Sources/" + target))) return target;
  return {};
}

bool Bundle::Target::is_for_development(const std::string& path) const {
  return std::ranges::any_of(development_paths, [&](const std::string& each) { return path::is_within(path, each); });
}

bool Bundle::is_development_asset(const std::string& file) const {
  return std::ranges::any_of(targets_, [&](const auto& each) { return each.second.is_for_development(file); });
}

bool Bundle::Target::has(const std::string& path) const {
  return files.contains(path) || names.contains(std::string(path::file_name(path)));
}

bool Bundle::Target::has_in_folder(const std::string& path) const {
  const auto takes_it_out = [&](const std::string& exception) { return path::is_within(path, exception); };
  return std::ranges::any_of(flat_folders, [&](const FlatFolder& folder) {
    return path::is_within(path, folder.path) && std::ranges::none_of(folder.exceptions, takes_it_out);
  });
}

std::optional<std::string> Bundle::Target::name_of(const std::string& file) const {
  const auto leaves_it_out = [&](const std::string& each) {
    return pattern::name_matches(each, path::file_name(file));
  };
  if (std::ranges::any_of(excluded, leaves_it_out) || is_for_development(file)) return std::nullopt;
  const std::string holder = path::parent(file);
  const bool is_data_set = holder.ends_with(".dataset");
  std::string flat_name(is_data_set ? path::stem(holder) : path::file_name(file));
  if (has(file)) return flat_name;
  for (std::string folder = holder; path::file_name(folder) != ".." && folder != path::parent(folder);
       folder = path::parent(folder))
    if (has(folder)) return is_data_set ? flat_name : path::relative(file, path::parent(folder));
  return has_in_folder(file) ? std::optional(flat_name) : std::nullopt;
}

std::optional<std::string> Bundle::name_of(const std::string& file, const std::string& code,
                                           FileName::Bundle asked) const {
  const bool is_own_package = title_.ends_with(".swift") && path::is_within(code, path::parent(title_));
  const bool is_other_target = !package_target_of(file).empty() && !package_target_of(code).empty() &&
                               package_target_of(file) != package_target_of(code);
  if (asked == FileName::Bundle::module && (!is_own_package || is_other_target)) return std::nullopt;
  const auto runs_code = [&](const auto& each) { return each.second.runs_alone && each.second.compiles(code); };
  const bool is_placed = !code.empty() && std::ranges::any_of(targets_, runs_code);
  for (const auto& each : targets_) {
    if (asked == FileName::Bundle::main && each.second.is_library) continue;
    if (auto name = each.second.name_of(file); name && (!is_placed || !each.second.runs_alone || runs_code(each)))
      return name;
  }
  return std::nullopt;
}

std::set<std::string> Bundle::listed() const {
  std::set<std::string> all;
  for (const auto& [id, target] : targets_) all.insert(target.files.begin(), target.files.end());
  return all;
}

bool Bundle::may_add(const std::string& file) const {
  static const RE2 copies(R"(\b(?:cp|rsync|ditto)\s)");
  const auto may_copy_it = [&](const std::string& script) {
    return RE2::PartialMatch(script, copies) && (script.find(path::extension(file)) != std::string::npos ||
                                                 script.find(path::file_name(path::parent(file))) != std::string::npos);
  };
  return !is_understood_ || std::any_of(scripts_.begin(), scripts_.end(), may_copy_it);
}

}  // namespace animaudit::project::xcode
