#pragma once

// Spreads work over threads.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace animaudit::runner {

/// Calls `work(task, worker)` once for each task, on up to `jobs` threads, the dearest first so that none is left to
/// run alone at the end. A long run shows its progress on a terminal. The first exception is rethrown once all have
/// stopped.
void run_tasks(const std::vector<std::uint64_t>& costs, std::size_t jobs,
               const std::function<void(std::size_t task, std::size_t worker)>& work);

}  // namespace animaudit::runner
