#pragma once

// Keeps what was worked out from a source, for the next asset that needs it.

#include <any>
#include <functional>

#include "oracles/io/source.hpp"

namespace animaudit::io {

class Memo {
 public:
  virtual ~Memo() = default;

  virtual const Source& source() const = 0;

  /// What `find(source)` returns, worked out once for each key. `find` must read only through the source that it is
  /// given, and not ask this memo, so that each later caller is known to depend on the same files.
  template <class Find>
  auto once(const std::string& key, Find find) {
    using Result = decltype(find(source()));
    return std::any_cast<Result>(recall(key, [&](const Source& from) { return std::any(find(from)); }));
  }

 private:
  virtual std::any recall(const std::string& /*key*/, const std::function<std::any(const Source&)>& find) {
    return find(source());
  }
};

/// For a search that is made only once.
class Forgetful final : public Memo {
 public:
  explicit Forgetful(const Source& source) : source_(source) {}

  const Source& source() const override { return source_; }

 private:
  const Source& source_;
};

}  // namespace animaudit::io
