#include "oracles/io/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <new>

namespace animaudit::io {
namespace {

/// The parser is C and cannot pass an exception on, so its callbacks only gather rows.
struct GatheredRows {
  Cells cells;
  std::size_t line = 1;
  bool follows_cr = false;
  std::vector<std::pair<Cells, std::size_t>> rows;

  static void add_cell(void* bytes, std::size_t size, void* self) {
    static_cast<GatheredRows*>(self)->cells.emplace_back(size > 0 ? static_cast<const char*>(bytes) : "", size);
  }

  static void end_row(int ending, void* self) {
    auto& gathered = *static_cast<GatheredRows*>(self);
    Cells& cells = gathered.cells;
    const bool ends_crlf = ending == '\n' && gathered.follows_cr && cells.empty();
    if (std::any_of(cells.begin(), cells.end(), [](const std::string& cell) { return !cell.empty(); }))
      gathered.rows.emplace_back(std::move(cells), gathered.line);
    cells.clear();
    gathered.line += ends_crlf ? 0 : 1;
    gathered.follows_cr = ending == '\r';
  }
};

}  // namespace

void read_csv(std::string_view text, char delimiter, const std::function<void(const Cells&, std::size_t)>& visit) {
  constexpr std::size_t chunk_size = 65536;
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  GatheredRows gathered;
  for (bool is_last = false; !is_last;) {
    const std::string_view chunk = text.substr(0, chunk_size);
    text.remove_prefix(chunk.size());
    if (csv_parse(&parser, chunk.data(), chunk.size(), GatheredRows::add_cell, GatheredRows::end_row, &gathered) !=
        chunk.size())
      throw std::bad_alloc();
    is_last = text.empty();
    if (is_last) csv_fini(&parser, GatheredRows::add_cell, GatheredRows::end_row, &gathered);
    for (const auto& [cells, line] : gathered.rows) visit(cells, line);
    gathered.rows.clear();
  }
}

}  // namespace animaudit::io
