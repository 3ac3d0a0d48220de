#pragma once

// Reads CSV and its kin.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::io {

using Cells = std::vector<std::string>;

/// Calls `visit(cells, line)` for each row of UTF-8 text that has a cell which is not empty. Lines count from 1.
void read_csv(std::string_view text, char delimiter, const std::function<void(const Cells&, std::size_t)>& visit);

}  // namespace animaudit::io
