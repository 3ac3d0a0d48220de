#pragma once

#include "oracles/formats/landmarks/pose.hpp"
#include "oracles/io/csv.hpp"

// What the columns of a table of landmarks mean, told by its header.
namespace animaudit::landmarks {

using Column = std::optional<std::size_t>;

struct PointColumns {
  Column x;
  Column y;
  Column confidence;
};

struct Columns {
  enum class Shape : std::uint8_t {
    wide,      ///< a row is a person, and the header names each point's columns
    nameless,  ///< a row is a person, and the header only counts the columns, or is absent
    long_form  ///< a row is a point
  };

  Shape shape = Shape::wide;
  std::size_t count = 0;
  bool has_header = true;
  Column frame;
  Column time;
  double seconds_per_unit = 1;
  Column label;
  Column fps;
  Column width;
  Column height;

  /// One for each name. A long table has one in all, and no names.
  std::vector<PointColumns> points;
  std::vector<std::string> names;
  bool is_order_assumed = false;
  Column point_id;                  ///< of a long table
  Column point_group;               ///< of a long table that has hands or a face too
  std::vector<std::size_t> values;  ///< of a nameless one
};

/// Nothing unless this is the first row of a table of landmarks.
std::optional<Columns> columns_of(const io::Cells& first_row);

/// The model's names for points that go by number, and the number of its first. No names if they fit no model.
std::pair<std::vector<std::string>, std::size_t> model_for_numbers(std::size_t lowest, std::size_t highest,
                                                                   bool has_confidence);

}  // namespace animaudit::landmarks
