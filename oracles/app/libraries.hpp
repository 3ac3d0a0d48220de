#pragma once

// The libraries whose calls are read.

#include <array>

#include "oracles/app/library.hpp"

namespace animaudit::app {

const Library& rive_library();
const Library& lottie_library();

inline std::array<const Library*, 2> libraries() { return {&rive_library(), &lottie_library()}; }

}  // namespace animaudit::app
