#pragma once

// Looks into an archive for animation.

#include <optional>
#include <string>

#include "oracles/foreign.hpp"

namespace animaudit {

/// Nothing for a file that is no archive, and for an archive that was seen to hold no animation.
std::optional<Foreign> archived_animation(const io::Source& source, const std::string& path);

}  // namespace animaudit
