#pragma once

// Reads the clips that a model's `.meta` cuts from its takes.

#include "oracles/model/skin/import.hpp"

namespace animaudit::unity {

/// Nothing if the model has no `.meta`. One that cannot be read cuts nothing, and has a finding of its own.
std::optional<skin::Import> read_import(const io::Source& source, const std::string& model, const skin::Takes& takes);

/// The Scale Factor in the text of a model's `.meta`; 1 if it has none.
double scale_factor_in(const std::string& meta);

}  // namespace animaudit::unity
