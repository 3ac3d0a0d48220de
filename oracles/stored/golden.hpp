#pragma once

// Opens the goldens of every release, so that the rules only ever meet today's types.

#include <functional>

#include "oracles/asset/diagnostic.hpp"
#include "oracles/asset/format.hpp"

namespace animaudit::stored {

/// A golden and its asset, each cut down to what the golden holds.
struct Comparable {
  Views golden;
  Views asset;
  std::string not_held;            ///< what a golden of today would hold besides; empty if it is whole
  std::vector<Diagnostic> losses;  ///< what the golden holds that has no place in the asset any more

  /// Puts `part` in place of each view of its type that has data, and keeps it alive.
  template <class T>
  void replace(Views& side, std::shared_ptr<const T> part) {
    for (View& view : side)
      if (view.type == typeid(T) && view.data != nullptr) view.data = part.get();
    parts.push_back(std::move(part));
  }
  std::vector<std::shared_ptr<const void>> parts;
};

/// The view of a golden that holds less than today's do.
struct Narrowing {
  std::function<void(Comparable&)> apply;
};

/// As Format::restore, for a golden of any release. Throws on damage.
std::unique_ptr<Viewable> restore(const Format& format, const Json& summary, std::string_view bulk);

/// What to read a file with, so that it can be compared with its golden. That is `today`, unless the release that
/// blessed it took it for another kind of asset.
const Format& reader_for(const Views& golden, const Format& today);

/// It points into both sides. With a golden of today, they stay as they are.
Comparable comparable(Views golden, Views asset);

}  // namespace animaudit::stored
