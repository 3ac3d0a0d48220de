#pragma once

// File names that differ only in letter case or Unicode form, which Windows or macOS takes for one name.

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/io/source.hpp"

namespace animaudit::io {

/// In Unicode's form NFC. Bytes that are no UTF-8 stay as they are.
std::string composed(std::string_view name);
/// The same for all spellings of one name.
std::string folded(std::string_view name);

/// Finds how a source spells a path. It lists a folder once, and is safe to share between threads.
class Spellings {
 public:
  explicit Spellings(const Source& source) : source_(source) {}
  /// Each name that its folder has only in another spelling is replaced by that one.
  std::string of(const std::string& path) const;

 private:
  using Listing = std::multimap<std::string, std::string>;  ///< by folded name
  const Listing& listing_of(const std::string& folder) const;

  const Source& source_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Listing> listings_;
};

/// Makes a file system that ignores case answer as one that does not, so that a verdict is the same on both.
class ExactSource final : public Source {
 public:
  explicit ExactSource(const Source& inner) : inner_(inner), spellings_(inner) {}
  Entry stat(const std::string& path) const override;
  std::vector<Entry> list(const std::string& folder) const override;
  std::unique_ptr<Stream> open(const std::string& path) const override;
  std::string identity(const std::string& path) const override;

 private:
  bool is_exact(const std::string& path) const;

  const Source& inner_;
  Spellings spellings_;
};

}  // namespace animaudit::io
