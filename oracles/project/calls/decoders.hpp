#pragma once

// Reads the `decoder` that Flutter code gives to Lottie, far enough to tell what it can unpack.

#include "oracles/code/value.hpp"
#include "oracles/project/use.hpp"

namespace animaudit::project {

/// The use that supplies a decoder. Its `type` is one of `decoders`, or empty if the code is not understood. For a
/// picker, `steps` has the texts that it wants a member's path to begin with.
Use decoder_in(const code::Value& decoder);

}  // namespace animaudit::project
