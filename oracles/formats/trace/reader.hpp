#pragma once

// Reads a trace.

#include "oracles/formats/trace/trace.hpp"
#include "oracles/io/limits.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::trace {

struct Recording {
  Trace trace;
  Faults faults;
  /// Rows 3j to 3j + 2 hold joint j; no rows if rendering was off.
  motion::Tracks positions;
};

/// Reads a line at a time, up to the first that is no JSON. Throws io::ReadError.
Recording read(io::Stream& stream, const io::Limits& limits);

}  // namespace animaudit::trace
