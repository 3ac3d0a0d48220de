#pragma once

// Where something lies in its file.

#include <cstddef>
#include <optional>
#include <string>

namespace animaudit {

/// A reader fills in what its format has. A finding points there, and a repair writes there.
struct Place {
  std::size_t line = 0;               ///< from 1; 0 where the file has no lines
  std::optional<std::size_t> offset;  ///< in bytes
  std::string pointer;                ///< a JSON pointer, such as "/nodes/3"
};

}  // namespace animaudit
