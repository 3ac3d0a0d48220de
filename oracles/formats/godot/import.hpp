#pragma once

// Reads what a model's `.import` makes of its clips.

#include "oracles/model/skin/import.hpp"

namespace animaudit::godot {

/// Nothing if the model has no `.import`. One that cannot be read cuts nothing, and has a finding of its own.
std::optional<skin::Import> read_import(const io::Source& source, const std::string& model, const skin::Takes& takes);

/// What is left of a clip's name on either side of an import, which replaces its signs and takes off the word that
/// makes it loop.
std::string as_imported(std::string name);

}  // namespace animaudit::godot
