#pragma once

// Reads the names in the SVG that some art came from.

#include <string>
#include <vector>

namespace animaudit::gesture {

/// The names that an SVG gives its elements, as Figma, Illustrator and Inkscape write them. Throws io::BadFile.
std::vector<std::string> names_in_svg(const std::string& path, const std::string& bytes);

}  // namespace animaudit::gesture
