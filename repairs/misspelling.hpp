#pragma once

// Finds where a misspelt name stands in code.
// That is only ever suggested, since the name may be meant for something new.

#include <optional>

#include "checks/repaired.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::repairs {

/// Nothing unless the finding names a close spelling, and its line has the wrong one just once.
std::optional<checks::Suggestion> suggestion_for(const checks::Finding& finding, const io::Source& source);

}  // namespace animaudit::repairs
