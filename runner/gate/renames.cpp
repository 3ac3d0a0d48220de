#include "runner/gate/renames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "oracles/io/digest.hpp"

namespace animaudit::runner {
namespace {

constexpr std::size_t known_digest_length = 16;

/// Whole numbers are counts, which many assets share.
bool has_telling_figure(const BaselineEntry& known) {
  return known.measured && std::isfinite(*known.measured) && *known.measured != std::floor(*known.measured);
}

}  // namespace

Renames::Renames(const Workspace& workspace, const std::vector<FoundFile>& assets,
                 const std::vector<BaselineEntry>& known)
    : workspace_(workspace), assets_(assets) {
  for (const BaselineEntry& line : known) known_at_[line.path].push_back(&line);
  for (const auto& [place, lines] : known_at_) {
    places_by_digest_[lines.front()->digest].push_back(place);
    const std::string path = workspace.from_project(place);
    if (index_of(assets, path) || workspace.source().stat(path).type != io::EntryType::missing) continue;
    lost_.insert(place);
    for (const BaselineEntry* line : lines)
      if (has_telling_figure(*line)) lost_by_figure_[line->measured.value_or(0)].insert(place);
  }
  for (const FoundFile& asset : assets) assets_by_size_[asset.size].push_back(&asset);
}

const std::string& Renames::digest_of(const std::string& place) const {
  const auto [known, is_new] = digests_.try_emplace(place);
  try {
    if (is_new)
      known->second = io::sha256_of(workspace_.source(), workspace_.from_project(place)).substr(0, known_digest_length);
  } catch (const io::ReadError&) {
    known->second.clear();
  }
  return known->second;
}

const Renames::Places& Renames::vacated_by_content(const std::string& place) const {
  const std::string& digest = digest_of(place);
  const auto [vacated, is_new] = vacated_.try_emplace(digest);
  const auto twins = places_by_digest_.find(digest);
  if (!is_new || digest.empty() || twins == places_by_digest_.end()) return vacated->second;
  for (const std::string& twin : twins->second) {
    const std::string& there = digest_of(twin);
    if (is_lost(twin) || (!there.empty() && there != digest && places_by_digest_.contains(there)))
      vacated->second.push_back(twin);
  }
  return vacated->second;
}

const Renames::Places& Renames::lost_with(const std::vector<BaselineEntry>& findings) const {
  std::string figures;
  for (const BaselineEntry& each : findings)
    figures += fmt::format("{}\n{}\n{}\n{} {} {}\n", each.rule, each.clip, each.subject, name_of(each.severity),
                           each.measured.value_or(0), each.frames);
  const auto [alike, is_new] = lookalikes_.try_emplace(figures);
  const auto telling = std::find_if(findings.begin(), findings.end(), has_telling_figure);
  if (!is_new || telling == findings.end()) return alike->second;
  const auto candidates = lost_by_figure_.find(telling->measured.value_or(0));
  if (candidates == lost_by_figure_.end()) return alike->second;
  for (const std::string& place : candidates->second) {
    const std::vector<const BaselineEntry*>& lines = known_at_.at(place);
    const auto is_there = [&](const BaselineEntry& now) {
      return std::any_of(lines.begin(), lines.end(), [&](const BaselineEntry* line) { return line->is_same_as(now); });
    };
    if (std::all_of(findings.begin(), findings.end(), is_there)) alike->second.push_back(place);
  }
  return alike->second;
}

std::optional<std::size_t> Renames::rank_among_newcomers(const std::string& place, std::size_t most) const {
  if (most == 0) return std::nullopt;
  const auto index = index_of(assets_, workspace_.from_project(place));
  if (!index) return 0;
  if (const std::uint64_t size = assets_[*index].size; sizes_ranked_.insert(size).second) {
    for (const FoundFile* asset : assets_by_size_.at(size)) {
      const std::string other = workspace_.policy().in_project(asset->path);
      const auto lines = known_at_.find(other);
      if (lines != known_at_.end() && lines->second.front()->digest == digest_of(other)) continue;
      std::map<std::string, std::size_t>& ranks = ranks_[digest_of(other)];
      ranks.emplace(other, ranks.size());
    }
  }
  const std::map<std::string, std::size_t>& ranks = ranks_[digest_of(place)];
  const auto rank = ranks.find(place);
  return rank != ranks.end() && ranks.size() <= most ? std::optional(rank->second) : std::nullopt;
}

}  // namespace animaudit::runner
