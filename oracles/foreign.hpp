#pragma once

// Tells the animation files that we cannot read, so that a run can say that it left them out.

#include <optional>
#include <string>
#include <string_view>

#include "oracles/io/source.hpp"

namespace animaudit {

struct Foreign {
  std::string_view name;
  /// How to get it checked all the same.
  std::string_view way_forward;
};

/// By the file's name, and by its first bytes where other files go by that name too.
std::optional<Foreign> foreign_format(const io::Source& source, const std::string& path);

/// Whether the name alone tells one.
bool has_foreign_extension(std::string_view path);

}  // namespace animaudit
