#include "runner/gate/baseline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "oracles/io/digest.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::runner {
namespace {

using checks::Finding;

constexpr std::size_t known_digest_length = 16;
/// Room for the last digits that a re-export changes.
constexpr double magnitude_slack = 0.01;
constexpr double length_slack = 0.1;

/// A note fails no gate, a pointer is a fault of the checkout, and a pattern is mended in the configuration. A known
/// difference from a golden would hide the next one.
bool can_be_known(const Finding& finding) {
  return finding.severity != checks::Severity::note && finding.rule != "file.lfs-pointer" &&
         finding.rule != "config.pattern" && (!finding.rule.starts_with("golden.") || finding.rule == "golden.new");
}

bool falls_short(const Known& known) { return known.limit && known.measured < known.limit; }

/// Orders kin from the mildest to the gravest.
auto gravity_of(const Known& known) {
  const double size = known.measured && std::isfinite(*known.measured) ? *known.measured : 0;
  return std::tuple(known.severity, falls_short(known) ? -size : size, known.frames);
}

bool is_same(const Known& a, const Known& b) { return a.is_kin_of(b) && gravity_of(a) == gravity_of(b) && a.covers(b); }

std::string how_it_was(const Known& known, const Known& now, const std::string& unit) {
  if (now.severity > known.severity) return "only as a warning";
  const std::string length = text::count_of(known.frames, "frame");
  if (!known.measured) return known.frames > 0 ? "for " + length : "without a figure";
  if (known.limit && known.limit != now.limit)
    return fmt::format("at {} against {}", text::figure(*known.measured, 4), text::figure(*known.limit, 4));
  return fmt::format("at {}{}{}", text::figure(*known.measured, 4), unit.empty() ? "" : " " + unit,
                     now.frames > known.frames ? " for " + length : "");
}

}  // namespace

bool Known::covers(const Known& now) const {
  if (!is_kin_of(now) || now.severity > severity || measured.has_value() != now.measured.has_value()) return false;
  if (static_cast<double>(now.frames) > static_cast<double>(frames) * (1 + length_slack) + 1) return false;
  const double slack = magnitude_slack * std::abs(measured.value_or(0));
  // A limit may come from the file too, as a declared count does.
  if (measured && limit && now.limit && std::abs(*now.measured - *now.limit) > std::abs(*measured - *limit) + slack)
    return false;
  if (!measured || *measured == *now.measured || (std::isnan(*measured) && std::isnan(*now.measured))) return true;
  const double growth = falls_short(*this) ? *measured - *now.measured : *now.measured - *measured;
  return falls_short(*this) == falls_short(now) && growth <= slack;
}

Baseline::Baseline(const Workspace& workspace, const std::vector<Found>& assets, std::vector<Known> known)
    : workspace_(workspace), assets_(assets), known_(std::move(known)), uses_(known_.size(), Use::none) {
  for (std::size_t line = 0; line < known_.size(); ++line) lines_by_place_[known_[line].path].push_back(line);
  for (const auto& [place, lines] : lines_by_place_) {
    places_by_digest_.emplace(known_[lines.front()].digest, place);
    if (workspace.source().stat(workspace.from_project(place)).type == io::EntryType::missing)
      lost_places_.insert(place);
  }
}

const std::string& Baseline::digest_of(const std::string& place) const {
  const auto [known, is_new] = digests_.try_emplace(place);
  try {
    if (is_new)
      known->second = io::sha256_of(workspace_.source(), workspace_.from_project(place)).substr(0, known_digest_length);
  } catch (const io::ReadError&) {
    known->second.clear();
  }
  return known->second;
}

/// The places that hold the same content as this one, and did not when the baseline was written.
std::vector<std::string> Baseline::newcomers_like(const std::string& place) const {
  const auto index = index_of(assets_, workspace_.from_project(place));
  if (!index) return {place};
  const auto [same_size, is_new] = newcomers_.try_emplace(assets_[*index].size);
  for (std::size_t i = 0; is_new && i < assets_.size(); ++i) {
    if (assets_[i].size != same_size->first) continue;
    const std::string other = workspace_.policy().in_project(assets_[i].path);
    const auto lines = lines_by_place_.find(other);
    if (lines == lines_by_place_.end() || known_[lines->second.front()].digest != digest_of(other))
      same_size->second[digest_of(other)].push_back(other);
  }
  return same_size->second[digest_of(place)];
}

/// Where the asset may have come from: places that are gone, or that now hold another known asset.
std::vector<std::string> Baseline::former_places(const std::string& place, const std::vector<Known>& findings) const {
  const std::string& digest = digest_of(place);
  std::vector<std::string> places;
  for (auto [twin, end] = places_by_digest_.equal_range(digest); twin != end && !digest.empty(); ++twin) {
    const std::string& there = digest_of(twin->second);
    if (is_lost(twin->second) || (!there.empty() && there != digest && places_by_digest_.contains(there)))
      places.push_back(twin->second);
  }
  // It may have been saved again since the baseline was written. Figures that agree to six digits still tell it.
  const auto is_telling = [](const Known& each) {
    return each.measured && *each.measured != std::floor(*each.measured);
  };
  if (!places.empty() || std::none_of(findings.begin(), findings.end(), is_telling)) return places;
  for (const std::string& lost : lost_places_) {
    const std::vector<std::size_t>& lines = lines_by_place_.at(lost);
    const auto is_there = [&](const Known& now) {
      return std::any_of(lines.begin(), lines.end(), [&](std::size_t line) { return is_same(known_[line], now); });
    };
    if (std::all_of(findings.begin(), findings.end(), is_there)) places.push_back(lost);
  }
  return places;
}

/// With more heirs than places, some are copies, and nothing tells which.
const std::vector<std::size_t>* Baseline::lines_before_rename(const std::string& place,
                                                              const std::vector<Known>& findings) const {
  const std::vector<std::string> places = former_places(place, findings);
  const std::vector<std::string> heirs = places.empty() ? places : newcomers_like(place);
  const auto heir = std::find(heirs.begin(), heirs.end(), place);
  if (heir == heirs.end() || heirs.size() > places.size()) return nullptr;
  const std::string& former = places[static_cast<std::size_t>(heir - heirs.begin())];
  const std::vector<std::size_t>& lines = lines_by_place_.at(former);
  const bool is_taken = is_lost(former) && std::any_of(lines.begin(), lines.end(),
                                                       [&](std::size_t line) { return uses_[line] != Use::none; });
  return is_taken ? nullptr : &lines;
}

/// Unchanged findings take their own lines first, so that a new one is the one left over.
std::vector<std::optional<std::size_t>> Baseline::match(const std::vector<Known>& findings,
                                                        const std::vector<std::size_t>& lines) const {
  std::vector<std::size_t> free = lines;
  std::stable_sort(free.begin(), free.end(),
                   [&](std::size_t a, std::size_t b) { return gravity_of(known_[a]) < gravity_of(known_[b]); });
  std::vector<std::size_t> order(findings.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return gravity_of(findings[a]) > gravity_of(findings[b]); });
  std::vector<std::optional<std::size_t>> taken(findings.size());
  for (const bool is_exact : {true, false}) {
    for (const std::size_t i : order) {
      if (taken[i]) continue;
      const auto line = std::find_if(free.begin(), free.end(), [&](std::size_t each) {
        return is_exact ? is_same(known_[each], findings[i]) : known_[each].covers(findings[i]);
      });
      if (line == free.end()) continue;
      taken[i] = *line;
      free.erase(line);
    }
  }
  return taken;
}

void Baseline::accept(reports::Entry& entry, bool takes_all) {
  const std::string place = workspace_.policy().in_project(entry.path);
  std::vector<Known> findings;
  for (const Finding& f : entry.outcome.findings)
    if (can_be_known(f))
      findings.push_back(
          {place, f.rule, f.clip, f.subject, *f.severity, f.measured, f.limit, f.frames ? f.frames->count() : 0});

  const auto own = lines_by_place_.find(place);
  const std::vector<std::size_t> own_lines = own != lines_by_place_.end() ? own->second : std::vector<std::size_t>{};
  auto taken = match(findings, own_lines);
  const auto unmatched = [](const auto& lines) { return std::count(lines.begin(), lines.end(), std::nullopt); };
  if (const auto* earlier = unmatched(taken) > 0 && !known_.empty() ? lines_before_rename(place, findings) : nullptr)
    if (auto inherited = match(findings, *earlier); unmatched(inherited) < unmatched(taken))
      taken = std::move(inherited);
  // Another shard judges the lines of a place that still exists, and a merged report must equal a whole one.
  for (const auto& line : taken)
    if (line && (known_[*line].path == place || is_lost(known_[*line].path))) uses_[*line] = Use::replaced;

  std::size_t next = 0;
  for (Finding& finding : std::exchange(entry.outcome.findings, {})) {
    if (!can_be_known(finding)) {
      entry.outcome.findings.push_back(std::move(finding));
      continue;
    }
    const std::optional<std::size_t> line = taken[next];
    const Known& now = findings[next++];
    const auto outgrown = std::find_if(own_lines.begin(), own_lines.end(), [&](std::size_t each) {
      return !line && uses_[each] == Use::none && known_[each].is_kin_of(now);
    });
    if (outgrown != own_lines.end()) uses_[*outgrown] = takes_all ? Use::replaced : Use::held;
    if (line || takes_all) {
      // Within the slack the old figures stay, so that small steps cannot add up.
      accepted_.push_back(line && now.covers(known_[*line]) ? known_[*line] : now);
      accepted_.back().path = place;
      entry.accepted.push_back({std::move(finding)});
      continue;
    }
    if (outgrown != own_lines.end())
      finding.message += fmt::format("; the baseline has it {}", how_it_was(known_[*outgrown], now, finding.unit));
    entry.outcome.findings.push_back(std::move(finding));
  }
  const bool is_pointer = std::any_of(entry.outcome.findings.begin(), entry.outcome.findings.end(),
                                      [](const Finding& finding) { return finding.rule == "file.lfs-pointer"; });
  for (const std::size_t line : own_lines)
    if (uses_[line] == Use::none && (is_pointer || (entry.outcome.skipped.contains(known_[line].rule) &&
                                                    !entry.outcome.passed.contains(known_[line].rule))))
      uses_[line] = Use::held;
}

std::vector<const Known*> Baseline::stale() const {
  std::vector<const Known*> lines;
  for (std::size_t line = 0; line < known_.size(); ++line)
    if (uses_[line] == Use::none) lines.push_back(&known_[line]);
  return lines;
}

std::vector<Known> Baseline::updated(bool prunes) const {
  std::vector<Known> lines = accepted_;
  for (Known& line : lines) line.digest = digest_of(line.path);
  for (std::size_t line = 0; line < known_.size(); ++line)
    if (uses_[line] == Use::held || (uses_[line] == Use::none && !prunes)) lines.push_back(known_[line]);
  return lines;
}

}  // namespace animaudit::runner
