#pragma once

#include "oracles/asset/diagnostic.hpp"
#include "oracles/asset/format.hpp"

// A landmark file or folder as an asset. Its views are a Take, a Syntax and metrics.
namespace animaudit::landmarks {

extern const Format file_format;
extern const Format folder_format;

struct Syntax : Diagnostics {};

}  // namespace animaudit::landmarks
