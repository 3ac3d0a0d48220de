#pragma once

// Recognises the name of an event that the player hands to a listener.

#include "oracles/code/evaluator.hpp"

namespace animaudit::project {

/// If `expression` is such a name, as `fired.data.name` is, the events that it is the name of.
code::Values events_named_by(const code::Node& expression, code::Evaluator& evaluator, std::string_view event_word);

}  // namespace animaudit::project
