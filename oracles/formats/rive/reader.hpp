#pragma once

// Reads the objects of a Rive file.

#include <optional>
#include <string>

#include "oracles/asset/diagnostic.hpp"
#include "oracles/formats/rive/file.hpp"
#include "oracles/io/limits.hpp"

namespace animaudit::rive {

struct Reading {
  File file;  ///< the objects before the refusal, if there is one
  std::optional<Diagnostic> refusal;
};

/// Takes the bytes apart as the runtime does. Throws io::ReadError at a limit.
Reading read(std::string bytes, const io::Limits& limits = {});

}  // namespace animaudit::rive
