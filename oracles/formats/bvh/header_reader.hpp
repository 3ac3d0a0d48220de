#pragma once

// Reads the hierarchy of a BVH file.

#include "oracles/formats/bvh/document.hpp"
#include "oracles/formats/bvh/tokens.hpp"
#include "oracles/io/limits.hpp"

namespace animaudit::bvh {

/// Reads up to the value of `Frame Time:` into `document`. Throws Malformed, or io::ReadError past a limit.
void read_header(Tokens& tokens, const io::Limits& limits, Document& document);

}  // namespace animaudit::bvh
