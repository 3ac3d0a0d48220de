#pragma once

// What a Lottie file holds or draws beside the JSON of its animations.

#include "oracles/asset/field_table.hpp"
#include "oracles/asset/load_options.hpp"
#include "oracles/formats/lottie/document.hpp"

namespace animaudit::lottie {

const FieldTable& field_table();

/// Its manifest, themes, state machines, fonts and sounds, and the images and fonts that lie beside it. Throws
/// io::ReadError.
Residue residue_of(const Document& document, const io::Source& source, const std::string& path,
                   const LoadOptions& options);

}  // namespace animaudit::lottie
