#pragma once

// Writes a label with no font file.

#include <string>

#include "oracles/model/picture/image.hpp"

namespace animaudit::picture {

/// One line, cut where it does not fit. What is not ASCII becomes a question mark.
Mask lettering(std::string text, std::size_t width, std::size_t height);

}  // namespace animaudit::picture
