#pragma once

// Reads and writes the file of a baseline.

#include "runner/gate/baseline.hpp"

namespace animaudit::runner {

struct BaselineFile {
  checks::Profile profile = checks::Profile::standard;
  std::vector<BaselineEntry> findings;
};

/// Throws UserError, naming the line.
BaselineFile parse_baseline(std::string bytes, const std::string& path);
std::string write_baseline(const BaselineFile& file);
/// Whether the text is a baseline of our version, however a merge has mangled it.
bool looks_like_baseline(std::string_view bytes);

}  // namespace animaudit::runner
