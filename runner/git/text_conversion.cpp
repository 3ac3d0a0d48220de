// `textconv`, which shows `git diff` what a binary asset holds, and `init --git`, which tells git of it.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracles/asset/format.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/output.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/platform.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "runner/commands.hpp"
#include "runner/git/repository.hpp"
#include "runner/terminal.hpp"

namespace animaudit::runner {
namespace {

/// Each line names its whole place, so that a hunk makes sense without the lines around it.
void flatten(const Json& json, const std::string& place, std::string& out) {
  const auto is_nested = [](const Json& item) { return item.is_structured(); };
  if (json.is_object()) {
    const std::size_t size_before = out.size();
    for (const auto& [key, value] : json.items())
      if (key != "name") flatten(value, place.empty() ? key : fmt::format("{}.{}", place, key), out);
    if (out.size() == size_before && json.contains("name")) out += unicode::printable_line(place) + '\n';
  } else if (json.is_array() && std::any_of(json.begin(), json.end(), is_nested)) {
    for (std::size_t i = 0; i < json.size(); ++i) {
      const bool has_name = json[i].is_object() && json[i].contains("name");
      flatten(json[i], fmt::format("{}[{}]", place, has_name ? io::to_line(json[i]["name"]) : std::to_string(i)), out);
    }
  } else if (!json.empty()) {
    out += fmt::format("{} = {}\n", unicode::printable_line(place), io::to_line(json));
  }
}

std::string contents_of(const io::Source& source, const std::string& path) {
  const Format* format = format_by_extension(path);
  if (format == nullptr) format = format_by_content(source, path);
  if (format == nullptr) return "is no kind of asset that animaudit reads\n";
  const LoadedFile file(source, path, *format, {.tree = path::parent(path)});
  if (file.asset() == nullptr) return fmt::format("{}\n", file.state().failure->what());
  Json json = Json::object();
  file.asset()->list_contents(json);
  std::string out = is_damaged(file.views()) ? "is damaged; `animaudit check` says how\n" : "";
  flatten(json, "", out);
  return out;
}

bool is_on_path(const io::Source& source) {
  const std::string folders = platform::environment("PATH").value_or("");
  const std::vector<std::string_view> each = text::split(folders, ':');
  return std::any_of(each.begin(), each.end(), [&](std::string_view folder) {
    return source.stat(path::join(folder, "animaudit")).type == io::EntryType::file;
  });
}

std::string shell_word(std::string_view word) {
  std::string out = "'";
  for (const char c : word) c == '\'' ? out += "'\\''" : out += c;
  return out + "'";
}

/// Ours go last, since a later line wins and `git lfs track` sets `diff` too.
std::string with_our_attributes(std::string_view text) {
  constexpr auto ours = std::to_array<std::string_view>(
      {"*.riv diff=animaudit", "*.glb diff=animaudit", "*.npz diff=animaudit", "*.baseline.jsonl merge=union"});
  const std::string_view line_end = text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
  std::string out;
  for (const std::string_view line : text::split(text, '\n'))
    if (std::find(ours.begin(), ours.end(), text::trim(line)) == ours.end()) out.append(line) += '\n';
  if (out.ends_with("\n\n") || out == "\n") out.pop_back();
  for (const std::string_view line : ours) out.append(line).append(line_end);
  return out;
}

}  // namespace

// A failure here would end the whole of `git diff`, and the file's path is another each time, so neither is shown.
int textconv(const Options& options) {
  const io::DiskSource source;
  const std::string& path = options.paths.at(0);
  std::string out;
  try {
    out = fmt::format("sha256 = {}\n", io::sha256_of(source, path));
    out.insert(0, contents_of(source, path));
  } catch (const std::exception& error) {
    out += fmt::format("{}\n", unicode::printable_line(error.what()));
  }
  print(out);
  return 0;
}

int init_git(const Options& /*options*/) {
  const git::Repository repository;
  const io::DiskSource source;
  const std::string file = path::join(repository.root(), ".gitattributes");
  const bool exists = source.stat(file).type != io::EntryType::missing;
  io::write_atomically(file, with_our_attributes(exists ? io::read_all(*source.open(file)) : ""));
  const auto program = is_on_path(source) ? std::nullopt : platform::program_path();
  repository.configure("diff.animaudit.textconv", (program ? shell_word(*program) : "animaudit") + " textconv");
  print(
      "`git diff` now shows what changed in .riv, .glb and .npz files. Commit .gitattributes; each clone runs "
      "`animaudit init --git` once.\n");
  return 0;
}

}  // namespace animaudit::runner
