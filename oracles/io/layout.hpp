#pragma once

// Moves the fields of another pipeline's JSON to where we expect them.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "oracles/io/json_fwd.hpp"

namespace animaudit::io {

/// Pairs of JSON Pointers: where we expect a field, and where a file has it. In both, `{name}` stands for any key or
/// position. In the second, `{name=key}` goes through a list of records and stands for each one's `key`.
using Layout = std::vector<std::pair<std::string, std::string>>;

/// What is wrong with one pair of a layout.
std::optional<std::string> fault_in_layout(const std::string& ours, const std::string& theirs);
Json apply_layout(const Json& document, const Layout& layout);
/// A document that the layout was applied to, with null wherever the layout takes a field from.
Json without_origins(Json document, const Layout& layout);

/// Where the layout looks for the field at one of our pointers, if it moves it.
std::optional<std::string> origin_in_layout(const std::string& pointer, const Layout& layout);

}  // namespace animaudit::io
