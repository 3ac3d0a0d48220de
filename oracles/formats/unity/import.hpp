#pragma once

// Reads the clips that a model's `.meta` cuts from its takes.

#include "oracles/model/skin/import.hpp"

namespace animaudit::unity {

/// Nothing if the model has no `.meta`. One that cannot be read cuts nothing, and has a finding of its own.
std::optional<skin::Import> read_import(const io::Source& source, const std::string& model, const skin::Takes& takes);

}  // namespace animaudit::unity
