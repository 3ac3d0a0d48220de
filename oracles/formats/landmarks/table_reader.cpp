#include "oracles/formats/landmarks/table_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "oracles/formats/landmarks/table_columns.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/motion/humanoid_names.hpp"
#include "oracles/model/motion/keypoints.hpp"

namespace animaudit::landmarks {
namespace {

using io::Cells;

struct TableStart {
  Columns columns;
  char delimiter = ',';
  std::size_t line = 0;
};

/// The first row that makes sense as a header, under any delimiter. A title or a comment may stand above it.
std::optional<TableStart> find_start(std::string_view text) {
  constexpr std::size_t most_rows = 6;
  constexpr std::size_t most_bytes = 65536;
  std::size_t end = 0;
  for (std::size_t row = 0; row < most_rows && end < text.size(); ++row)
    end = text.find_first_not_of("\r\n", text.find_first_of("\r\n", end));
  std::optional<TableStart> start;
  for (const char delimiter : {',', ';', '\t'})
    io::read_csv(text.substr(0, std::min(end, most_bytes)), delimiter, [&](const Cells& cells, std::size_t line) {
      constexpr std::size_t fewest_columns = 4;
      if (cells.size() < fewest_columns || (start && start->line <= line)) return;
      if (auto columns = columns_of(cells)) start = {std::move(*columns), delimiter, line};
    });
  return start;
}

/// One row, whose complaints name its line.
struct TableRow {
  const std::string& path;
  const Cells& cells;
  std::size_t line;

  [[noreturn]] void fail(const std::string& complaint) const { throw io::BadFile(path, complaint, "", line); }

  /// NaN for an empty cell, which is how a point that was not detected is saved.
  double number(Column column) const {
    if (!column || *column >= cells.size()) return unseen;
    std::string cell = cells[*column];
    // A spreadsheet in a language with a decimal comma saves one.
    std::replace(cell.begin(), cell.end(), ',', '.');
    if (const auto value = io::parse_number(cell)) return *value;
    for (const char* blank : {"", "None", "null", "NA", "N/A", "#N/A", "-"})
      if (text::equal_ignoring_case(cell, blank)) return unseen;
    fail(fmt::format("column {} has {}, which is no number", *column + 1, text::quoted(cells[*column])));
  }

  Keypoint keypoint(const PointColumns& point, std::size_t shift = 0) const {
    const auto shifted = [&](Column column) { return column ? Column(*column + shift) : column; };
    // Some models leave the column of visibilities empty.
    const double confidence = number(shifted(point.confidence));
    return keypoint_of(number(shifted(point.x)), number(shifted(point.y)), std::isnan(confidence) ? 1 : confidence);
  }
};

class CsvReader {
 public:
  explicit CsvReader(Columns columns) : columns_(std::move(columns)) {
    detections_ = {.layout = columns_.shape == Columns::Shape::long_form ? "long CSV" : "wide CSV",
                   .names = columns_.names,
                   .is_order_assumed = columns_.is_order_assumed};
  }

  void add(const TableRow& row, const Cells& header) {
    if (is_row_of_units(row)) return;
    keep_other_columns(row, header);
    if (row.cells.size() < columns_.count) {
      // Some scripts write only the frame's number when they detect nobody.
      if (row.cells.size() > std::max(columns_.frame.value_or(0), columns_.time.value_or(0)) + 1)
        row.fail(fmt::format("the row has {} cells, and must have {}", row.cells.size(), columns_.count));
      if (!io::parse_number(row.cells.front())) return;
    }
    // One cell too many moves each later value to another point. A long table may repeat its columns.
    if (!first_width_) first_width_ = row.cells.size();
    if (const std::size_t due = std::max(columns_.count, *first_width_);
        columns_.shape != Columns::Shape::long_form && row.cells.size() > due && !row.cells[due].empty())
      row.fail(fmt::format("the row has {} cells, and must have {}", row.cells.size(), due));
    if (const ImageSize size{row.number(columns_.width), row.number(columns_.height)}; size[0] > 0 && size[1] > 0)
      detections_.image_size = size;
    if (const double fps = row.number(columns_.fps); is_frame_rate(fps)) detections_.fps = fps;
    Record record = record_of(row);
    if (columns_.shape == Columns::Shape::long_form) return add_points(row, std::move(record));
    Person& person = record.people.emplace_back();
    for (const PointColumns& point : columns_.points) person.push_back(row.keypoint(point));
    if (columns_.shape == Columns::Shape::nameless) {
      std::vector<double> values;
      values.reserve(columns_.values.size());
      for (const std::size_t column : columns_.values) values.push_back(row.number(column));
      person = person_in_row(values, detections_);
    }
    detections_.records.push_back(std::move(record));
  }

  Detections finish() && {
    if (columns_.shape == Columns::Shape::long_form) place_points();
    return std::move(detections_);
  }

 private:
  bool is_of_body(const TableRow& row) const {
    return !columns_.point_group || *columns_.point_group >= row.cells.size() ||
           text::to_lower(row.cells[*columns_.point_group]).find("pose") != std::string::npos;
  }

  void keep_other_columns(const TableRow& row, const Cells& header) {
    if (is_read_.empty()) {
      is_read_.resize(columns_.count);
      std::vector<Column> read{columns_.frame,  columns_.time,     columns_.fps,        columns_.width,
                               columns_.height, columns_.point_id, columns_.point_group};
      read.insert(read.end(), columns_.values.begin(), columns_.values.end());
      for (const PointColumns& point : columns_.points) read.insert(read.end(), {point.x, point.y, point.confidence});
      for (const Column& column : read)
        if (column && *column < is_read_.size()) is_read_[*column] = true;
    }
    const bool is_body = is_of_body(row);
    for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
      // A row of a long table may repeat the columns from the point's id on.
      const std::size_t first = columns_.point_id.value_or(0);
      const std::size_t column =
          cell < columns_.count || !columns_.point_id ? cell : first + (cell - first) % (columns_.count - first);
      if (is_body && column < is_read_.size() && is_read_[column]) continue;
      const std::string title = column < header.size() ? header[column] : "";
      std::string number = row.cells[cell];
      std::replace(number.begin(), number.end(), ',', '.');
      const std::string name = !is_body                          ? "the points beside the body's"
                               : motion::Words(title).has({"z"}) ? depth_name
                                                                 : "the column " + text::quoted(title);
      if (const auto value = io::parse_number(number); value || number.empty()) {
        detections_.others.add(name, value.value_or(unseen));
      } else {
        detections_.others.add_text(name, row.cells[cell]);
      }
    }
  }

  /// It stands under the header and has no digit, where any frame would have at least its number or its time.
  bool is_row_of_units(const TableRow& row) const {
    const auto has_digit = [](const std::string& cell) {
      return std::any_of(cell.begin(), cell.end(), text::is_digit);
    };
    return detections_.records.empty() && (columns_.frame || columns_.time) &&
           std::none_of(row.cells.begin(), row.cells.end(), has_digit);
  }

  Record record_of(const TableRow& row) const {
    const auto cell = [&](Column column) { return column && *column < row.cells.size() ? row.cells[*column] : ""; };
    // The frame may be "12", "12.0" or the name of a picture, and a time of day tells us nothing.
    return {.number = motion::frame_number(cell(columns_.frame)),
            .seconds = io::parse_number(cell(columns_.time)).value_or(unseen) * columns_.seconds_per_unit,
            .label = cell(columns_.label)};
  }

  /// Until all rows are read, a point's place in a person is the order in which its id was first met.
  void add_points(const TableRow& row, Record record) {
    std::vector<Record>& records = detections_.records;
    const bool is_same_frame =
        !records.empty() && records.back().label == record.label &&
        (columns_.frame ? records.back().number == record.number : records.back().seconds == record.seconds);
    if (!is_same_frame) {
      records.push_back(std::move(record));
      is_filled_.clear();
    }
    if (row.cells.size() < columns_.count || !is_of_body(row)) return;
    // A row that is longer than the header repeats the columns from the point's id on.
    const std::size_t group = columns_.count - *columns_.point_id;
    for (std::size_t shift = 0; shift + columns_.count <= row.cells.size(); shift += group) {
      const std::string& id = row.cells[*columns_.point_id + shift];
      if (id.empty()) continue;
      constexpr std::size_t most_points = 1000;
      const std::size_t place = ids_.emplace(id, ids_.size()).first->second;
      if (ids_.size() > most_points) throw not_a_take("it has more kinds of point than any pose model");
      std::vector<Person>& people = records.back().people;
      if (people.empty() || (place < is_filled_.size() && is_filled_[place])) {
        people.emplace_back();
        is_filled_.clear();
      }
      people.back().resize(ids_.size());
      is_filled_.resize(ids_.size());
      people.back()[place] = row.keypoint(columns_.points.front(), shift);
      is_filled_[place] = true;
    }
  }

  void place_points() {
    std::map<std::size_t, std::size_t> by_number;
    detections_.names.resize(ids_.size());
    for (const auto& [id, place] : ids_) {
      detections_.names[place] = id.substr(id.rfind('.') + 1);  // as in PoseLandmark.NOSE
      if (const auto number = io::parse_count(id.substr(0, id.find('.')))) by_number[*number] = place;
    }
    std::size_t first = 0;
    if (!by_number.empty()) {
      std::tie(detections_.names, first) = model_for_numbers(by_number.begin()->first, by_number.rbegin()->first,
                                                             columns_.points.front().confidence.has_value());
      detections_.is_order_assumed = true;
    }
    if (detections_.names.empty()) throw not_a_take("its points fit no pose model");
    for (Record& record : detections_.records) {
      for (Person& person : record.people) {
        person.resize(ids_.size());
        if (by_number.empty()) continue;
        Person placed(detections_.names.size());
        for (const auto& [number, place] : by_number) placed[number - first] = person[place];
        person = std::move(placed);
      }
    }
  }

  Columns columns_;
  std::optional<std::size_t> first_width_;
  Detections detections_;
  std::map<std::string, std::size_t> ids_;
  std::vector<bool> is_filled_;
  std::vector<bool> is_read_;  ///< by column
};

/// A row of a TRC file has the frame and the time, and then three cells a marker.
constexpr std::size_t first_marker_column = 2;

bool is_trc_data(const Cells& cells) { return cells.size() > first_marker_column && io::parse_count(cells.front()); }

}  // namespace

Likeness csv_likeness(std::string_view head) {
  const auto start = find_start(unicode::to_plain_utf8(std::string(head)));
  if (!start) return Likeness::none;
  // Other tables have columns that are only numbered, or called x and y.
  const Columns& columns = start->columns;
  constexpr std::size_t mediapipe_values = 99;
  const bool has_confidence = !columns.points.empty() && columns.points.back().confidence;
  const bool is_certain = columns.shape == Columns::Shape::wide && (has_confidence || !columns.is_order_assumed);
  return is_certain                                                                               ? Likeness::certain
         : columns.shape != Columns::Shape::nameless || columns.values.size() >= mediapipe_values ? Likeness::possible
                                                                                                  : Likeness::none;
}

Detections read_csv_take(const std::string& path, std::string bytes) {
  const std::string text = unicode::decode_text(std::move(bytes));
  const auto start = find_start(text);
  if (!start) throw not_a_take("no header names the x and y of a body's points, as in x0 or left_wrist_x");
  const std::size_t first_line = start->line + (start->columns.has_header ? 1 : 0);
  CsvReader reader(start->columns);
  Cells header;
  io::read_csv(text, start->delimiter, [&](const Cells& cells, std::size_t line) {
    if (line < first_line) header = cells;
    // A script that appends to its file writes the header again.
    if (line >= first_line && cells != header) reader.add({path, cells, line}, header);
  });
  return std::move(reader).finish();
}

bool is_flat_trc(std::string_view head) {
  const std::string text = unicode::to_plain_utf8(std::string(head));
  if (!text.starts_with("PathFileType")) return false;
  bool has_markers = false;
  bool has_depth = false;
  io::read_csv(text.substr(0, text.find_last_of("\r\n")), '\t', [&](const Cells& cells, std::size_t) {
    for (std::size_t z = first_marker_column + 2; has_markers && is_trc_data(cells) && z < cells.size(); z += 3)
      has_depth |= std::abs(io::parse_number(cells[z]).value_or(0)) > 0;
    has_markers |= cells.front() == "Frame#";
  });
  return has_markers && !has_depth;
}

Detections read_trc(const std::string& path, std::string bytes) {
  Detections detections{.layout = "Sports2D TRC"};
  double largest = 0;
  io::read_csv(unicode::decode_text(std::move(bytes)), '\t', [&](const Cells& cells, std::size_t line) {
    for (std::size_t i = first_marker_column; cells.front() == "Frame#" && i < cells.size(); i += 3)
      if (!cells[i].empty()) detections.names.push_back(cells[i]);
    if (detections.names.empty() || !is_trc_data(cells)) return;
    const TableRow row{path, cells, line};
    const std::size_t due = first_marker_column + 3 * detections.names.size();
    if (cells.size() < due) row.fail(fmt::format("the row has {} cells, and must have {}", cells.size(), due));
    // The rate in the header can be wrong, so the times decide.
    Record& record = detections.records.emplace_back(Record{io::parse_count(cells[0]), row.number(1), "", {{}}});
    for (std::size_t x = first_marker_column; x < due; x += 3) {
      const Keypoint point = record.people.front().emplace_back(row.keypoint({x, x + 1}));
      if (const double depth = row.number(x + 2); std::abs(depth) > 0) detections.others.add(depth_name, depth);
      largest = std::max<double>(largest, std::abs(point.y));
    }
  });
  // The header says metres either way. A file that really is in metres has y up.
  constexpr double tallest_in_metres = 10;
  for (Record& record : detections.records)
    for (Keypoint& point : record.people.front()) point.y = largest < tallest_in_metres ? -point.y : point.y;
  return detections;
}

}  // namespace animaudit::landmarks
