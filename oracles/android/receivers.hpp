#pragma once

// Works out which Rive file a call in code is made on.

#include <set>

#include "oracles/android/code.hpp"
#include "oracles/android/uses.hpp"

namespace animaudit::android {

/// What can be told of the object that a call is made on.
struct Origin {
  bool is_rive = false;
  bool is_open = false;    ///< it may also show a file that is not listed
  bool is_remote = false;  ///< a layout gives it a URL
  std::vector<Target> targets;

  void merge(const Origin& other);
  /// Empty unless the list is complete.
  std::vector<Target> known() const { return is_open ? std::vector<Target>{} : targets; }
};

/// Follows variables, view ids and scope functions within one source file.
class Receivers {
 public:
  Receivers(const CodeFile& file, const Constants& constants, const RiveViews& views);

  /// The expression that the method at `call` is called on: written before it, or that of an `apply`, `run` or `with`
  /// around it. Empty if there is none.
  Range receiver_of(std::size_t call) const;
  /// Notes that a call such as `setRiveResource` gives its receiver a file.
  void note(Range receiver, const Origin& given) { given_[key_of(receiver)].merge(given); }
  Origin origin_of(Range expression) const;

 private:
  std::string key_of(Range receiver) const;
  Range scope_receiver(std::size_t at, bool is_it) const;
  Origin trace(Range expression, int depth) const;
  Origin trace_name(std::size_t at, int depth) const;
  std::string key_of_name(std::size_t at) const;
  Origin view(std::string_view id) const;
  bool names_rive(std::string_view word) const;

  const CodeFile& file_;
  const Tokens& tokens_;
  const Constants& constants_;
  const RiveViews& views_;
  std::map<std::string, Origin> given_;
  std::set<std::string> layouts_;  ///< that the file names, as `folded` spells them
  bool switches_artboards_ = false;
  bool extends_view_ = false;
  mutable std::size_t steps_ = 0;
};

}  // namespace animaudit::android
