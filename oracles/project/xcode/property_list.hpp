#pragma once

// Reads the old style of property list, which an Xcode project is written in.

#include <string_view>

#include "oracles/io/json_fwd.hpp"

namespace animaudit::project::xcode {

/// The key under which a dictionary keeps the comment after its own key. Xcode writes an object's name there.
inline constexpr const char* comment_key = "/*";

/// Null if it is damaged.
Json read_property_list(std::string_view text);

}  // namespace animaudit::project::xcode
