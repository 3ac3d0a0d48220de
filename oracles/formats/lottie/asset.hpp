#pragma once

// Lottie as a kind of asset: JSON, dotLottie, zip and gzip.

#include "oracles/asset/format.hpp"

namespace animaudit::lottie {

extern const Format format;

}  // namespace animaudit::lottie
