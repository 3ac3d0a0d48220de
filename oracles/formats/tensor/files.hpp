#pragma once

// Gets the arrays out of each kind of file.

#include "oracles/asset/file_residue.hpp"
#include "oracles/asset/load_options.hpp"
#include "oracles/formats/tensor/markers.hpp"

namespace animaudit::tensor {

struct ArrayFile {
  Arrays arrays;
  Hints hints;  ///< those of the configuration, with what the kind of file says
  std::vector<std::string> remarks;
  FileResidue residue;
  std::optional<MarkerTracks> tracks;
};

/// These throw SyntaxError and io::ReadError.
ArrayFile read_array_file(const io::Source& source, const std::string& path, const LoadOptions& options);
ArrayFile read_marker_file(const io::Source& source, const std::string& path, const LoadOptions& options);

/// Whether a file with an ending that other formats use too is a pickle that may hold motion, or OpenSim's.
bool claims_file(const io::Source& source, const std::string& path, bool is_named, const LoadOptions& options);

}  // namespace animaudit::tensor
