#include "runner/surveys/checkout_survey.hpp"

#include <algorithm>

#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/tree.hpp"
#include "runner/gate/selection.hpp"
#include "runner/git/repository.hpp"
#include "runner/workspace/golden_store.hpp"

namespace animaudit::runner {
namespace {

using Absent = checks::AbsentFiles::File;
using Cause = checks::AbsentFiles::Cause;

/// Calls `test` on a folder and each one above it, until it holds.
template <class Test>
bool in_any_folder_up(std::string folder, Test test) {
  while (!test(folder)) {
    if (path::parent(folder) == folder) return false;
    folder = path::parent(folder);
  }
  return true;
}

/// Told from the file, so that a plain run needs no git.
bool is_submodule(const io::Source& source, const std::string& absolute) {
  constexpr std::size_t longest_list = 1U << 20U;
  return in_any_folder_up(path::parent(absolute), [&](const std::string& folder) {
    const std::string list = io::peek(source, path::join(folder, ".gitmodules"), longest_list);
    const std::vector<std::string_view> lines = text::split(list, '\n');
    return std::any_of(lines.begin(), lines.end(), [&](std::string_view line) {
      const std::size_t equals = line.find('=');
      if (equals == std::string_view::npos || text::trim(line.substr(0, equals)) != "path") return false;
      std::string place(text::trim(line.substr(equals + 1)));
      std::erase(place, '"');
      return path::join(folder, place) == absolute;
    });
  });
}

bool is_placeholder(const SearchEntry& seen) {
  constexpr std::size_t longest_pointer = 1024;
  const io::Entry& entry = seen.entry;
  if (seen.is_folder()) return seen.is_empty_folder && is_submodule(seen.source, seen.identity);
  if (entry.type == io::EntryType::other)
    return entry.is_link &&
           !project::is_written_by_a_tool(entry.name, project::entries_of(seen.source, path::parent(seen.path)));
  return entry.size < longest_pointer && may_be_asset(seen.path) &&
         io::is_lfs_pointer(io::peek(seen.source, seen.path, longest_pointer));
}

std::vector<std::string> left_out_of_checkout(const Workspace& workspace) {
  const std::string& here = workspace.policy().working_directory;
  // In a linked work tree, .git is a file, and only git knows where its settings are.
  const bool may_be_sparse = in_any_folder_up(here, [&](const std::string& folder) {
    return workspace.source().stat(path::join(folder, ".git")).type == io::EntryType::file ||
           workspace.source().stat(path::join(folder, ".git/info/sparse-checkout")).type == io::EntryType::file;
  });
  const auto repository = may_be_sparse ? git::Repository::find(here) : std::nullopt;
  std::vector<std::string> paths = repository ? repository->left_out() : std::vector<std::string>{};
  for (std::string& each : paths) each = path::relative(path::join(repository->root(), each), here);
  return paths;
}

class CheckoutSurvey final : public Survey {
 public:
  CheckoutSurvey(const Workspace& workspace, const Discovery& discovery, const std::vector<std::string>& sighted)
      : workspace_(workspace) {
    for (const std::string& path : sighted) {
      // What has an asset's name has an error of its own.
      if (index_of(discovery.files, path)) continue;
      const io::EntryType type = workspace.source().stat(path).type;
      const Cause cause = type == io::EntryType::folder ? Cause::submodule
                          : type == io::EntryType::file ? Cause::pointer
                                                        : Cause::link;
      absent_.files.push_back({path, cause});
    }
    add_sparse(discovery);
  }

  void select(Selection& selection, Notes& /*notes*/) override {
    for (Absent& file : absent_.files) {
      file.has_changed = selection.changes().touch(file.path);
      // A buffer says nothing of itself, and a glTF beside it may have changed with it.
      file.is_animation |= file.has_changed && path::extension(file.path) == ".bin";
    }
    std::erase_if(absent_.files, [&](const Absent& file) {
      return !file.has_changed && !(file.cause == Cause::link && selection.has_removals());
    });
  }

  Views finish(Notes& /*notes*/) override {
    std::erase_if(absent_.files, [](const Absent& file) {
      return file.cause == Cause::sparse && !file.is_animation && !file.has_changed;
    });
    return absent_.files.empty() ? Views{} : Views{View::of(absent_)};
  }

  io::Observations observed() const override {
    io::Observations all;
    for (const Absent& file : absent_.files) all[file.path].content = true;
    return all;
  }

 private:
  void add_sparse(const Discovery& discovery) {
    const std::vector<std::string> left_out = left_out_of_checkout(workspace_);
    if (left_out.empty()) return;
    const std::vector<std::string> roots = workspace_.roots(workspace_.request().paths);
    const auto goldens = workspace_.config().golden_folder ? std::make_unique<GoldenStore>(workspace_) : nullptr;
    for (const std::string& path : left_out) {
      if (const auto asset = goldens ? goldens->asset_of(path) : std::nullopt) {
        if (path.ends_with(".json") && index_of(discovery.files, *asset))
          absent_.files.push_back({*asset, Cause::golden, true});
      } else if (would_be_searched(workspace_, roots, path)) {
        absent_.files.push_back({path, Cause::sparse, is_named_as_animation(path)});
      }
    }
  }

  const Workspace& workspace_;
  checks::AbsentFiles absent_;
};

}  // namespace

checks::AbsentFiles outside_checkout(const Workspace& workspace, const std::vector<std::string>& roots,
                                     const git::Changes& changes) {
  checks::AbsentFiles absent;
  for (const std::string& path : left_out_of_checkout(workspace))
    if (changes.has(path) && would_be_searched(workspace, roots, path))
      absent.files.push_back({path, Cause::sparse, is_named_as_animation(path) || may_be_asset(path), true});
  return absent;
}

void drop_those_not_checked_out(const Workspace& workspace, std::vector<std::string>& paths) {
  if (paths.empty()) return;
  const std::vector<std::string> left_out = left_out_of_checkout(workspace);
  const auto is_empty_submodule = [&](const std::string& folder) {
    return workspace.source().stat(folder).type == io::EntryType::folder && workspace.source().list(folder).empty() &&
           is_submodule(workspace.source(), folder);
  };
  std::erase_if(paths, [&](const std::string& path) {
    return std::any_of(left_out.begin(), left_out.end(),
                       [&](const std::string& each) { return path::is_within(each, path); }) ||
           in_any_folder_up(workspace.absolute(path), is_empty_submodule);
  });
}

const SurveyKind checkout_survey{.make = [](const Workspace& workspace, const Discovery& discovery,
                                            const std::vector<std::string>& sighted) -> std::unique_ptr<Survey> {
                                   return std::make_unique<CheckoutSurvey>(workspace, discovery, sighted);
                                 },
                                 .looks_for = is_placeholder};

}  // namespace animaudit::runner
