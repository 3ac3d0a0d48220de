#pragma once

// What the readers of models and clips are told of the game around them.

#include "oracles/asset/load_options.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::engine {

/// Lets readers find import settings and skeletons among the files of `source`, which outlives the options. They are
/// safe from any thread.
void add_reader_options(const io::Source& source, FormatOptions& options);

}  // namespace animaudit::engine
