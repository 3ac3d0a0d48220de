#include "runner/gate/baseline_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/json_whole.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::runner {
namespace {

constexpr std::string_view baseline_marker = "animaudit baseline";
constexpr int baseline_version = 1;

Json line_of(const BaselineEntry& known) {
  Json json{{"path", known.path}, {"rule", known.rule}};
  if (!known.clip.empty()) json["clip"] = known.clip;
  if (!known.subject.empty()) json["subject"] = known.subject;
  json["severity"] = name_of(known.severity);
  if (known.measured) json["measured"] = *known.measured;
  if (known.limit) json["limit"] = *known.limit;
  if (known.frames > 0) json["frames"] = known.frames;
  if (!known.parts.empty()) json["parts"] = parts_to_json(known.parts);
  if (!known.digest.empty()) json["digest"] = known.digest;
  return json;
}

BaselineEntry known_from(const Json& json, std::size_t line) {
  for (const char* key : {"path", "rule", "severity"})
    if (!json.contains(key) || !json[key].is_string()) throw std::runtime_error(fmt::format("it needs a \"{}\"", key));
  const auto figure = [&](const char* key) {
    return json.contains(key) ? std::optional(io::number_in(json[key])) : std::nullopt;
  };
  return {.path = json["path"],
          .rule = json["rule"],
          .clip = json.value("clip", ""),
          .subject = json.value("subject", ""),
          .severity = fail_level_named(json["severity"].get<std::string>()),
          .measured = figure("measured"),
          .limit = figure("limit"),
          .frames = io::whole_in(json.value("frames", Json(0))),
          .parts = json.contains("parts") ? parts_from_json(json["parts"]) : decltype(BaselineEntry::parts){},
          .digest = json.value("digest", ""),
          .line = line};
}

}  // namespace

bool looks_like_baseline(std::string_view bytes) {
  return bytes.find(fmt::format(R"({{"format": "{}", "version": {},)", baseline_marker, baseline_version)) !=
         std::string_view::npos;
}

BaselineFile parse_baseline(std::string bytes, const std::string& path) {
  const std::string text = unicode::to_plain_utf8(std::move(bytes));
  if (text.find(baseline_marker) == std::string::npos)
    throw UserError(fmt::format(R"({} is no baseline: it lacks the line with "format": "{}")", path, baseline_marker));
  BaselineFile file;
  const std::vector<std::string_view> lines = text::split(text, '\n');
  file.findings.reserve(lines.size());
  std::size_t number = 0;
  for (const std::string_view line : lines) {
    ++number;
    if (text::trim(line).empty()) continue;
    try {
      if (line.starts_with("<<<<<<<"))
        throw std::runtime_error("a merge conflict is left in it; keep both sides, or use --write-baseline");
      Json json = io::parse_json(std::string(line));
      if (line.find('\\') != std::string_view::npos) json = io::unescaped(std::move(json));
      if (!json.contains("format")) {
        file.findings.push_back(known_from(json, number));
      } else if (json.at("version") == baseline_version) {
        file.profile = profile_named(json.at("profile").get<std::string>());
      } else {
        throw std::runtime_error(fmt::format("it has version {}, and this animaudit reads version {}",
                                             io::to_line(json["version"]), baseline_version));
      }
    } catch (const std::exception& error) {
      throw UserError(fmt::format("{}:{}: the baseline cannot be read: {}", path, number, error.what()));
    }
  }
  return file;
}

std::string write_baseline(const BaselineFile& file) {
  std::vector<std::pair<std::string, std::string>> lines;
  lines.reserve(file.findings.size());
  for (const BaselineEntry& known : file.findings) lines.emplace_back(known.path, io::to_line(line_of(known)));
  std::sort(lines.begin(), lines.end());
  std::string out =
      io::to_line({{"format", baseline_marker}, {"version", baseline_version}, {"profile", name_of(file.profile)}}) +
      '\n';
  for (const auto& [path, line] : lines) out.append(line) += '\n';
  return out;
}

}  // namespace animaudit::runner
