#pragma once

// Matches a call's arguments to a function's parameters.

#include "oracles/code/program.hpp"

namespace animaudit::code {

/// The `position`th of those that have no label, or null.
const Node* positional_argument(const Node& call, std::size_t position);
const Node* labelled_argument(const Node& call, std::string_view label);
/// Null if the call leaves it out.
const Node* argument_for(const Node& parameter, const Node& call);
/// Whether a call could mean this one of several overloads.
bool takes(const Node& function, const Node& call);
/// Those of a type that a call could mean. A type with parameters of its own is one of them.
Nodes constructors_for(const Node& type, const Node& call);
/// The call that a node is the callee of, or null.
const Node* call_of(const Node& callee);

}  // namespace animaudit::code
