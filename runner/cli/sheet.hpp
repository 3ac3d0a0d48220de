#pragma once

// Pictures of a bundle's gestures: the filmed figure beside the character, as the official runtime draws it.

#include "oracles/gesture/bundle.hpp"
#include "oracles/io/memory_source.hpp"
#include "oracles/model/picture/studio.hpp"

namespace animaudit::runner {

/// A contact sheet and a GIF, by file name. Empty if no gesture has a recorded body. Throws picture::DrawFailure.
io::Files sheets_of(const gesture::Bundle& bundle, picture::Studio& studio);

}  // namespace animaudit::runner
