#include "oracles/formats/tensor/mot.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::tensor {
namespace {

struct Storage {
  std::vector<std::string> labels;
  std::vector<std::vector<double>> columns;
  bool is_in_degrees = true;

  std::size_t rows() const { return columns.front().size(); }
  /// 0 if there is no such column.
  double at(std::string_view label, std::size_t row) const {
    const auto found = std::find(labels.begin(), labels.end(), label);
    return found != labels.end() ? columns[static_cast<std::size_t>(found - labels.begin())][row] : 0;
  }
};

/// Tabs part the cells. A spreadsheet saves it with commas, and some writers use spaces.
std::vector<std::string_view> cells_in(std::string_view line) {
  const std::size_t mark = line.find_first_of("\t,");
  std::vector<std::string_view> cells = text::split(line, mark != std::string_view::npos ? line[mark] : ' ');
  std::transform(cells.begin(), cells.end(), cells.begin(), text::trim);
  std::erase(cells, "");
  return cells;
}

void add_row(std::string_view line, std::size_t number, Storage& storage) {
  const std::vector<std::string_view> cells = cells_in(line);
  if (cells.size() != storage.labels.size())
    throw SyntaxError(fmt::format("line {} has {} of its {} values", number, cells.size(), storage.labels.size()));
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto value = io::parse_number(cells[i]);
    if (!value)
      throw SyntaxError(fmt::format("line {} has {} where a number is expected", number, text::quoted(cells[i])));
    storage.columns[i].push_back(*value);
  }
}

Storage read_storage(std::string_view content, Residue& header, std::vector<std::string>& remarks) {
  // A file of states gives a coordinate its whole path.
  static const RE2 state_path(".*/([^/]+)/value");
  Storage storage;
  bool is_in_header = true;
  std::size_t declared_rows = 0;
  std::size_t number = 0;
  for (std::string_view line : text::split(content, content.find('\n') != std::string_view::npos ? '\n' : '\r')) {
    ++number;
    line = text::trim(line.substr(0, line.find_last_not_of(",\r") + 1));
    if (line.empty()) continue;
    if (is_in_header) {
      is_in_header = line != "endheader";
      const std::size_t equals = line.find('=');
      if (equals == std::string_view::npos) continue;
      const std::string key = text::to_lower(text::trim(line.substr(0, equals)));
      const std::string value = text::to_lower(text::trim(line.substr(equals + 1)));
      if (key == "nrows") declared_rows = io::parse_count(value).value_or(0);
      if (key == "indegrees") storage.is_in_degrees = value != "no";
      if (key != "nrows" && key != "ncolumns" && !key.ends_with("version")) header.add("the header: " + key, value);
    } else if (storage.labels.empty()) {
      for (const std::string_view label : cells_in(line))
        RE2::FullMatch(std::string(label), state_path, &storage.labels.emplace_back(label));
      storage.columns.resize(storage.labels.size());
    } else {
      add_row(line, number, storage);
    }
  }
  if (storage.labels.empty()) throw SyntaxError("it has no line of labels after `endheader`");
  // A file that was edited by hand often keeps its old count, as those of OpenSim's own tutorials do.
  const std::string count = fmt::format("it has {} of its {} rows", storage.rows(), declared_rows);
  const bool is_short = storage.rows() < declared_rows;
  if (storage.rows() == 0 || (is_short && !content.ends_with('\n') && !content.ends_with('\r')))
    throw SyntaxError("it is cut short: " + count);
  if (is_short) remarks.push_back(count + ", so it was trimmed or cut short");
  return storage;
}

/// The pelvis turns about its own Z, X and Y, in that order.
void add_pelvis(const Storage& storage, double to_degrees, Arrays& arrays) {
  std::vector<double> places;
  std::vector<double> turns;
  for (std::size_t row = 0; row < storage.rows(); ++row) {
    const auto about = [&](std::size_t axis, const char* label) {
      return motion::about_axis(axis, storage.at(label, row) * to_degrees);
    };
    const motion::Quat turn = about(2, "pelvis_tilt") * about(0, "pelvis_list") * about(1, "pelvis_rotation");
    turns.insert(turns.end(), {turn.w, turn.x, turn.y, turn.z});
    for (const char* label : {"pelvis_tx", "pelvis_ty", "pelvis_tz"}) places.push_back(storage.at(label, row));
  }
  arrays.push_back(Array::of("root_positions", {storage.rows(), 3}, places));
  arrays.push_back(Array::of("root_rotations", {storage.rows(), 4}, turns));
}

}  // namespace

Arrays read_mot(std::string bytes, Hints& hints, Residue& header, std::vector<std::string>& remarks) {
  static const RE2 of_a_body("(pelvis|thorax)_tilt|([lr]_)?(hip_flexion|knee_angle|elbow_flex\\w*n?)(_[lr])?");
  static const RE2 of_the_pelvis("pelvis_(tilt|list|rotation|t[xyz])");
  // Muscles, loads and speeds share a file with the coordinates, and the kneecap's coordinate is always in radians.
  static const RE2 no_angle(
      ".*(/.*|_t[xyz123]|_[vp][xyz]|_u|_beta|force.*|torque.*|moment.*|activation.*|length)|time");
  const Storage storage = read_storage(unicode::decode_text(std::move(bytes)), header, remarks);
  const std::size_t rows = storage.rows();
  const bool is_body = std::any_of(storage.labels.begin(), storage.labels.end(),
                                   [](const std::string& label) { return RE2::FullMatch(label, of_a_body); });
  Arrays arrays;
  std::vector<std::string> names;
  std::vector<double> angles;
  const double to_degrees = storage.is_in_degrees ? 1 : 1 / motion::radians_per_degree;
  for (std::size_t i = 0; i < storage.labels.size(); ++i) {
    const std::string& label = storage.labels[i];
    if (is_body && RE2::FullMatch(label, of_the_pelvis)) continue;
    if (!is_body || RE2::FullMatch(label, no_angle)) {
      arrays.push_back(Array::of(label, {rows}, storage.columns[i]));
      continue;
    }
    names.push_back(label);
    for (const double angle : storage.columns[i]) angles.push_back(angle * to_degrees * motion::radians_per_degree);
  }
  if (names.empty()) {
    if (is_body) add_pelvis(storage, to_degrees, arrays);
    return arrays;
  }
  hints = {.form = "hinges", .fps = hints.fps};
  add_pelvis(storage, to_degrees, arrays);
  arrays.push_back(Array::of("angles", {rows, names.size()}, swapped(angles, names.size(), rows)));
  arrays.push_back(Array::of("angle_names", names));
  const double seconds = storage.at("time", rows - 1) - storage.at("time", 0);
  if (rows > 1) arrays.push_back(Array::of("fps", {}, {static_cast<double>(rows - 1) / seconds}));
  return arrays;
}

}  // namespace animaudit::tensor
