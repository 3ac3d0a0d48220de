#pragma once

// What an expression may be, and when.

#include <optional>

#include "oracles/code/syntax.hpp"

namespace animaudit::code {

/// One way that the program may go. Values that need different options of one point never meet, which is how a
/// wrapper's file stays with the names that the same caller passed.
struct Condition {
  enum class Kind : std::uint8_t {
    call,     ///< which call a function is in
    element,  ///< which element of a list is in hand
    branch,
    guess  ///< a branch whose test, which is not understood, may rule the value out
  };
  Kind kind = Kind::call;
  const Node* function = nullptr;  ///< with `site`, the point and the option of a call
  const Node* site = nullptr;
  std::string_view point;  ///< the code that decides, so that two tests of one thing agree
  std::string option;

  bool operator==(const Condition&) const = default;
  bool has_point_of(const Condition& other) const { return function == other.function && point == other.point; }
};
using Conditions = std::vector<Condition>;

/// Both together, or nothing if they exclude each other.
std::optional<Conditions> both(const Conditions& a, const Conditions& b);
/// That `option` of a choice or a collection is taken, where `decider` picks it. `decider` may be null.
Condition taking(const Node& option, std::size_t position, const Node& whole, const Node* decider);

/// Whether a branch ends in a return, a throw or a continue.
bool always_leaves(const Node& option);
/// Those of the `if`s around a place, and of the earlier ones that leave.
Conditions conditions_at(const Node& place);

struct Value {
  enum class Kind : std::uint8_t {
    opaque,    ///< what a library gives, or anything that is not followed: the call, member, name or variable `node`
    constant,  ///< a number or a boolean
    absent,    ///< the parameter `node`, where a caller passes nothing or null
    text,
    list,    ///< `node` has the elements as its items, or is an enum
    record,  ///< `node` has the fields as its items
    function,
    object,  ///< of the type `owner`, made at `node`; if that is the type itself, any of its objects
    module   ///< all that the import `node` exports
  };

  Kind kind = Kind::opaque;
  const Node* node = nullptr;
  std::string text;  ///< of an opaque value, the type that it is declared with
  const Node* owner = nullptr;
  /// An opaque value that a library's call `node` hands to a callback, and not what it returns.
  bool is_handed = false;
  Conditions conditions;

  bool operator==(const Value&) const = default;
};
using Values = std::vector<Value>;

/// Adds those that can hold under `conditions`, and are new. Past a limit, one opaque value stands for the rest.
void add(Values& to, const Values& values, const Conditions& conditions = {});
Values under(const Values& values, const Conditions& conditions);

}  // namespace animaudit::code
