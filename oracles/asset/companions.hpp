#pragma once

// The files beside an asset that it draws, such as its textures.

#include <optional>
#include <string>

#include "oracles/asset/load_options.hpp"
#include "oracles/io/source.hpp"

namespace animaudit {

/// The bytes of the file that the asset at `path` names as `relative`. Nothing if it is absent or lies outside the
/// audited tree. A Git LFS pointer stands for its file. Throws io::ReadError if it is there and cannot be read.
std::optional<std::string> read_companion(const io::Source& source, const std::string& path, std::string relative,
                                          const LoadOptions& options);

}  // namespace animaudit
