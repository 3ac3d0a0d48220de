#pragma once

// Reads a trace.

#include "oracles/asset/file_residue.hpp"
#include "oracles/asset/load_options.hpp"
#include "oracles/formats/trace/trace.hpp"
#include "oracles/io/limits.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::trace {

struct Recording {
  Trace trace;
  Faults faults;
  /// Rows 3j to 3j + 2 hold joint j; no rows if rendering was off.
  motion::Tracks positions;
  FileResidue residue;
};

/// Reads a line at a time, up to the first that is no JSON. Throws io::ReadError.
Recording read(io::Stream& stream, const LoadOptions& options);

}  // namespace animaudit::trace
