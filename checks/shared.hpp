#pragma once

// A value that many assets have alike, kept once.

#include <memory>
#include <set>

namespace animaudit::checks {

/// Copies share one T until one of them is edited.
template <class T>
class Shared {
 public:
  const T& operator*() const {
    static const T empty;
    return value_ ? *value_ : empty;
  }
  const T* operator->() const { return &**this; }

  T& edit() {
    if (value_.use_count() != 1) value_ = std::make_shared<T>(**this);
    return *value_;
  }

  /// Shares the equal one of `pool`, or joins it.
  void intern(std::set<Shared>& pool) { *this = *pool.insert(*this).first; }

  bool operator<(const Shared& other) const { return **this < *other; }

 private:
  std::shared_ptr<T> value_;
};

}  // namespace animaudit::checks
