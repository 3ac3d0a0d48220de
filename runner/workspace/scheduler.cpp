#include "runner/workspace/scheduler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <numeric>

#include "oracles/io/platform.hpp"
#include "oracles/io/process.hpp"

namespace animaudit::runner {
namespace {

class Progress {
 public:
  explicit Progress(std::size_t total) : total_(total) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
  }

  void advance() {
    if (!is_terminal_) return;
    const std::scoped_lock lock(mutex_);
    ++done_;
    if (Clock::now() < next_update_) return;
    next_update_ = Clock::now() + std::chrono::milliseconds(100);
    std::fputs(fmt::format("\r\x1b[Kauditing: {} of {}", done_, total_).c_str(), stderr);
    shown_ = true;
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::size_t total_;
  bool is_terminal_ = platform::is_terminal(stderr) && platform::environment("TERM") != "dumb";
  std::mutex mutex_;
  std::size_t done_ = 0;
  bool shown_ = false;
  Clock::time_point next_update_ = Clock::now() + std::chrono::milliseconds(300);
};

}  // namespace

void run_tasks(const std::vector<std::uint64_t>& costs, std::size_t jobs,
               const std::function<void(std::size_t task, std::size_t worker)>& work) {
  std::vector<std::size_t> order(costs.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return costs[a] > costs[b]; });

  Progress progress(order.size());
  std::atomic<std::size_t> next = 0;
  std::once_flag failed;
  std::exception_ptr failure;
  const auto take_tasks = [&](std::size_t worker) {
    try {
      for (std::size_t i = next++; i < order.size(); i = next++) {
        work(order[i], worker);
        progress.advance();
      }
    } catch (...) {
      next = order.size();
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };

  process::share_work(std::min(jobs, order.size()), take_tasks);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace animaudit::runner
