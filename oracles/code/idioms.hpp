#pragma once

// What the languages' own libraries, and their UI frameworks, do with a value that passes through them.

#include "oracles/code/syntax.hpp"

namespace animaudit::code {

/// The rows of tables/idioms.tsv.
struct Idiom {
  enum class Gives : std::uint8_t {
    unknown,
    receiver,
    element,
    result,
    results,
    argument,
    list,
    map,
    values,
    holder,
    state
  };
  enum class Hands : std::uint8_t { nothing, receiver, element, self, made };

  Gives gives = Gives::unknown;
  Hands hands = Hands::nothing;
};

/// For the name of a call or a member. Null if there is none.
const Idiom* idiom_named(std::string_view name);
/// What a call calls: "b" for `a.b()` and `b()`.
std::string_view callee_name(const Node& call);

}  // namespace animaudit::code
