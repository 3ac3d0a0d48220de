#include "runner/git/repository.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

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

constexpr std::string_view submodule_mode = "160000";
/// Git's index keeps the low 32 bits of each number.
constexpr std::uint64_t index_number_limit = std::uint64_t{1} << 32U;

/// Takes a label and the number after it off the front of `lines`. 0 if it is not there.
std::uint64_t take_number(std::string_view& lines, std::string_view label) {
  const std::size_t at = lines.find(label);
  if (at == std::string_view::npos) return 0;
  lines.remove_prefix(at + label.size());
  const std::string_view digits(lines.begin(), std::ranges::find_if(lines, [](char c) { return c < '0' || c > '9'; }));
  return io::parse_count(digits).value_or(0) % index_number_limit;
}

/// From the lines that `git ls-files --debug` has under a file. On Windows, its ctime is when the file was made.
io::Stamp stamp_in(std::string_view lines) {
  const auto seconds = static_cast<std::int64_t>(take_number(lines, platform::is_windows ? "mtime: " : "ctime: "));
  const auto rest = static_cast<std::int64_t>(take_number(lines, ":"));
  const std::uint64_t inode = take_number(lines, "ino: ");
  return {seconds * io::Stamp::second + rest, take_number(lines, "size: "), inode};
}

/// Git tells a hook where its repository is. That would mislead git in a submodule, and in a subfolder.
bool goes_by_folders(const std::string& folder) {
  const auto has_git = [](const std::string& each) {
    return io::DiskSource().stat(path::join(each, ".git")).type != io::EntryType::missing;
  };
  if (platform::environment("GIT_WORK_TREE")) return has_git(folder);
  std::string above = io::DiskSource().identity(folder);
  while (!has_git(above) && path::parent(above).size() < above.size()) above = path::parent(above);
  return has_git(above);
}

std::string first_line(std::string_view output) { return std::string(output.substr(0, output.find('\n'))); }

}  // namespace

bool Staged::has_size(std::uint64_t size) const { return stamp.size == size % index_number_limit; }

/// A time in whole seconds proves nothing. Nor does the time of the index itself, since the file may have been written
/// again before the clock moved.
bool Index::is_untouched(const Staged& file, const io::Stamp& now) const {
  return file.is_regular && now.changed % io::Stamp::second != 0 && now.changed < stamp.changed &&
         now.changed == file.stamp.changed && now.inode % index_number_limit == file.stamp.inode &&
         file.has_size(now.size);
}

Repository::Repository(std::string folder) : root_(std::move(folder)) {
  const std::string answer = ask({"rev-parse", "--show-toplevel", "--git-path", "index"});
  index_ = path::join(io::DiskSource().identity(root_), first_line(answer.substr(answer.find('\n') + 1)));
  root_ = io::DiskSource().identity(first_line(answer));
}

Repository Repository::at(std::string root) {
  Repository repository;
  repository.root_ = std::move(root);
  return repository;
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
  if (goes_by_folders(root_))
    settings.insert(settings.end(), {"GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"});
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

std::vector<std::string> Repository::ask_for_paths(std::vector<std::string> command) const {
  command.emplace_back("-z");
  const std::string listing = ask(std::move(command));
  const std::vector<std::string_view> paths = records(listing);
  return {paths.begin(), paths.end()};
}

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

std::vector<Difference> Repository::staged_differences(const std::string& commit) const {
  return ask_for_differences({"diff-index", "--cached"}, commit, {});
}

std::vector<Difference> Repository::seen_differences(const std::string& commit,
                                                     const std::vector<std::string>& paths) const {
  return ask_for_differences({"diff"}, commit, paths);
}

std::vector<std::string> Repository::unstaged() const { return ask_for_paths({"diff-files", "--name-only"}); }

std::map<std::string, TreeItem> Repository::tree(const std::string& commit) const {
  std::map<std::string, TreeItem> items;
  const std::string listing = ask({"ls-tree", "-r", "-l", "-z", commit});
  for (const std::string_view record : records(listing)) {
    auto [fields, path] = fields_and_path(record);
    items.emplace(std::move(path), TreeItem{io::parse_count(fields.at(3)).value_or(0), fields[0] == "120000",
                                            std::string(fields[0] == submodule_mode ? fields[2] : "")});
  }
  return items;
}

Index Repository::index(bool with_untracked) const {
  Index index{platform::stamp_of(index_)};
  std::vector<std::string> command{"ls-files", "--stage", "-v", "--debug", "-z"};
  if (with_untracked) command.insert(command.end(), {"--others", "--exclude-standard"});
  const std::string listing = ask(std::move(command));
  index.files.reserve(static_cast<std::size_t>(std::ranges::count(listing, '\0')));
  for (std::string_view rest = listing; rest.find('\0') != std::string_view::npos;) {
    const std::string_view record = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(record.size() + 1);
    if (constexpr std::string_view tag = "? "; record.starts_with(tag)) {
      // A repository inside this one is listed with a slash.
      index.untracked.emplace_back(record.substr(0, record.find_last_not_of('/') + 1).substr(tag.size()));
      continue;
    }
    auto [fields, path] = fields_and_path(record);
    std::string_view lines = rest;
    while (rest.starts_with("  ")) rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
    lines.remove_suffix(rest.size());
    index.files.push_back({std::move(path), std::string(fields.at(2)), stamp_in(lines), fields[0] != "H",
                           fields[1].starts_with("100"), fields[1] == submodule_mode});
  }
  return index;
}

std::vector<std::string> Repository::hashes_of(const std::vector<std::string>& paths) const {
  std::string ids;
  in_batches({"hash-object", "--"}, paths, [&](std::vector<std::string> command) { ids += ask(std::move(command)); });
  const std::vector<std::string_view> lines = text::split(ids, '\n');
  return {lines.begin(), lines.end() - 1};
}

std::map<std::string, std::string> Repository::object_ids() const {
  std::map<std::string, std::string> ids;
  Index staged = index();
  for (Staged& file : staged.files)
    if (!file.is_unwatched && staged.is_untouched(file, platform::stamp_of(root_ + '/' + file.path)))
      ids.emplace_hint(ids.end(), std::move(file.path), std::move(file.id));
  for (const std::string& path : unstaged()) ids.erase(path);
  return ids;
}

std::vector<std::string> Repository::left_out() const {
  std::vector<std::string> paths;
  if (!is_sparse()) return paths;
  for (Staged& file : index().files)
    if (file.is_regular && file.is_unwatched &&
        io::DiskSource().stat(path::join(root_, file.path)).type == io::EntryType::missing)
      paths.push_back(std::move(file.path));
  return paths;
}

std::vector<std::string> Repository::ignored() const {
  return ask_for_paths({"ls-files", "--others", "--ignored", "--exclude-standard", "--directory"});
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
  for (const std::string& each : ask_for_paths({"ls-files"})) paths.insert(paths.end(), path::join(root_, each));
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
