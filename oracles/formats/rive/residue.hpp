#pragma once

// What a Rive file holds that no comparison by meaning looks at.

#include "oracles/asset/load_options.hpp"
#include "oracles/asset/residue.hpp"
#include "oracles/formats/rive/document.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::rive {

/// The types and properties that our tables lack, the objects that belong to nothing that we know, and the properties
/// that tables/fields.tsv does not account for.
Residue residue_of(const Document& document);

/// The images, fonts and sounds that the file leaves out, where they lie beside it under the names that the editor
/// exports. Throws io::ReadError.
Residue media_beside(const Scene& scene, const io::Source& source, const std::string& path, const LoadOptions& options);

}  // namespace animaudit::rive
