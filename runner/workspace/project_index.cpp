#include "runner/workspace/project_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::runner {

const std::vector<FoundFile>& ProjectIndex::project_files() {
  if (!whole_) {
    std::vector<std::string> roots{workspace_.policy().root};
    for (const std::string& root : workspace_.config().paths)
      if (workspace_.source().stat(root).type != io::EntryType::missing) roots.push_back(root);
    whole_ = discover(workspace_, roots);
  }
  return whole_->files;
}

template <class Predicate>
bool ProjectIndex::any_file(Predicate matches) {
  const auto fits = [&](const FoundFile& found) { return matches(workspace_.policy().place_of(found.path)); };
  return std::any_of(audited_.files.begin(), audited_.files.end(), fits) ||
         std::any_of(project_files().begin(), project_files().end(), fits);
}

bool ProjectIndex::any_clip(const std::string& pattern, std::set<std::string>& clips) {
  const auto fits = [&](const std::string& clip) { return !clip.empty() && pattern::name_matches(pattern, clip); };
  if (std::any_of(clips.begin(), clips.end(), fits)) return true;
  if (std::exchange(has_all_clips_, true)) return false;
  for (const FoundFile& found : project_files())
    if (found.format != nullptr && found.format->names_its_clips)
      for (const View& view :
           LoadedFile(workspace_.source(), found.path, *found.format, workspace_.load_options(found.path)).views())
        clips.insert(view.clip);
  return std::any_of(clips.begin(), clips.end(), fits);
}

checks::ConfiguredPatterns ProjectIndex::patterns(std::set<std::string> clips) {
  const Config& config = workspace_.config();
  checks::ConfiguredPatterns result{.config_path = config.path};
  const auto add = [&](const char* key, const std::string& pattern, std::size_t line, auto matches) {
    result.patterns.push_back(
        {key, pattern, line, any_file([&](const std::string& place) { return matches(pattern, place); })});
  };
  for (const checks::Layer& layer : config.policy.layers) {
    for (const std::string& pattern : layer.paths) add("override.paths", pattern, layer.line, pattern::covers);
    for (const std::string& pattern : layer.clips) {
      add("override.clips", pattern, layer.line,
          [](const auto& glob, const auto& place) { return pattern::name_matches(glob, path::stem(place)); });
      result.patterns.back().matched = result.patterns.back().matched || any_clip(pattern, clips);
    }
  }
  for (const PairRule& pair : config.pairs) {
    // One side is enough: the other may lie where no search goes, and each missing partner has a finding of its own.
    add("pair", pair.old_pattern, pair.line, [&](const std::string& pattern, const std::string& place) {
      return pattern::match(pattern, place) || pattern::match(pair.new_pattern, place);
    });
  }
  if (roots_ == workspace_.roots({}))
    for (const std::string& pattern : config.exclude)
      result.patterns.push_back({"exclude", pattern, config.exclude_line, audited_.used_excludes.contains(pattern)});
  return result;
}

/// Patterns ignore letter case, so the partner of walk.bvh may be WALK.BVH.
std::string ProjectIndex::partner(const std::string& pattern, const std::vector<std::string>& captures) {
  std::string path = workspace_.from_project(pattern::fill(pattern, captures));
  if (workspace_.source().stat(path).type != io::EntryType::missing) return path;
  for (const FoundFile& found : project_files())
    if (text::equal_ignoring_case(found.path, path)) return found.path;
  return path;
}

std::vector<Pairing> ProjectIndex::pairings(checks::Unpaired& unpaired) {
  std::set<std::tuple<std::string, std::string, std::string>> pairs;
  for (const PairRule& rule : workspace_.config().pairs) {
    for (const FoundFile& found : audited_.files) {
      const std::string place = workspace_.policy().in_project(found.path);
      const auto as_old = pattern::match(rule.old_pattern, place);
      const auto as_new = pattern::match(rule.new_pattern, place);
      if (!as_old && !as_new) continue;
      // With "*.bvh" and "*_clean.bvh", a_clean.bvh fits both; it belongs to the pattern that leaves less to wildcards.
      const bool is_new = as_new && (!as_old || text::join(*as_new, "").size() <= text::join(*as_old, "").size());
      const std::string other = is_new ? partner(rule.old_pattern, *as_new) : partner(rule.new_pattern, *as_old);
      if (workspace_.source().stat(other).type == io::EntryType::missing) {
        unpaired.files.push_back(
            {found.path, rule.contract, fmt::format("its partner {} does not exist", other), other});
      } else {
        pairs.emplace(rule.contract, is_new ? other : found.path, is_new ? found.path : other);
      }
    }
  }
  std::vector<Pairing> result;
  result.reserve(pairs.size());
  for (const auto& [contract, old_path, new_path] : pairs) result.push_back({contract, old_path, new_path});
  return result;
}

}  // namespace animaudit::runner
