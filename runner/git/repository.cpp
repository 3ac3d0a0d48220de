#include "runner/git/repository.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>

#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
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
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture() { std::fclose(file_); }

  std::FILE* file() const { return file_; }
  std::string text() const {
    std::string bytes;
    std::array<char, 65'536> block;
    bool goes_on = platform::seek(file_, 0);
    while (goes_on) {
      const std::size_t count = std::fread(block.data(), 1, block.size(), file_);
      bytes.append(block.data(), count);
      goes_on = count == block.size();
    }
    return bytes;
  }

 private:
  std::FILE* file_ = std::tmpfile();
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

std::string first_line(std::string_view output) { return std::string(output.substr(0, output.find('\n'))); }

}  // namespace

Repository::Repository(std::string folder) : root_(std::move(folder)) {
  root_ = io::DiskSource().identity(first_line(ask({"rev-parse", "--show-toplevel"})));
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

std::string Repository::ask(std::vector<std::string> arguments, const std::vector<std::string>& settings) const {
  const std::string verb = arguments.front();
  arguments.insert(arguments.begin(), {"-C", root_, "--no-optional-locks"});
  const Capture out;
  const Capture err;
  const auto status = process::run("git", arguments, settings, out.file(), err.file());
  if (!status) throw UserError("this needs git, which is not on the PATH");
  if (*status != 0) {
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
  std::string commit = resolve(revision.substr(0, revision.size() - (revision.ends_with("...") ? 3 : 0)));
  try {
    return first_line(ask({"merge-base", commit, "HEAD"}));
  } catch (const GitFailed&) {
    return commit;
  }
}

std::vector<Difference> Repository::differences(const std::string& commit) const {
  std::vector<Difference> all;
  const std::string tracked =
      ask({"diff", "--name-status", "--no-renames", "--ignore-submodules=none", "-z", commit, "--"});
  const std::vector<std::string_view> words = records(tracked);
  for (std::size_t i = 0; i + 1 < words.size(); i += 2) all.push_back({std::string(words[i + 1]), words[i] != "M"});
  const std::string untracked = ask({"ls-files", "--others", "--exclude-standard", "-z"});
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

std::map<std::string, std::string> Repository::object_ids() const {
  std::map<std::string, std::string> ids;
  const std::string index = ask({"ls-files", "--stage", "-v", "-z"});
  for (const std::string_view record : records(index)) {
    auto [fields, path] = fields_and_path(record);
    // Any other tag than H is a file that git was told not to look at.
    if (fields.at(0) == "H" && fields.at(1).starts_with("100"))
      ids.emplace_hint(ids.end(), std::move(path), fields.at(2));
  }
  const std::string touched = ask({"diff-files", "--name-only", "-z"});
  for (const std::string_view path : records(touched)) ids.erase(std::string(path));
  return ids;
}

void Repository::extract(const std::string& commit, const std::vector<std::string>& paths,
                         const std::string& scratch) const {
  constexpr std::size_t longest_command = 30'000;
  // A job that downloads only the files it needs sets this to 1, and we would get pointers.
  const std::vector<std::string> settings{"GIT_INDEX_FILE=" + scratch + "/index", "GIT_LFS_SKIP_SMUDGE=0"};
  if (io::DiskSource().stat(scratch + "/index").type == io::EntryType::missing)
    ask({"read-tree", "--no-sparse-checkout", commit}, settings);
  for (auto path = paths.begin(); path != paths.end();) {
    std::vector<std::string> command{"checkout-index", "--force", "--prefix=" + scratch + "/tree/", "--"};
    for (std::size_t length = 0; path != paths.end() && length < longest_command; length += (path++)->size() + 3)
      command.push_back(*path);
    ask(std::move(command), settings);
  }
}

void Repository::configure(const std::string& key, const std::string& value) const {
  ask({"config", "--local", key, value});
}

}  // namespace animaudit::runner::git
