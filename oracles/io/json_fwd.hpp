#pragma once

// Names the JSON type without the cost of its header.

#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace animaudit {

/// Keys keep the order in which they were written.
using Json = nlohmann::ordered_json;

}  // namespace animaudit

namespace animaudit::io {

/// The member of an object. Null if it has none of that name, or is no object.
const Json& field(const Json& object, std::string_view key);

}  // namespace animaudit::io
