#pragma once

// The ids by which other files link to the clips of a model and to the sprites of a picture.

#include <map>
#include <optional>
#include <set>

#include "oracles/formats/unity/file.hpp"

namespace animaudit::unity {

/// By id.
using PartNames = std::map<std::string, std::string>;

/// Empty unless each clip that the importer cuts has an id.
PartNames names_of_cuts(const Value& importer);

/// From the text of a `.meta`. Nothing unless it is a picture's, and gives them all. Throws io::ReadError.
std::optional<std::set<std::string>> ids_in_picture(const std::string& meta);

}  // namespace animaudit::unity
