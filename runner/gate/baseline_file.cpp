#include "runner/gate/baseline_file.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <cmath>

#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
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

// A baseline may have many thousands of lines, and `--since` reads them all. So no `Json` is made of them.
using Element = simdjson::dom::element;

[[noreturn]] void refuse(Element value, std::string_view due) {
  constexpr std::size_t most_shown = 40;
  throw std::runtime_error(
      fmt::format("it has {} where {} is expected", simdjson::minify(value).substr(0, most_shown), due));
}

template <class Value>
Value as(Element element, std::string_view due) {
  Value value{};
  if (element.get(value) != simdjson::SUCCESS) refuse(element, due);
  return value;
}

std::string text_in(Element value) { return unicode::from_printable(as<std::string_view>(value, "text")); }

/// What JSON has no number for is spelt out: "inf".
double figure_in(Element value) {
  const auto spelt = value.is_string() ? io::parse_number(text_in(value)) : std::nullopt;
  return spelt ? *spelt : as<double>(value, "a number");
}

std::size_t count_in(Element value) {
  constexpr double largest_exact = 0x1p53;
  const auto count = as<double>(value, "a whole number");
  if (count < 0 || count > largest_exact || count != std::floor(count)) refuse(value, "a whole number");
  return static_cast<std::size_t>(count);
}

checks::Parts parts_in(Element value) {
  checks::Parts parts;
  for (const auto [name, part] : as<simdjson::dom::object>(value, "an object")) {
    if (as<simdjson::dom::array>(part, "a list").size() < 2) refuse(part, "a size with its frames");
    parts[unicode::from_printable(name)] = {figure_in(part.at(0)), count_in(part.at(1))};
  }
  return parts;
}

Element needed(simdjson::dom::object line, std::string_view key) {
  Element value;
  if (line[key].get(value) != simdjson::SUCCESS) throw std::runtime_error(fmt::format("it needs a \"{}\"", key));
  return value;
}

BaselineEntry known_from(simdjson::dom::object line, std::size_t number) {
  BaselineEntry known{.path = text_in(needed(line, "path")),
                      .rule = text_in(needed(line, "rule")),
                      .severity = fail_level_named(text_in(needed(line, "severity"))),
                      .line = number};
  for (const auto [key, value] : line) {
    if (key == "clip") known.clip = text_in(value);
    if (key == "subject") known.subject = text_in(value);
    if (key == "measured") known.measured = figure_in(value);
    if (key == "limit") known.limit = figure_in(value);
    if (key == "frames") known.frames = count_in(value);
    if (key == "parts") known.parts = parts_in(value);
    if (key == "digest") known.digest = text_in(value);
  }
  return known;
}

checks::Profile profile_in(simdjson::dom::object heading) {
  if (const std::size_t version = count_in(needed(heading, "version")); version != baseline_version)
    throw std::runtime_error(
        fmt::format("it has version {}, and this animaudit reads version {}", version, baseline_version));
  return profile_named(text_in(needed(heading, "profile")));
}

}  // namespace

bool looks_like_baseline(std::string_view bytes) {
  return bytes.find(fmt::format(R"({{"format": "{}", "version": {},)", baseline_marker, baseline_version)) !=
         std::string_view::npos;
}

BaselineFile parse_baseline(std::string bytes, const std::string& path) {
  const std::string text = io::with_line_feeds(unicode::decode_text(std::move(bytes)));
  if (text.find(baseline_marker) == std::string::npos)
    throw UserError(fmt::format(R"({} is no baseline: it lacks the line with "format": "{}")", path, baseline_marker));
  BaselineFile file;
  const std::vector<std::string_view> lines = text::split(text, '\n');
  file.findings.reserve(lines.size());
  simdjson::dom::parser parser;
  std::size_t number = 0;
  for (const std::string_view line : lines) {
    ++number;
    if (text::trim(line).empty()) continue;
    try {
      if (line.starts_with("<<<<<<<"))
        throw std::runtime_error("a merge conflict is left in it; keep both sides, or use --write-baseline");
      // Baselines that were joined may each bring a byte-order mark.
      const std::string plain = unicode::to_plain_utf8(std::string(line));
      Element parsed;
      if (const auto error = parser.parse(plain).get(parsed))
        throw std::runtime_error(fmt::format("the line is not JSON. {}", simdjson::error_message(error)));
      const auto members = as<simdjson::dom::object>(parsed, "an object");
      if (members["format"].error() == simdjson::SUCCESS) {
        file.profile = profile_in(members);
      } else {
        file.findings.push_back(known_from(members, number));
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
