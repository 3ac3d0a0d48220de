#pragma once

// The ids by which other files link to the clips of a model and to the sprites of a picture.

#include <optional>
#include <set>

#include "oracles/formats/unity/file.hpp"

namespace animaudit::unity {

/// Empty unless each clip that the importer cuts has an id.
std::set<std::string> ids_of_cuts(const Value& importer);

/// From the text of a `.meta`. Nothing unless it is a picture's, and gives them all. Throws io::ReadError.
std::optional<std::set<std::string>> ids_in_picture(const std::string& meta);

}  // namespace animaudit::unity
