#pragma once

// Picks nodes out of a grammar's tree. The notation is described in tables/languages.tsv.

#include <string_view>
#include <vector>

#include "oracles/code/parser.hpp"

namespace animaudit::code {

class Selector {
 public:
  Selector() = default;
  /// Keeps views of `written`.
  explicit Selector(std::string_view written);

  bool is_absent() const { return paths_.empty() && constant_.empty(); }
  /// The text of a selector that is written in quotes, or nothing.
  std::string_view constant() const { return constant_; }
  std::vector<Parsed*> all(Parsed& from) const;
  /// Null if there is none.
  Parsed* first(Parsed& from) const;

 private:
  std::vector<std::vector<std::string_view>> paths_;
  std::string_view constant_;
};

}  // namespace animaudit::code
