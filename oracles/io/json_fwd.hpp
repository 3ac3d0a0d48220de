#pragma once

// Names the JSON type without the cost of its header.

#include <nlohmann/json_fwd.hpp>

namespace animaudit {

/// Keys keep the order in which they were written.
using Json = nlohmann::ordered_json;

}  // namespace animaudit
