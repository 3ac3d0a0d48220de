#pragma once

// Writes files so that a killed run loses nothing.

#include <memory>
#include <string>
#include <string_view>

#include "oracles/io/sink.hpp"

namespace animaudit::io {

/// Replaces the file in one step, making its folders: a reader sees the old bytes or the new. Unless `durable`, a power
/// cut may still damage it. Throws UserError.
void write_atomically(const std::string& path, std::string_view bytes, bool durable = true);
void write_atomically(const std::string& path, const Producer& produce, bool durable = true);
/// Whether this is the name of what `write_atomically` leaves behind when it is killed. It is safe to remove at any
/// time.
bool is_draft(std::string_view name);

/// Makes runs that change a file in this folder take turns. It makes the folder.
class FolderLock {
 public:
  explicit FolderLock(const std::string& folder);

 private:
  std::shared_ptr<void> held_;
};

/// Removes a file, then each folder above it that this leaves empty, up to `keep`. Throws UserError.
void remove_file(const std::string& path, const std::string& keep);
/// Whether both paths lead to one file, through any kind of link.
bool is_same_file(const std::string& a, const std::string& b);

/// A new folder of the system's, which goes when this does.
class TemporaryFolder {
 public:
  /// Throws UserError.
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& root() const { return root_; }

 private:
  std::string root_;
};

}  // namespace animaudit::io
