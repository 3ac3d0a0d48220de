#pragma once

// CBOR, for what we store ourselves.

#include <string>
#include <string_view>

#include "oracles/io/json_fwd.hpp"

namespace animaudit::io {

std::string to_cbor(const Json& value);
/// Reads what `to_cbor` wrote, and caps the nesting. Throws std::exception.
Json parse_cbor(std::string_view bytes);

}  // namespace animaudit::io
