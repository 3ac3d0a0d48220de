#include "runner/workspace/discovery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "checks/registry.hpp"
#include "oracles/archives.hpp"
#include "oracles/foreign.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/text.hpp"
#include "runner/workspace/golden_store.hpp"
#include "runner/workspace/skipped_folders.hpp"
#include "runner/workspace/survey.hpp"

namespace animaudit::runner {
namespace {

/// macOS puts a "._NAME" of metadata beside each file on a foreign disk or in an archive.
bool is_metadata_twin(std::string_view name) { return name.starts_with("._"); }

std::optional<FoundFile> as_foreign(const io::Source& source, const std::string& path) {
  auto foreign = foreign_format(source, path);
  if (!foreign) foreign = archived_animation(source, path);
  if (!foreign || is_golden_file(source, path)) return std::nullopt;
  const std::string message =
      fmt::format("was not checked: animaudit does not read {}; {}", foreign->name, foreign->way_forward);
  return FoundFile{.path = path, .failure = io::ReadError(io::Fault::unsupported, message)};
}

std::optional<FoundFile> classify(const Workspace& workspace, const std::string& path, std::uint64_t size,
                                  bool is_named) {
  if (const Format* format =
          format_of_file(workspace.source(), path, is_named, [&] { return workspace.load_options(path); }))
    return FoundFile{.path = path, .format = format, .size = size};
  return as_foreign(workspace.source(), path);
}

std::uint64_t size_of(const std::vector<io::Entry>& entries) {
  std::uint64_t size = 0;
  for (const io::Entry& entry : entries) size += entry.size;
  return size;
}

bool is_frame_of(const Format& format, const io::Entry& entry) {
  const auto& extensions = format.folder->frame_extensions;
  return entry.type == io::EntryType::file &&
         std::find(extensions.begin(), extensions.end(), path::extension(entry.name)) != extensions.end();
}

/// For a path that was named and does not exist.
std::string_view likely_slip(const std::string& root) {
  if (checks::find_rule(root) != nullptr) return " as a path; a list of rules takes commas";
  return root.find('*') != std::string::npos ? "; the shell did not expand it, so name its folder" : "";
}

class Search {
 public:
  Search(const Workspace& workspace, const GoldenStore* goldens, SurveyKinds surveys, SecondWays second_ways)
      : workspace_(workspace),
        source_(workspace.source()),
        goldens_(goldens),
        surveys_(surveys),
        second_ways_(second_ways) {}

  Discovery run(const std::vector<std::string>& roots) && {
    for (const SurveyKind* kind : surveys_) result_.sighted[kind] = {};
    if (!surveys_.empty()) result_.listings = std::make_shared<io::ListingCache>(source_);
    if (goldens_ != nullptr) blessed_ = goldens_->assets_under(roots);
    for (const std::string& root : roots) {
      const io::Entry entry = source_.stat(root);
      if (entry.type == io::EntryType::missing)
        throw UserError(fmt::format("{} does not exist{}", root, likely_slip(root)));
      choose_excludes(root);
      const bool is_new_folder = entry.type == io::EntryType::folder && !seen_.contains(source_.identity(root));
      const std::size_t found_before = found_count();
      if (entry.type == io::EntryType::folder) {
        result_.folders.push_back(root);
        enter(root, source_.identity(root));
      } else if (seen_.insert(source_.identity(root)).second) {
        FoundFile found = identify(workspace_, root);
        add(found.format != nullptr ? found : as_blessed(root, entry.size, false).value_or(found), true);
      }
      // Links come last, so that a file with a path of its own goes by that path.
      for (; !links_.empty(); links_.pop_front()) follow(links_.front().first, links_.front().second);
      if (is_new_folder && found_count() == found_before && roots.size() > 1) result_.barren_roots.insert(root);
    }
    return std::move(result_);
  }

 private:
  std::size_t found_count() const { return result_.files.size() + result_.packages.size() + sighted_folders_; }

  /// Naming an excluded folder overrides the patterns that exclude it.
  void choose_excludes(const std::string& root) {
    excludes_ = workspace_.config().exclude;
    const std::string place = workspace_.policy().in_project(root);
    if (place != ".")
      std::erase_if(excludes_, [&](const std::string& pattern) { return pattern::covers(pattern, place); });
  }

  bool is_excluded(const std::string& path) {
    if (excludes_.empty()) return false;
    const std::string place = workspace_.policy().place_of(path);
    bool excluded = false;
    for (const std::string& pattern : excludes_) {
      if (!pattern::covers(pattern, place)) continue;
      result_.used_excludes.insert(pattern);
      excluded = true;
    }
    return excluded;
  }

  void follow(const std::string& link, const io::Entry& entry) {
    const std::string target = source_.identity(link);
    const bool is_loop = path::is_within(source_.identity(path::parent(link)), target);
    if (is_loop) return;
    if (entry.type == io::EntryType::folder && seen_.contains(target)) return add_second_ways(link, target);
    visit(link, entry, target);
  }

  void visit(const std::string& path, const io::Entry& entry, const std::string& identity) {
    if (entry.type == io::EntryType::folder) return enter(path, identity);
    show_to_surveys(path, identity, entry, false);
    auto found = classify(workspace_, path, entry.size, false);
    if (auto blessed = found && found->format != nullptr ? std::nullopt : as_blessed(path, entry.size, false))
      found = std::move(blessed);
    if (!found) return;
    found->is_real = !entry.is_link && identity == workspace_.absolute(path);
    if (seen_.insert(identity).second || is_held_to_more(path, identity)) return add(std::move(*found), false);
    if (entry.is_link) add_second_way(std::move(*found));
  }

  /// A golden belongs to a path, so that a link that is pointed elsewhere fails it.
  void add_second_way(FoundFile found) {
    const bool is_wanted = second_ways_ == SecondWays::all || blessed_.contains(found.path);
    if (!is_wanted || found.format == nullptr || found.format == &package_format) return;
    found.is_second_way = true;
    found.is_real = false;
    if (seen_.insert(workspace_.absolute(found.path) + "/link").second) result_.files.push_back(std::move(found));
  }

  /// The assets that were found in the folder that `link` leads to.
  void add_second_ways(const std::string& link, const std::string& target) {
    if (second_ways_ != SecondWays::all && !path::has_any_within(blessed_, link)) return;
    for (FoundFile found : std::vector(result_.files)) {
      const std::string real = source_.identity(found.path);
      if (found.is_second_way || !path::is_within(real, target)) continue;
      found.path = path::join(link, path::relative(real, target));
      if (!is_excluded(found.path)) add_second_way(std::move(found));
    }
  }

  /// What was blessed stays in the audit, wherever it lies.
  bool is_skipped(const std::string& folder, const std::vector<io::Entry>& beside) {
    const SkippedFolders::Reason reason = result_.skipped->why(folder, beside);
    if (reason != SkippedFolders::Reason::ignored_by_git) return reason != SkippedFolders::Reason::none;
    if (path::has_any_within(blessed_, folder)) return false;
    if (seems_to_hold_assets(source_, folder)) result_.ignored_folders.push_back(folder);
    return true;
  }

  /// Whether a link to a file that is audited already has settings of its own.
  bool is_held_to_more(const std::string& link, const std::string& identity) {
    const std::string target = path::relative(identity, source_.identity("."));
    if (target == link) return false;
    const auto settings = workspace_.policy().layers_for(target);
    const auto own = workspace_.policy().layers_for(link);
    const auto is_shared = [&](const checks::Layer* layer) {
      return std::find(settings.begin(), settings.end(), layer) != settings.end();
    };
    return !std::all_of(own.begin(), own.end(), is_shared) && seen_.insert(workspace_.absolute(link) + "/link").second;
  }

  /// Its old reader can say what became of it.
  std::optional<FoundFile> as_blessed(const std::string& path, std::uint64_t size, bool is_folder) const {
    const Format* format = blessed_.contains(path) ? goldens_->format_of(path, is_folder) : nullptr;
    return format != nullptr ? std::optional(FoundFile{.path = path, .format = format, .size = size}) : std::nullopt;
  }

  const Format* format_of(const std::string& folder, const std::vector<io::Entry>& entries) const {
    if (const Format* format = format_of_folder(source_, folder, entries, options_)) return format;
    const auto blessed = as_blessed(folder, 0, true);
    const bool has_frames = blessed && std::any_of(entries.begin(), entries.end(), [&](const io::Entry& entry) {
                              return is_frame_of(*blessed->format, entry);
                            });
    return has_frames ? blessed->format : nullptr;
  }

  void show_to_surveys(const std::string& path, const std::string& identity, const io::Entry& entry,
                       bool is_empty_folder) {
    const SearchEntry seen{source_, path, identity, entry, is_empty_folder, seen_};
    for (const SurveyKind* kind : surveys_) {
      if (kind->looks_for == nullptr || !kind->looks_for(seen)) continue;
      result_.sighted[kind].push_back(path);
      if (seen.is_folder() && !is_empty_folder) ++sighted_folders_;
    }
  }

  /// A package gives way to the assets in it.
  void add(FoundFile found, bool is_named) {
    // From a subfolder, a search of the project comes back down through "..".
    if (found.path.starts_with("../")) found.path = workspace_.from_project(workspace_.policy().in_project(found.path));
    const bool is_folder = found.format != nullptr && found.format->folder;
    if (is_folder && !seen_.insert(source_.identity(found.path) + "/.").second) return;
    if (found.format != &package_format) return result_.files.push_back(std::move(found));
    try {
      result_.packages.push_back(
          {found.path, is_named, packaged_animations(source_, found.path, workspace_.load_options(found.path).limits)});
      for (const Member& file : result_.packages.back().files) {
        if (is_excluded(file.path) || !seen_.insert(source_.identity(file.path)).second) continue;
        auto member = file.format != nullptr ? FoundFile{.path = file.path, .format = file.format, .size = file.size}
                                             : as_foreign(source_, file.path);
        if (member) result_.files.push_back(std::move(*member));
      }
    } catch (const io::ReadError& error) {
      found.failure = error;
      result_.files.push_back(std::move(found));
    }
  }

  void enter(const std::string& folder, const std::string& identity) {
    if (!seen_.insert(identity).second) return;
    std::vector<io::Entry> entries;
    try {
      entries = result_.listings ? result_.listings->list(folder) : source_.list(folder);
    } catch (const io::ReadError& error) {
      add({.path = folder, .failure = error}, false);
    }
    const Format* format = format_of(folder, entries);
    if (format != nullptr) add({.path = folder, .format = format, .size = size_of(entries)}, false);
    show_to_surveys(folder, identity, {.type = io::EntryType::folder}, entries.empty());
    const std::string path_start = folder == "." ? "" : folder + '/';
    const std::string identity_start = identity == "/" ? identity : identity + '/';
    for (const io::Entry& entry : entries) {
      if (format != nullptr && is_frame_of(*format, entry)) continue;
      const std::string path = path_start + entry.name;
      if (is_excluded(path) ||
          (entry.type == io::EntryType::folder ? is_skipped(path, entries) : is_metadata_twin(entry.name)))
        continue;
      if (entry.is_link) {
        links_.emplace_back(path, entry);
      } else {
        visit(path, entry, identity_start + entry.name);
      }
    }
  }

  const Workspace& workspace_;
  const io::Source& source_;
  const GoldenStore* goldens_;
  SurveyKinds surveys_;
  SecondWays second_ways_;
  std::set<std::string> blessed_;
  LoadOptions options_ = workspace_.load_options(".");
  std::vector<std::string> excludes_;
  std::set<std::string> seen_;
  std::deque<std::pair<std::string, io::Entry>> links_;
  std::size_t sighted_folders_ = 0;
  Discovery result_{.skipped = std::make_shared<SkippedFolders>(workspace_)};
};

}  // namespace

Discovery discover(const Workspace& workspace, const std::vector<std::string>& roots, const GoldenStore* goldens,
                   SurveyKinds surveys, SecondWays second_ways) {
  Discovery discovery = Search(workspace, goldens, surveys, second_ways).run(roots);

  std::sort(discovery.files.begin(), discovery.files.end(),
            [](const FoundFile& a, const FoundFile& b) { return a.path < b.path; });
  return discovery;
}

bool is_excluded(const Workspace& workspace, const std::string& path) {
  return std::ranges::any_of(workspace.config().exclude, [&](const std::string& pattern) {
    return pattern::covers(pattern, workspace.policy().in_project(path));
  });
}

bool would_be_searched(const Workspace& workspace, const std::vector<std::string>& roots, const std::string& path) {
  const auto leads_there = [&](const std::string& root) {
    return path::is_within(workspace.absolute(path), workspace.absolute(root));
  };
  return std::any_of(roots.begin(), roots.end(), leads_there) && !is_excluded(workspace, path);
}

void mention_ignored_folders(const Workspace& workspace, const Discovery& discovery) {
  if (discovery.ignored_folders.empty()) return;
  workspace.request().tell(fmt::format("git ignores {}, so that was not searched; name a path to audit it",
                                       text::listing(discovery.ignored_folders, 3)));
}

std::optional<std::size_t> index_of(const std::vector<FoundFile>& files, const std::string& path) {
  const auto found =
      std::lower_bound(files.begin(), files.end(), path,
                       [](const FoundFile& file, const std::string& wanted) { return file.path < wanted; });
  return found != files.end() && found->path == path ? std::optional(static_cast<std::size_t>(found - files.begin()))
                                                     : std::nullopt;
}

FoundFile identify(const Workspace& workspace, const std::string& path) {
  const io::Source& source = workspace.source();
  const io::Entry entry = source.stat(path);
  const std::uint64_t size = entry.size;
  if (entry.type == io::EntryType::folder) {
    try {
      if (const Format* format = format_of_folder(source, path, source.list(path), workspace.load_options(path)))
        return {.path = path, .format = format};
    } catch (const io::ReadError& error) {
      return {.path = path, .failure = error};
    }
    return {.path = path,
            .failure = io::ReadError(io::Fault::unsupported,
                                     "is a folder, and no asset itself; name one asset, or use `animaudit check`")};
  }
  if (const Format* format = format_of_part(source, path, workspace.load_options(path)))
    return {.path = path::parent(path), .format = format};
  if (auto found = classify(workspace, path, size, true)) return std::move(*found);
  if (const Format* format = format_by_content(source, path)) return {.path = path, .format = format, .size = size};
  if (const auto advice = advice_on(source, path))
    return {.path = path, .failure = io::ReadError(io::Fault::unsupported, "was not checked: " + *advice)};
  return {.path = path,
          .failure = io::ReadError(
              io::Fault::unsupported,
              fmt::format("was not checked: it is no kind of asset that animaudit reads ({})", known_extensions()))};
}

}  // namespace animaudit::runner
