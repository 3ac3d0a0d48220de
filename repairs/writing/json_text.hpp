#pragma once

// Writes edited JSON as its file had it.

#include <string>

#include "oracles/io/json_fwd.hpp"

namespace animaudit::repairs {

/// On one line if `original` is, and otherwise with its indent.
std::string text_like(const Json& json, std::string_view original);

}  // namespace animaudit::repairs
