#pragma once

// Reuses the results of earlier runs.

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "runner/workspace/task.hpp"

namespace animaudit::runner {

/// Keeps each task's result with all that it read, and gives it back while all of that is the same. Each record is one
/// file that is written in one step and carries its own checksum, so runs may share the folder and may be killed.
class Cache {
 public:
  Cache(const Workspace& workspace, const std::vector<FoundFile>& files);

  /// Empty for a task that cannot be cached.
  std::string key_of(const Task& task);
  std::optional<TaskResult> find(const std::string& key);
  /// A cache that cannot be written costs one message, and nothing else.
  void keep(const std::string& key, const TaskResult& result);

  /// Removes the records that were used longest ago, to keep the folder within its size.
  void trim() const;

  std::size_t assets_reused() const { return assets_reused_; }

 private:
  /// These throw io::ReadError.
  std::string content_of(const std::string& path, std::uint64_t size);
  std::string state_of(const io::Observations& observed);

  bool is_settled(const io::Observations& observed) const;
  std::string file_of(const std::string& key) const;
  void write(const std::string& path, std::string_view bytes);

  const Workspace& workspace_;
  const std::vector<FoundFile>& files_;
  std::chrono::system_clock::time_point start_;
  std::string run_;
  std::string folder_in_repository_;
  std::map<std::string, std::string> object_ids_;
  std::mutex mutex_;
  std::map<std::string, std::string> digests_;
  std::set<std::string> grown_folders_;
  std::atomic<bool> is_writable_ = true;
  std::atomic<std::size_t> assets_reused_ = 0;
};

}  // namespace animaudit::runner
