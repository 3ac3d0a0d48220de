#pragma once

// Reads and writes ZIP files.

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "oracles/io/source.hpp"

struct zip;

namespace animaudit::io {

/// A ZIP file, read in place. Safe to share between threads, and kept alive by the streams that it opens.
class Archive : public std::enable_shared_from_this<Archive> {
 public:
  struct Member {
    std::uint64_t index = 0;
    std::uint64_t size = 0;  ///< as the directory claims it; a stream never gives more
    std::uint64_t packed_size = 0;
  };

  /// Throws ReadError.
  Archive(const Source& source, const std::string& path);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive();

  /// The files, by name. Of two with one name, the first.
  const std::map<std::string, Member>& members() const { return members_; }
  /// What `Source::stat` gives for a member.
  Entry stat(const std::string& name) const;
  /// Throws ReadError.
  std::unique_ptr<Stream> open(const std::string& name) const;

 private:
  struct Feed;
  class MemberStream;

  std::unique_ptr<Feed> feed_;
  zip* zip_ = nullptr;
  mutable std::mutex mutex_;
  std::map<std::string, Member> members_;
};

/// A ZIP file of those members, stored, and the same bytes each time.
std::string write_archive(const std::map<std::string, std::string>& members);

}  // namespace animaudit::io
