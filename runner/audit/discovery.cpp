#include "runner/audit/discovery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "runner/surveys/surveys.hpp"

namespace animaudit::runner {
namespace {

bool is_skipped_folder(std::string_view name) {
  return name.starts_with('.') || name == "node_modules" || name == "build";
}

/// macOS puts a "._NAME" of metadata beside each file on a foreign disk or in an archive.
bool is_metadata_twin(std::string_view name) { return name.starts_with("._"); }

std::optional<Found> classify(const Workspace& workspace, const std::string& path, std::uint64_t size, bool is_named) {
  const io::Source& source = workspace.source();
  if (const Format* format = format_of_file(source, path, is_named, [&] { return workspace.load_options(path); }))
    return Found{.path = path, .format = format, .size = size};
  const auto foreign = foreign_format(source, path);
  if (!foreign) return std::nullopt;
  return Found{.path = path,
               .failure = io::ReadError(io::Fault::unsupported,
                                        fmt::format("was not checked: animaudit does not read {}", *foreign))};
}

std::uint64_t size_of(const std::vector<io::Entry>& entries) {
  std::uint64_t size = 0;
  for (const io::Entry& entry : entries) size += entry.size;
  return size;
}

class Search {
 public:
  explicit Search(const Workspace& workspace) : workspace_(workspace), source_(workspace.source()) {}

  Discovery run(const std::vector<std::string>& roots) && {
    for (const SurveyKind* kind : survey_kinds()) result_.sighted[kind] = {};
    for (const std::string& root : roots) {
      const io::Entry entry = source_.stat(root);
      if (entry.type == io::EntryType::missing) throw UserError(fmt::format("{} does not exist", root));
      choose_excludes(root);
      const bool is_new_folder = entry.type == io::EntryType::folder && !seen_.contains(source_.identity(root));
      const std::size_t found_before = found_count();
      if (entry.type == io::EntryType::folder) {
        enter(root, source_.identity(root));
      } else if (seen_.insert(source_.identity(root)).second) {
        add(identify(workspace_, root), true);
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
    if (!is_loop) visit(link, entry, target);
  }

  void visit(const std::string& path, const io::Entry& entry, const std::string& identity) {
    if (entry.type == io::EntryType::folder) return enter(path, identity);
    show_to_surveys(path, identity, false);
    auto found = classify(workspace_, path, entry.size, false);
    if (found && seen_.insert(identity).second) add(std::move(*found), false);
  }

  void show_to_surveys(const std::string& path, const std::string& identity, bool is_folder) {
    for (const SurveyKind* kind : survey_kinds()) {
      if (kind->looks_for == nullptr || !kind->looks_for({source_, path, identity, is_folder, seen_})) continue;
      result_.sighted[kind].push_back(path);
      if (is_folder) ++sighted_folders_;
    }
  }

  /// A package gives way to the assets in it.
  void add(Found found, bool is_named) {
    // From a subfolder, a search of the project comes back down through "..".
    if (found.path.starts_with("../")) found.path = workspace_.from_project(workspace_.policy().in_project(found.path));
    const bool is_folder = found.format != nullptr && found.format->is_folder != nullptr;
    if (is_folder && !seen_.insert(source_.identity(found.path) + "/.").second) return;
    if (found.format == nullptr || found.format->members == nullptr) return result_.files.push_back(std::move(found));
    try {
      result_.packages.push_back(
          {found.path, is_named,
           found.format->members(source_, found.path, workspace_.load_options(found.path).limits)});
      for (const Member& file : result_.packages.back().files)
        if (!is_excluded(file.path) && seen_.insert(source_.identity(file.path)).second)
          result_.files.push_back({.path = file.path, .format = file.format, .size = file.size});
    } catch (const io::ReadError& error) {
      found.failure = error;
      result_.files.push_back(std::move(found));
    }
  }

  void enter(const std::string& folder, const std::string& identity) {
    if (!seen_.insert(identity).second) return;
    std::vector<io::Entry> entries;
    try {
      entries = source_.list(folder);
    } catch (const io::ReadError& error) {
      add({.path = folder, .failure = error}, false);
    }
    const Format* format = format_of_folder(source_, folder, entries, options_);
    if (format != nullptr) add({.path = folder, .format = format, .size = size_of(entries)}, false);
    show_to_surveys(folder, identity, true);
    for (const io::Entry& entry : entries) {
      if (format != nullptr && entry.type == io::EntryType::file &&
          std::count(format->member_extensions.begin(), format->member_extensions.end(), path::extension(entry.name)) >
              0)
        continue;
      const std::string path = folder == "." ? entry.name : fmt::format("{}/{}", folder, entry.name);
      if (is_excluded(path) ||
          (entry.type == io::EntryType::folder ? is_skipped_folder(entry.name) : is_metadata_twin(entry.name)))
        continue;
      if (entry.is_link) {
        links_.emplace_back(path, entry);
      } else {
        visit(path, entry, fmt::format("{}/{}", identity == "/" ? "" : identity, entry.name));
      }
    }
  }

  const Workspace& workspace_;
  const io::Source& source_;
  LoadOptions options_ = workspace_.load_options(".");
  std::vector<std::string> excludes_;
  std::set<std::string> seen_;
  std::deque<std::pair<std::string, io::Entry>> links_;
  std::size_t sighted_folders_ = 0;
  Discovery result_;
};

}  // namespace

Discovery discover(const Workspace& workspace, const std::vector<std::string>& roots) {
  Discovery discovery = Search(workspace).run(roots);

  std::sort(discovery.files.begin(), discovery.files.end(),
            [](const Found& a, const Found& b) { return a.path < b.path; });
  return discovery;
}

std::optional<std::size_t> index_of(const std::vector<Found>& files, const std::string& path) {
  const auto found = std::lower_bound(files.begin(), files.end(), path,
                                      [](const Found& file, const std::string& wanted) { return file.path < wanted; });
  return found != files.end() && found->path == path ? std::optional(static_cast<std::size_t>(found - files.begin()))
                                                     : std::nullopt;
}

Found identify(const Workspace& workspace, const std::string& path) {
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
              fmt::format("was not checked: it is no kind of asset that animaudit reads ({}), and holds no landmarks",
                          known_extensions()))};
}

}  // namespace animaudit::runner
