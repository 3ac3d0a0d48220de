#pragma once

// Reads the tables that are built in.

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "oracles/io/text.hpp"

namespace animaudit::io {

/// One of the tab-separated tables that are built into the program. The first line that is no comment names
/// the columns.
class Table {
 public:
  struct Row {
    const Table* table;
    std::vector<std::string_view> cells;

    std::string_view operator[](std::string_view column) const {
      const auto& names = table->columns_;
      const auto found = std::find(names.begin(), names.end(), column);
      if (found == names.end()) throw std::logic_error("a built-in table lacks the column " + std::string(column));
      const auto position = static_cast<std::size_t>(found - names.begin());
      return position < cells.size() ? cells[position] : std::string_view{};
    }
  };

  explicit Table(std::string_view tsv) {
    for (const std::string_view line : text::split(tsv, '\n')) {
      if (line.starts_with("# ") || line == "#") continue;
      if (columns_.empty()) {
        columns_ = text::split(line, '\t');
      } else if (!line.empty()) {
        rows_.push_back({this, text::split(line, '\t')});
      }
    }
  }
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  auto begin() const { return rows_.begin(); }
  auto end() const { return rows_.end(); }

 private:
  std::vector<std::string_view> columns_;
  std::vector<Row> rows_;
};

}  // namespace animaudit::io
