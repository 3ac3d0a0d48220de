#include "runner/git/repository.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <future>

#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/platform.hpp"
#include "oracles/io/process.hpp"
#include "oracles/io/source.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::runner::git {
namespace {

class GitFailed : public UserError {
  using UserError::UserError;
};

class Capture {
 public:
  Capture() {
    if (file_ == nullptr) throw UserError("cannot make a temporary file for git's output");
  }

  std::FILE* file() const { return file_.get(); }
  std::string text() const {
    std::string bytes;
    std::array<char, 65'536> block;
    bool goes_on = platform::seek(file(), 0);
    while (goes_on) {
      const std::size_t count = std::fread(block.data(), 1, block.size(), file());
      bytes.append(block.data(), count);
      goes_on = count == block.size();
    }
    return bytes;
  }

 private:
  process::File file_{std::tmpfile()};
};

std::vector<std::string_view> records(std::string_view output) {
  std::vector<std::string_view> all = text::split(output, '\0');
  std::erase(all, "");
  return all;
}

/// A record is fields, a tab and a path.
std::pair<std::vector<std::string_view>, std::string> fields_and_path(std::string_view record) {
  const std::size_t tab = record.find('\t');
  std::vector<std::string_view> fields = text::split(record.substr(0, tab), ' ');
  std::erase(fields, "");
  return {fields, std::string(record.substr(tab + 1))};
}

/// Calls `run` with as many of the paths at a time as fit on a command line.
template <class Run>
void in_batches(const std::vector<std::string>& command, const std::vector<std::string>& paths, Run run) {
  constexpr std::size_t longest_command = 30'000;
  for (auto path = paths.begin(); path != paths.end();) {
    std::vector<std::string> batch = command;
    for (std::size_t length = 0; path != paths.end() && length < longest_command; length += (path++)->size() + 3)
      batch.push_back(*path);
    run(std::move(batch));
  }
}

/// Git's index keeps the low 32 bits of each number.
constexpr std::uint64_t index_number_limit = std::uint64_t{1} << 32U;

/// From the lines that `git ls-files --debug` has under a file.
std::uint64_t number_in(std::string_view lines, std::string_view label) {
  const std::size_t at = lines.find(label);
  if (at == std::string_view::npos) return 0;
  lines.remove_prefix(at + label.size());
  return io::parse_count(lines.substr(0, lines.find_first_of("\t\n"))).value_or(0);
}

/// Whether those lines are of the file as it is now. A time in whole seconds proves nothing. Nor does the time of the
/// index itself, since the file may have been written again before the clock moved.
bool tell_of(std::string_view lines, const platform::Stamp& file, const platform::Stamp& index) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(file.changed.time_since_epoch());
  const std::chrono::nanoseconds rest = file.changed.time_since_epoch() - seconds;
  return rest.count() != 0 && file.changed < index.changed &&
         lines.starts_with(fmt::format("  ctime: {}:{}\n", seconds.count(), rest.count())) &&
         number_in(lines, "ino: ") == file.inode % index_number_limit &&
         number_in(lines, "size: ") == file.size % index_number_limit;
}

std::string first_line(std::string_view output) { return std::string(output.substr(0, output.find('\n'))); }

}  // namespace

Repository::Repository(std::string folder) : root_(std::move(folder)) {
  const std::string answer = ask({"rev-parse", "--show-toplevel", "--git-path", "index"});
  index_ = path::join(io::DiskSource().identity(root_), first_line(answer.substr(answer.find('\n') + 1)));
  root_ = io::DiskSource().identity(first_line(answer));
}

std::optional<Repository> Repository::find(const std::string& folder) try {
  return Repository(folder);
} catch (const UserError&) {
  return std::nullopt;
}

std::string Repository::head() const try { return resolve("HEAD"); } catch (const UserError&) {
  return {};
}

bool Repository::is_sparse() const {
  return first_line(ask({"config", "--type=bool", "--default=false", "core.sparseCheckout"})) == "true";
}

bool Repository::never_had(const std::string& path) const {
  return !head().empty() && first_line(ask({"rev-parse", "--is-shallow-repository"})) == "false" &&
         ask({"rev-list", "--max-count=1", "--all", "--", ":(literal)" + path}).empty();
}

std::string Repository::ask(std::vector<std::string> arguments, std::vector<std::string> settings) const {
  const std::string verb = *std::find_if(arguments.begin(), arguments.end(), [](const std::string& argument) {
    return argument != "-c" && argument.find('=') == std::string::npos;
  });
  arguments.insert(arguments.begin(), {"git", "-C", root_, "--no-optional-locks"});
  // These would change what the paths that we name mean.
  for (const char* way : {"LITERAL", "GLOB", "NOGLOB", "ICASE"})
    settings.push_back(fmt::format("GIT_{}_PATHSPECS=0", way));
  const Capture out;
  const Capture err;
  process::Child git({std::move(arguments), std::move(settings), {nullptr, out.file(), err.file()}});
  if (!git.has_started()) throw UserError("this needs git, which is not on the PATH");
  if (git.wait() != 0) {
    const std::string said = err.text();
    std::vector<std::string> lines;
    for (const std::string_view line : text::split(text::trim(said), '\n'))
      if (!line.empty() && lines.size() < 4) lines.emplace_back(text::trim(line));
    throw GitFailed(fmt::format("git {} failed: {}", verb, text::join(lines, " ")));
  }
  return out.text();
}

std::string Repository::resolve(const std::string& revision) const {
  try {
    return first_line(ask({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"}));
  } catch (const GitFailed&) {
    throw UserError(fmt::format("git knows no commit {}; name one branch, tag or commit, and fetch it first",
                                text::quoted(revision)));
  }
}

std::string Repository::fork_point(const std::string& revision) const {
  const std::string name = revision.substr(0, revision.size() - (revision.ends_with("...") ? 3 : 0));
  try {
    return first_line(ask({"merge-base", "--end-of-options", name + "^{commit}", "HEAD"}));
  } catch (const GitFailed&) {
    return resolve(name);
  }
}

/// Without `paths`, for the whole repository.
std::vector<Difference> Repository::ask_for_differences(std::vector<std::string> command, const std::string& commit,
                                                        const std::vector<std::string>& paths) const {
  command.insert(command.end(), {"--name-status", "--no-renames", "--ignore-submodules=none", "-z", commit, "--"});
  for (const std::string& path : paths) command.push_back(":(literal)" + path);
  const std::string listing = ask(std::move(command));
  const std::vector<std::string_view> words = records(listing);
  std::vector<Difference> all;
  for (std::size_t i = 0; i + 1 < words.size(); i += 2) all.push_back({std::string(words[i + 1]), words[i] != "M"});
  return all;
}

/// `git diff` looks at every file again, and starts Git LFS to read one whose times have changed, which takes longer
/// than all else. So the index speaks for the files that are untouched, and a file of another size for itself.
std::vector<Difference> Repository::tracked_differences(const std::string& commit,
                                                        const std::vector<Staged>& files) const {
  constexpr std::size_t most_named = 50;
  std::map<std::string, bool> found;
  for (Difference& each : ask_for_differences({"diff-index", "--cached"}, commit))
    found.emplace(std::move(each.path), each.is_added_or_removed);
  std::vector<std::string> doubtful;
  for (const Staged& file : files) {
    if (file.is_unwatched || file.is_untouched) continue;
    const io::Entry now = io::DiskSource().stat(path::join(root_, file.path));
    const bool is_file = file.is_regular && now.type == io::EntryType::file && !now.is_link;
    const bool was_staged = found.erase(file.path) > 0;
    if (is_file && !was_staged && file.size > 0 && file.size != now.size % index_number_limit) {
      found.emplace(file.path, false);
    } else {
      doubtful.push_back(file.path);
    }
    if (doubtful.size() > most_named) return ask_for_differences({"diff"}, commit);
  }
  std::vector<Difference> all =
      doubtful.empty() ? std::vector<Difference>{} : ask_for_differences({"diff"}, commit, doubtful);
  for (const auto& [path, is_added_or_removed] : found) all.push_back({path, is_added_or_removed});
  return all;
}

std::vector<Difference> Repository::differences(const std::string& commit) const {
  auto listing =
      std::async(std::launch::async, [&] { return ask({"ls-files", "--others", "--exclude-standard", "-z"}); });
  std::vector<Staged> files = staged();
  std::vector<Difference> all = tracked_differences(commit, files);
  for (std::string& path : edits_that_git_misses(std::move(files), all)) all.push_back({std::move(path)});
  const std::string untracked = listing.get();
  // A repository inside this one is listed with a slash.
  for (const std::string_view path : records(untracked))
    all.push_back({std::string(path.substr(0, path.find_last_not_of('/') + 1)), true});
  return all;
}

std::map<std::string, TreeItem> Repository::tree(const std::string& commit) const {
  std::map<std::string, TreeItem> items;
  const std::string listing = ask({"ls-tree", "-r", "-l", "-z", commit});
  for (const std::string_view record : records(listing)) {
    auto [fields, path] = fields_and_path(record);
    items.emplace(std::move(path), TreeItem{io::parse_count(fields.at(3)).value_or(0), fields[0] == "120000",
                                            std::string(fields[0] == "160000" ? fields[2] : "")});
  }
  return items;
}

/// Git compares a file's times to the second, so it misses an edit of the same size in the second of `git add`. Its
/// index has the nanoseconds all the same.
std::vector<Staged> Repository::staged() const {
  const platform::Stamp index_stamp = platform::stamp_of(index_);
  const std::string index = ask({"ls-files", "--stage", "-v", "--debug", "-z"});
  const std::string folder = root_ + '/';
  std::vector<Staged> files;
  files.reserve(static_cast<std::size_t>(std::ranges::count(index, '\0')));
  for (std::string_view rest = index; rest.find('\0') != std::string_view::npos;) {
    auto [fields, path] = fields_and_path(rest.substr(0, rest.find('\0')));
    rest.remove_prefix(rest.find('\0') + 1);
    const bool is_regular = fields.at(1).starts_with("100");
    const bool is_untouched = is_regular && tell_of(rest, platform::stamp_of(folder + path), index_stamp);
    files.push_back({std::move(path), std::string(fields.at(2)), number_in(rest, "size: "), fields[0] != "H",
                     is_untouched, is_regular});
    while (rest.starts_with("  ")) rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
  }
  return files;
}

std::vector<std::string> Repository::edits_that_git_misses(std::vector<Staged> files,
                                                           const std::vector<Difference>& known) const {
  std::map<std::string, std::string> doubtful;
  for (Staged& file : files)
    if (file.is_regular && !file.is_untouched &&
        io::DiskSource().stat(path::join(root_, file.path)).type == io::EntryType::file)
      doubtful.emplace(std::move(file.path), std::move(file.id));
  for (const Difference& each : known) doubtful.erase(each.path);
  if (doubtful.empty()) return {};
  // These git reads by itself.
  const std::string seen = ask({"diff-files", "--name-only", "-z"});
  for (const std::string_view path : records(seen)) doubtful.erase(std::string(path));

  std::vector<std::string> paths;
  paths.reserve(doubtful.size());
  for (const auto& [path, id] : doubtful) paths.push_back(path);
  std::string ids;
  in_batches({"hash-object", "--"}, paths, [&](std::vector<std::string> command) { ids += ask(std::move(command)); });
  const std::vector<std::string_view> lines = text::split(ids, '\n');
  std::vector<std::string> edited;
  for (std::size_t i = 0; i < paths.size(); ++i)
    if (lines.at(i) != doubtful[paths[i]]) edited.push_back(paths[i]);
  return edited;
}

std::map<std::string, std::string> Repository::object_ids() const {
  std::map<std::string, std::string> ids;
  for (Staged& file : staged())
    if (file.is_untouched && !file.is_unwatched) ids.emplace_hint(ids.end(), std::move(file.path), std::move(file.id));
  const std::string touched = ask({"diff-files", "--name-only", "-z"});
  for (const std::string_view path : records(touched)) ids.erase(std::string(path));
  return ids;
}

std::vector<std::string> Repository::left_out() const {
  std::vector<std::string> paths;
  if (!is_sparse()) return paths;
  for (Staged& file : staged())
    if (file.is_regular && file.is_unwatched &&
        io::DiskSource().stat(path::join(root_, file.path)).type == io::EntryType::missing)
      paths.push_back(std::move(file.path));
  return paths;
}

std::vector<std::string> Repository::ignored() const {
  const std::string listing = ask({"ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"});
  const std::vector<std::string_view> paths = records(listing);
  return {paths.begin(), paths.end()};
}

std::set<std::string> Repository::ignored_folders(const std::vector<std::string>& ignored) const {
  std::vector<std::string> candidates;
  for (const std::string& each : ignored)
    if (each.ends_with('/')) candidates.push_back("./" + each.substr(0, each.size() - 1));
  // Git also lists a folder whose files merely all match a pattern, such as "*.bvh".
  std::set<std::string> folders;
  in_batches({"-c", "core.quotePath=false", "check-ignore", "--no-index", "--"}, candidates,
             [&](std::vector<std::string> command) {
               try {
                 const std::string named = ask(std::move(command));
                 for (const std::string_view line : text::split(named, '\n'))
                   if (!line.empty()) folders.insert(path::join(root_, line));
               } catch (const GitFailed&) {
                 return;  // it fails when none is ignored
               }
             });
  return folders;
}

std::set<std::string> Repository::tracked() const {
  std::set<std::string> paths;
  const std::string listing = ask({"ls-files", "-z"});
  for (const std::string_view each : records(listing)) paths.insert(paths.end(), path::join(root_, each));
  return paths;
}

/// A job that downloads only the files it needs turns the download off in one of these ways, and we would get pointers.
std::vector<std::string> Repository::flags_for_lfs() const {
  constexpr std::string_view skip = " --skip";
  std::vector<std::string> flags{"-c", "lfs.fetchinclude=", "-c", "lfs.fetchexclude="};
  for (const char* key : {"filter.lfs.smudge", "filter.lfs.process"}) {
    std::string command = first_line(ask({"config", "--default=", key}));
    if (const std::size_t at = command.find(skip); at != std::string::npos)
      flags.insert(flags.end(), {"-c", fmt::format("{}={}", key, command.erase(at, skip.size()))});
  }
  return flags;
}

void Repository::extract(const std::string& commit, const std::vector<std::string>& paths,
                         const std::string& scratch) const {
  const std::vector<std::string> settings{"GIT_INDEX_FILE=" + scratch + "/index", "GIT_LFS_SKIP_SMUDGE=0"};
  if (io::DiskSource().stat(scratch + "/index").type == io::EntryType::missing)
    ask({"read-tree", "--no-sparse-checkout", commit}, settings);
  std::vector<std::string> command = flags_for_lfs();
  command.insert(command.end(), {"checkout-index", "--force", "--prefix=" + scratch + "/tree/", "--"});
  in_batches(command, paths, [&](std::vector<std::string> batch) { ask(std::move(batch), settings); });
}

void Repository::configure(const std::string& key, const std::string& value) const {
  ask({"config", "--local", key, value});
}

}  // namespace animaudit::runner::git
