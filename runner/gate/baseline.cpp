#include "runner/gate/baseline.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

namespace animaudit::runner {
namespace {

using checks::Finding;

/// A note fails no gate, a pointer is a fault of the checkout, and a pattern is mended in the
/// configuration. A known difference from a golden would hide the next one, and a known lack of one would leave the
/// asset unguarded for good. So `golden.new` is never written, and only a line that is there already accepts it.
bool can_be_known(const Finding& finding, bool is_written) {
  if (finding.rule.starts_with("golden.") && (is_written || finding.rule != "golden.new")) return false;
  return finding.severity != checks::Severity::note && finding.rule != "file.lfs-pointer" &&
         finding.rule != "config.pattern";
}

std::ptrdiff_t count_unmatched(const std::vector<std::optional<std::size_t>>& matches) {
  return std::count(matches.begin(), matches.end(), std::nullopt);
}

}  // namespace

Baseline::Baseline(const Workspace& workspace, const std::vector<FoundFile>& assets, std::vector<BaselineEntry> known)
    : workspace_(workspace),
      known_(std::move(known)),
      uses_(known_.size(), Use::none),
      renames_(workspace, assets, known_) {
  for (std::size_t line = 0; line < known_.size(); ++line) lines_by_place_[known_[line].path].push_back(line);
}

const Baseline::Lines& Baseline::lines_at(const std::string& place) const {
  static const Lines none;
  const auto lines = lines_by_place_.find(place);
  return lines != lines_by_place_.end() ? lines->second : none;
}

/// Unchanged findings take their own lines first, so that a new one is the one left over.
Baseline::Matches Baseline::match(const std::vector<BaselineEntry>& findings, const Lines& lines) const {
  Lines free = lines;
  std::stable_sort(free.begin(), free.end(),
                   [&](std::size_t a, std::size_t b) { return known_[a].is_milder_than(known_[b]); });
  std::vector<std::size_t> order(findings.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return findings[b].is_milder_than(findings[a]); });

  Matches matches(findings.size());
  for (const auto accepts : {&BaselineEntry::is_same_as, &BaselineEntry::covers}) {
    for (const std::size_t i : order) {
      if (matches[i]) continue;
      const auto line = std::find_if(free.begin(), free.end(),
                                     [&](std::size_t each) { return (known_[each].*accepts)(findings[i]); });
      if (line == free.end()) continue;
      matches[i] = *line;
      free.erase(line);
    }
  }
  for (const std::size_t i : order)
    if (std::set<std::size_t> tried; !matches[i] && !free.empty()) make_room(i, findings, lines, tried, matches);
  return matches;
}

/// A finding may have taken the only line that covers another, while a second line would do for it. Moving such
/// findings on, as far as it takes, leaves none out that could have a line.
bool Baseline::make_room(std::size_t finding, const std::vector<BaselineEntry>& findings, const Lines& lines,
                         std::set<std::size_t>& tried, Matches& matches) const {
  for (const std::size_t line : lines) {
    if (!known_[line].covers(findings[finding]) || !tried.insert(line).second) continue;
    const auto holder = std::find(matches.begin(), matches.end(), line);
    if (holder != matches.end() &&
        !make_room(static_cast<std::size_t>(holder - matches.begin()), findings, lines, tried, matches))
      continue;
    matches[finding] = line;
    return true;
  }
  return false;
}

void Baseline::inherit(Claim& claim, const std::string& former) const {
  Matches inherited = match(claim.findings, lines_at(former));
  if (count_unmatched(inherited) < count_unmatched(claim.matches)) claim.matches = std::move(inherited);
}

/// What the asset's place and content give it, which does not depend on the other assets' findings.
Baseline::Claim Baseline::claim_of(reports::Entry& entry, bool takes_all) {
  Claim claim{&entry, workspace_.policy().in_project(entry.path)};
  for (const Finding& f : entry.outcome.findings)
    if (can_be_known(f, takes_all)) claim.findings.push_back(BaselineEntry::of(f, claim.place));
  claim.matches = match(claim.findings, lines_at(claim.place));
  if (count_unmatched(claim.matches) == 0 || known_.empty()) return claim;

  const Renames::Places& vacated = renames_.vacated_by_content(claim.place);
  if (const auto rank = renames_.rank_among_newcomers(claim.place, vacated.size())) inherit(claim, vacated[*rank]);
  if (!vacated.empty()) return claim;
  const Renames::Places& alike = renames_.lost_with(claim.findings);
  if (renames_.rank_among_newcomers(claim.place, alike.size())) claim.lookalikes = &alike;
  return claim;
}

void Baseline::take_lines(const Claim& claim) {
  // Another shard judges the lines of a place that still exists, and a merged report must equal a whole one.
  for (const auto& line : claim.matches)
    if (line && (known_[*line].path == claim.place || renames_.is_lost(known_[*line].path)))
      uses_[*line] = Use::replaced;
}

/// Each lost place has one heir: the asset with its content, or else the first by name that has its figures.
void Baseline::inherit_by_figures(std::vector<Claim*> claims) {
  std::sort(claims.begin(), claims.end(), [](const Claim* a, const Claim* b) { return a->place < b->place; });
  const auto is_taken = [&](const std::string& place) {
    const Lines& lines = lines_at(place);
    return std::any_of(lines.begin(), lines.end(), [&](std::size_t line) { return uses_[line] != Use::none; });
  };
  std::map<const Renames::Places*, std::size_t> first_free;
  for (Claim* claim : claims) {
    const Renames::Places& places = *claim->lookalikes;
    std::size_t& next = first_free[&places];
    while (next < places.size() && is_taken(places[next])) ++next;
    if (next < places.size()) inherit(*claim, places[next]);
    take_lines(*claim);
  }
}

void Baseline::settle(const Claim& claim, bool takes_all) {
  checks::Outcome& outcome = claim.entry->outcome;
  const Lines& own_lines = lines_at(claim.place);
  std::size_t next = 0;
  for (Finding& finding : std::exchange(outcome.findings, {})) {
    if (!can_be_known(finding, takes_all)) {
      outcome.findings.push_back(std::move(finding));
      continue;
    }
    const std::optional<std::size_t> line = claim.matches[next];
    const BaselineEntry& now = claim.findings[next++];
    const auto outgrown = std::find_if(own_lines.begin(), own_lines.end(), [&](std::size_t each) {
      return !line && uses_[each] == Use::none && known_[each].is_kin_of(now);
    });
    if (outgrown != own_lines.end()) uses_[*outgrown] = takes_all ? Use::replaced : Use::held;
    if (line || takes_all) {
      // Within the slack the old figures stay, so that small steps cannot add up.
      BaselineEntry& kept = accepted_.emplace_back(line && now.covers(known_[*line]) ? known_[*line] : now);
      kept.path = claim.place;
      if (kept.parts.empty()) kept.parts = now.parts;
      claim.entry->accepted.push_back({std::move(finding)});
      continue;
    }
    if (outgrown != own_lines.end())
      finding.message += "; the baseline has it " + known_[*outgrown].how_it_was(now, finding.unit);
    outcome.findings.push_back(std::move(finding));
  }

  const bool is_pointer = std::any_of(outcome.findings.begin(), outcome.findings.end(),
                                      [](const Finding& finding) { return finding.rule == "file.lfs-pointer"; });
  for (const std::size_t line : own_lines) {
    const bool was_skipped =
        outcome.skipped->contains(known_[line].rule) && !outcome.passed->contains(known_[line].rule);
    if (uses_[line] == Use::none && (is_pointer || was_skipped)) uses_[line] = Use::held;
  }
}

void Baseline::accept(std::vector<reports::Entry>& entries, bool takes_all,
                      const std::function<std::vector<reports::Entry>()>& other_assets) {
  std::deque<Claim> claims;
  std::vector<Claim*> by_figures;
  const auto add_claims = [&](std::vector<reports::Entry>& claimants) {
    for (reports::Entry& entry : claimants) {
      take_lines(claims.emplace_back(claim_of(entry, takes_all)));
      if (claims.back().lookalikes != nullptr) by_figures.push_back(&claims.back());
    }
  };
  add_claims(entries);
  std::vector<reports::Entry> rivals = by_figures.empty() ? std::vector<reports::Entry>{} : other_assets();
  add_claims(rivals);
  inherit_by_figures(std::move(by_figures));
  for (std::size_t i = 0; i < entries.size(); ++i) settle(claims[i], takes_all);
}

std::vector<const BaselineEntry*> Baseline::stale() const {
  std::vector<const BaselineEntry*> lines;
  for (std::size_t line = 0; line < known_.size(); ++line)
    if (uses_[line] == Use::none) lines.push_back(&known_[line]);
  return lines;
}

std::vector<BaselineEntry> Baseline::updated(bool prunes) const {
  std::vector<BaselineEntry> lines = accepted_;
  for (BaselineEntry& line : lines) line.digest = renames_.digest_of(line.path);
  for (std::size_t line = 0; line < known_.size(); ++line)
    if (uses_[line] == Use::held || (uses_[line] == Use::none && !prunes)) lines.push_back(known_[line]);
  return lines;
}

}  // namespace animaudit::runner
