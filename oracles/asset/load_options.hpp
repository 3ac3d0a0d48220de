#pragma once

// What a reader is told beside the path of its file.

#include <map>
#include <memory>
#include <string>
#include <typeindex>

#include "oracles/io/limits.hpp"

namespace animaudit {

/// Options that only one format knows. Each format declares a type for its own, and they are kept by that type.
class FormatOptions {
 public:
  template <class T>
  void set(std::shared_ptr<const T> options) {
    by_type_[typeid(T)] = std::move(options);
  }

  /// Null if none were set.
  template <class T>
  const T* find() const {
    const auto found = by_type_.find(typeid(T));
    return found == by_type_.end() ? nullptr : static_cast<const T*>(found->second.get());
  }

  /// Those that were set, or else the defaults.
  template <class T>
  const T& get() const {
    static const T defaults{};
    const T* options = find<T>();
    return options != nullptr ? *options : defaults;
  }

 private:
  std::map<std::type_index, std::shared_ptr<const void>> by_type_;
};

struct LoadOptions {
  io::Limits limits;
  /// Keep what a writer needs to give the file back, at the cost of memory.
  bool exact = false;
  /// It may be compared with a golden or another file, so all of it must be read, down to its textures.
  bool is_compared = true;
  /// Only what a diff compares is needed, so the asset's own inputs may be absent.
  bool only_to_compare = false;
  /// It is shown on a page, so a character keeps the pixels of its colour textures.
  bool is_shown = false;
  /// The folder within which a file may name others.
  std::string tree;
  FormatOptions formats;
};

}  // namespace animaudit
