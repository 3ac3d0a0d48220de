#pragma once

// Reads CBOR that we stored.

#include <string_view>

#include "oracles/io/json_fwd.hpp"

namespace animaudit::io {

/// Reads what `Json::to_cbor` wrote, and caps the nesting. Throws std::exception.
Json parse_cbor(std::string_view bytes);

}  // namespace animaudit::io
