#include "runner/gate/baseline_entry.hpp"

#include <fmt/format.h>

#include <cmath>
#include <tuple>

#include "oracles/io/json.hpp"
#include "oracles/io/json_whole.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::runner {
namespace {

/// Room for the last digits that a re-export changes.
constexpr double magnitude_slack = 0.01;
constexpr double length_slack = 0.1;

bool falls_short(const BaselineEntry& known) { return known.limit && known.measured < known.limit; }

bool lasts_longer(std::size_t now, std::size_t then) {
  return static_cast<double>(now) > static_cast<double>(then) * (1 + length_slack) + 1;
}

auto gravity_of(const BaselineEntry& known) {
  const double size = known.measured && std::isfinite(*known.measured) ? *known.measured : 0;
  return std::tuple(known.severity, falls_short(known) ? -size : size, known.frames);
}

bool covers_figure(const BaselineEntry& known, const BaselineEntry& now) {
  if (known.measured.has_value() != now.measured.has_value() || lasts_longer(now.frames, known.frames)) return false;
  if (!known.measured || !now.measured) return true;
  const double before = *known.measured;
  const double after = *now.measured;
  const double slack = magnitude_slack * std::abs(before);
  // A limit may come from the file too, as a declared count does.
  if (known.limit && now.limit && std::abs(after - *now.limit) > std::abs(before - *known.limit) + slack) return false;
  if (before == after || (std::isnan(before) && std::isnan(after))) return true;
  return falls_short(known) == falls_short(now) && (falls_short(known) ? before - after : after - before) <= slack;
}

/// The name of the first part of `now` that is new or has grown.
std::optional<std::string> outgrown_part(const BaselineEntry& known, const BaselineEntry& now) {
  if (known.parts.empty()) return std::nullopt;
  for (const auto& [name, part] : now.parts) {
    const auto found = known.parts.find(name);
    const checks::Part then = found != known.parts.end() ? found->second : checks::Part{0, part.frames};
    if (part.size > then.size + magnitude_slack * (1 + then.size) || lasts_longer(part.frames, then.frames))
      return name;
  }
  return std::nullopt;
}

}  // namespace

BaselineEntry BaselineEntry::of(const checks::Finding& finding, std::string place) {
  // A name that looks like an escape is read back from the file as what it stands for, so it is compared as that.
  checks::Parts parts;
  for (const auto& [name, part] : finding.parts) parts[unicode::from_printable(name)] = part;
  return {.path = std::move(place),
          .rule = finding.rule,
          .clip = unicode::from_printable(finding.clip),
          .subject = unicode::from_printable(finding.subject),
          .severity = *finding.severity,
          .measured = finding.measured,
          .limit = finding.limit,
          .frames = finding.frames ? finding.frames->count() : 0,
          .parts = std::move(parts)};
}

bool BaselineEntry::covers(const BaselineEntry& now) const {
  return is_kin_of(now) && now.severity <= severity && covers_figure(*this, now) && !outgrown_part(*this, now);
}

bool BaselineEntry::is_same_as(const BaselineEntry& now) const {
  return gravity_of(*this) == gravity_of(now) && covers(now);
}

bool BaselineEntry::is_milder_than(const BaselineEntry& other) const { return gravity_of(*this) < gravity_of(other); }

std::string BaselineEntry::how_it_was(const BaselineEntry& now, const std::string& unit) const {
  if (now.severity > severity) return "only as a warning";
  if (const auto part = outgrown_part(*this, now); part && covers_figure(*this, now))
    return fmt::format("{} {}", parts.contains(*part) ? "with less of" : "without", text::quoted(*part));
  const std::string length = text::count_of(frames, "frame");
  if (!measured) return frames > 0 ? "for " + length : "without a figure";
  if (limit && limit != now.limit)
    return fmt::format("at {} against {}", text::figure(*measured, 4), text::figure(*limit, 4));
  return fmt::format("at {}{}{}", text::figure(*measured, 4), unit.empty() ? "" : " " + unit,
                     now.frames > frames ? " for " + length : "");
}

Json parts_to_json(const checks::Parts& parts) {
  Json json = Json::object();
  for (const auto& [name, part] : parts) json[name] = Json::array({io::significant(part.size), part.frames});
  return json;
}

checks::Parts parts_from_json(const Json& json) {
  checks::Parts parts;
  for (const auto& [name, part] : json.items()) parts[name] = {io::number_in(part.at(0)), io::whole_in(part.at(1))};
  return parts;
}

}  // namespace animaudit::runner
