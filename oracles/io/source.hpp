#pragma once

// The one way in: every read goes through a Source.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/io/errors.hpp"
#include "oracles/io/stamp.hpp"

namespace animaudit::io {

enum class EntryType : std::uint8_t { missing, file, folder, other };

/// Type and size are those of a link's target; a link that leads nowhere is `other`.
struct Entry {
  std::string name;
  EntryType type = EntryType::missing;
  std::uint64_t size = 0;
  bool is_link = false;
  std::optional<std::uint64_t> packed_size;  ///< of a member of an archive
  std::optional<Stamp> stamp;                ///< of a file on disk, where it comes with the size
};

class Stream {
 public:
  virtual ~Stream() = default;
  /// Fills `buffer` unless the end comes first, and returns the count. Throws ReadError.
  virtual std::size_t read(std::span<char> buffer) = 0;
  /// Throws ReadError, also if the stream can only be read from start to end.
  virtual void seek(std::uint64_t position);
};

/// Reads bytes that the caller keeps alive.
class MemoryStream final : public Stream {
 public:
  explicit MemoryStream(std::string_view bytes) : bytes_(bytes), rest_(bytes) {}
  std::size_t read(std::span<char> buffer) override;
  void seek(std::uint64_t position) override;

 private:
  std::string_view bytes_;
  std::string_view rest_;
};

/// The one way in: a tree of files, wherever it is kept. Safe to share between threads.
class Source {
 public:
  virtual ~Source() = default;
  virtual Entry stat(const std::string& path) const = 0;
  /// Sorted by name. Throws ReadError.
  virtual std::vector<Entry> list(const std::string& folder) const = 0;
  /// Throws ReadError.
  virtual std::unique_ptr<Stream> open(const std::string& path) const = 0;
  /// The same for two paths that lead to one file or folder.
  virtual std::string identity(const std::string& path) const { return path; }
  /// A reader that goes on without a file says so here.
  virtual void note_unread(const std::string& /*path*/, const ReadError& /*why*/) const {}
};

/// The file system, with paths relative to the working directory.
class DiskSource final : public Source {
 public:
  Entry stat(const std::string& path) const override;
  std::vector<Entry> list(const std::string& folder) const override;
  std::unique_ptr<Stream> open(const std::string& path) const override;
  std::string identity(const std::string& path) const override;
};

/// Lists each folder once, for a search that passes through it many times. For one thread.
class ListingCache final : public Source {
 public:
  explicit ListingCache(const Source& inner) : inner_(inner) {}
  Entry stat(const std::string& path) const override { return inner_.stat(path); }
  std::vector<Entry> list(const std::string& folder) const override;
  std::unique_ptr<Stream> open(const std::string& path) const override { return inner_.open(path); }
  std::string identity(const std::string& path) const override { return inner_.identity(path); }

  /// From the listing of its folder, if that was made.
  std::optional<Stamp> listed_stamp(std::string_view path) const;

 private:
  const Source& inner_;
  mutable std::map<std::string, std::vector<Entry>, std::less<>> listings_;
};

/// What was asked about one path.
struct Asked {
  bool entry = false;
  bool listing = false;
  bool content = false;
  bool identity = false;
};

/// All that a result took from a source, by path.
using Observations = std::map<std::string, Asked>;
void absorb(Observations& all, const Observations& more);

/// The files that a reader went on without, by path.
struct UnreadFiles {
  std::map<std::string, ReadError> why;
};

/// Notes what the audit of one asset reads. For one thread.
class RecordingSource final : public Source {
 public:
  explicit RecordingSource(const Source& inner) : inner_(inner) {}
  Entry stat(const std::string& path) const override;
  std::vector<Entry> list(const std::string& folder) const override;
  std::unique_ptr<Stream> open(const std::string& path) const override;
  std::string identity(const std::string& path) const override;
  void note_unread(const std::string& path, const ReadError& why) const override { unread_.why.emplace(path, why); }

  const UnreadFiles& unread() const { return unread_; }
  /// For a file that was read once on behalf of many assets.
  void note(const Observations& earlier) const { absorb(observed_, earlier); }
  /// The same, but `earlier` must outlive this. It is copied only if `observed` is asked for.
  void share(const Observations& earlier) const { shared_.push_back(&earlier); }
  const Observations& observed() const;
  /// Those that were opened or listed.
  std::set<std::string> paths() const;

 private:
  const Source& inner_;
  mutable Observations observed_;
  mutable UnreadFiles unread_;
  mutable std::vector<const Observations*> shared_;
};

}  // namespace animaudit::io
