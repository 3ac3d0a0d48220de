#include "runner/gate/shards.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/digest.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "runner/git/changes.hpp"
#include "runner/git/repository.hpp"

namespace animaudit::runner {
namespace {

/// SplitMix64's finaliser: the same on every machine, which std::hash is not.
std::uint64_t scrambled(std::uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9U;
  value = (value ^ (value >> 27U)) * 0x94D049BB133111EBU;
  return value ^ (value >> 31U);
}

/// Stands for what the assets and their goldens hold. The commit does so for what git knows to be unchanged, so that
/// only the rest is read.
std::string contents_of(const Workspace& workspace, const std::vector<FoundFile>& assets) {
  const io::Source& source = workspace.source();
  const auto repository = git::Repository::find(workspace.policy().working_directory);
  const std::string head = repository ? repository->head() : "";
  std::optional<git::Changes> changes;
  if (!head.empty()) {
    changes.emplace(source, *repository, git::Comparison(*repository, head).differences());
    for (const std::string& each : repository->ignored()) changes->add(path::join(repository->root(), each), false);
  }
  std::set<std::string> paths;
  for (const FoundFile& found : assets) {
    const auto packaged = split_packaged(found.path);
    if (found.format != nullptr) paths.insert(packaged ? packaged->first : found.path);
  }
  if (const auto& goldens = workspace.config().golden_folder) paths.insert(workspace.normalise(*goldens));
  std::string contents = head;
  for (const std::string& each : paths) {
    try {
      if (!changes || changes->touch(each)) contents += io::sha256_of(source, each);
    } catch (const io::ReadError& error) {
      contents += error.what();
    }
  }
  return contents;
}

}  // namespace

std::optional<reports::Shard> shard_of(const Workspace& workspace, const std::string& shared,
                                       const std::vector<FoundFile>& assets) {
  const std::string& asked = workspace.request().shard;
  if (asked.empty()) return std::nullopt;
  const std::vector<std::string_view> parts = text::split(asked, '/');
  const std::size_t index = io::parse_count(parts.front()).value_or(0);
  const std::size_t count = io::parse_count(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > reports::most_shards)
    throw UserError(fmt::format("--shard takes I/N with I from 1 to N, such as 2/4, and N up to {}, not {}",
                                reports::most_shards, text::quoted(asked)));
  const std::string run = fmt::format("{}\n{}\n{}\n{}", contents_of(workspace, assets), workspace.settings_digest(),
                                      name_of(workspace.config().fail_on), shared);
  return reports::Shard{index, count, io::sha256(run).substr(0, 16)};
}

// Rendezvous hashing with a cap: each unit goes to the shard that it likes best among those that have room.
std::vector<bool> share_of(const std::optional<reports::Shard>& shard, const std::vector<std::string>& names) {
  std::vector<bool> is_ours(names.size(), true);
  if (!shard) return is_ours;
  std::vector<std::pair<std::uint64_t, std::size_t>> units;
  units.reserve(names.size());
  for (const std::string& name : names)
    units.emplace_back(std::stoull(io::sha256(name).substr(0, 16), nullptr, 16), units.size());
  std::sort(units.begin(), units.end());

  const std::size_t even_load = names.size() / shard->count;
  std::size_t spare = names.size() % shard->count;
  std::vector<std::size_t> loads(shard->count);
  for (const auto& [hash, unit] : units) {
    std::pair<std::uint64_t, std::size_t> best{0, 0};
    for (std::size_t each = 0; each < loads.size(); ++each)
      if (loads[each] < even_load + (spare > 0 ? 1 : 0)) best = std::max(best, {scrambled(hash + each), each});
    if (++loads[best.second] > even_load) --spare;
    is_ours[unit] = best.second + 1 == shard->index;
  }
  return is_ours;
}

}  // namespace animaudit::runner
