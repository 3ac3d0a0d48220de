#pragma once

// Divides a run among machines.

#include <optional>
#include <string>
#include <vector>

#include "reports/report.hpp"
#include "runner/workspace/discovery.hpp"
#include "runner/workspace/workspace.hpp"

namespace animaudit::runner {

/// What `--shard I/N` asks for. `shared` is what else the shards must agree on. Throws UserError.
std::optional<reports::Shard> shard_of(const Workspace& workspace, const std::string& shared,
                                       const std::vector<FoundFile>& assets);

/// Whether each unit of work falls to the shard. Shards differ by one unit at most, and a new unit moves few others.
std::vector<bool> share_of(const std::optional<reports::Shard>& shard, const std::vector<std::string>& names);

}  // namespace animaudit::runner
