#pragma once

// Reads a BVH file.

#include <cstdint>
#include <optional>
#include <string_view>

#include "oracles/formats/bvh/document.hpp"
#include "oracles/io/limits.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::motion {
class Clip;
}

namespace animaudit::bvh {

struct File {
  Syntax syntax;
  Document document;                     ///< after a syntax error, what was read before it
  std::optional<motion::Motion> motion;  ///< the complete rows; absent after a syntax error in the header
};

/// The view for a rule that needs the text's values and the poses together.
struct FileView {
  const File* file = nullptr;
  const motion::Clip* clip = nullptr;  ///< null if the motion is not sound
  io::Limits limits;
};

struct ReadOptions {
  io::Limits limits;
  bool keep_values = false;
};

/// Reads every dialect. `size` is the stream's length in bytes, and only saves reallocation.
/// Throws io::ReadError past a limit or when the stream fails.
File read(io::Stream& stream, std::uint64_t size, const ReadOptions& options);
File read(std::string_view text, const ReadOptions& options = {});

}  // namespace animaudit::bvh
