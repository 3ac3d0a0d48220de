#include "runner/cli/textconv.hpp"

// `textconv`, which shows `git diff` what a binary asset holds, and `init --git`, which tells git of it.

#include <fmt/core.h>

#include <algorithm>

#include "oracles/formats.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/unicode.hpp"
#include "runner/cli/terminal.hpp"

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

}  // namespace

// A failure here would end the whole of `git diff`, and the file's path is another each time, so neither is shown.
int textconv(const TextconvOptions& options) {
  const io::DiskSource source;
  const std::string& path = options.path;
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

}  // namespace animaudit::runner
