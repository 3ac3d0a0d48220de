#include "oracles/formats/landmarks/table_columns.hpp"

#include <algorithm>
#include <map>

#include "oracles/formats/landmarks/detections.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::landmarks {
namespace {

using WordList = std::vector<std::string>;
using Choices = std::initializer_list<std::string_view>;

bool is_among(std::string_view word, Choices choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

/// Takes the words that are among the choices out, and says whether there was one.
bool take_out(WordList& words, Choices choices) {
  return std::erase_if(words, [&](const std::string& word) { return is_among(word, choices); }) > 0;
}

/// Fills in a column that is about the row as a whole. False if the name is none of those.
bool take_row_column(WordList words, std::size_t position, Columns& columns) {
  const bool is_milliseconds = take_out(words, {"ms", "msec", "millis", "milliseconds"});
  const bool has_unit = take_out(words, {"s", "sec", "secs", "second", "seconds"}) || is_milliseconds;
  const bool is_counter = take_out(words, {"id", "idx", "index", "no", "num", "number", "order", "count"});
  const std::string name = text::join(words, " ");
  Column* column = nullptr;
  if (is_among(name, {"time", "timestamp", "t", "time stamp"}) || (name.empty() && has_unit)) {
    column = &columns.time;
    if (!columns.time && is_milliseconds) columns.seconds_per_unit = 1e-3;
  } else if (is_among(name, {"frame", "frames"})) {
    column = &columns.frame;
  } else if (is_among(name, {"class", "label", "video", "vid", "video name", "action", "gesture", "sequence"})) {
    column = &columns.label;
  } else if (is_among(name, {"width", "frame width", "image width", "resolution width"})) {
    column = &columns.width;
  } else if (is_among(name, {"height", "frame height", "image height", "resolution height"})) {
    column = &columns.height;
  } else if (is_among(name, {"landmark", "lm", "keypoint", "kp", "joint", "point", "part", "name", "landmark name",
                             "keypoint name", "joint name", "body part"}) ||
             (name.empty() && is_counter)) {
    column = &columns.point_id;
    // A bare "id" or "index" serves only if nothing says more.
    if (!name.empty()) columns.point_id.reset();
  } else if (name == "fps") {
    column = &columns.fps;
  } else if (name == "type") {
    column = &columns.point_group;
  }
  if (column != nullptr && !*column) *column = position;
  return column != nullptr;
}

/// The columns of each point, by what is left of their names once the axis is taken out.
using PointsByName = std::vector<std::pair<std::string, PointColumns>>;

void take_point_column(WordList words, std::size_t position, PointsByName& points) {
  if (take_out(words, {"world", "hand", "face", "lh", "rh", "box", "bbox"})) return;
  take_out(words, {"px", "pixel", "norm", "normalized", "coord", "pos", "pose", "landmark", "lm", "keypoint", "kp",
                   "kpt", "point", "joint"});
  Column PointColumns::* field =
      take_out(words, {"x"})   ? &PointColumns::x
      : take_out(words, {"y"}) ? &PointColumns::y
      : take_out(words, {"v", "vis", "visibility", "visible", "score", "conf", "confidence", "c", "p"})
          ? &PointColumns::confidence
          : nullptr;
  if (field == nullptr) return;
  // "L0_x" and "p11_y" go by their number, and "11_left_shoulder_x" by its name.
  const auto number =
      std::find_if(words.begin(), words.end(), [](const auto& word) { return text::is_digit(word[0]); });
  std::string name = text::join(words, " ");
  if (number != words.end()) {
    name = *number;
    words.erase(number);
    if (words.size() > 1 || (words.size() == 1 && words.front().size() > 1)) name = text::join(words, " ");
  }
  const auto is_it = [&](const auto& each) { return each.first == name; };
  const auto known = std::find_if(points.rbegin(), points.rend(), is_it);
  PointColumns& point = known != points.rend() ? known->second : points.emplace_back(name, PointColumns{}).second;
  if (!(point.*field)) point.*field = position;
}

bool lay_out_numbered(const PointsByName& points, Columns& columns) {
  std::map<std::size_t, PointColumns> by_number;
  for (const auto& [name, point] : points)
    if (const auto number = io::parse_count(name)) by_number.emplace(*number, point);
  if (by_number.empty()) return false;
  std::size_t first = 0;
  std::tie(columns.names, first) = model_for_numbers(by_number.begin()->first, by_number.rbegin()->first,
                                                     by_number.begin()->second.confidence.has_value());
  if (columns.names.empty()) return false;
  columns.is_order_assumed = true;
  columns.points.resize(columns.names.size());
  for (const auto& [number, point] : by_number) columns.points[number - first] = point;
  // MediaPipe gives its face points a visibility of 0, however well it sees them.
  constexpr std::size_t mediapipe_points = 33;
  constexpr std::size_t with_face_mesh = 501;
  for (std::size_t i = mediapipe_points; columns.points.size() >= with_face_mesh && i < columns.points.size(); ++i)
    columns.points[i].confidence.reset();
  return true;
}

/// Columns numbered from 0, as pandas names them, or a first row of numbers with at most one label at an end.
std::optional<Columns> nameless_columns(const io::Cells& row, Columns columns) {
  columns.shape = Columns::Shape::nameless;
  for (std::size_t i = 0; i < row.size(); ++i)
    if (io::parse_count(row[i]) == columns.values.size()) columns.values.push_back(i);
  const auto fits = [](std::size_t count) {
    Detections trial;
    return !person_in_row(std::vector<double>(count), trial).empty();
  };
  if (fits(columns.values.size())) return columns;
  Columns bare{.shape = Columns::Shape::nameless, .count = row.size(), .has_header = false};
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (io::parse_number(row[i])) {
      bare.values.push_back(i);
    } else if (bare.label || (i > 0 && i + 1 < row.size())) {
      return std::nullopt;
    } else {
      bare.label = i;
    }
  }
  return fits(bare.values.size()) ? std::optional(bare) : std::nullopt;
}

}  // namespace

std::pair<std::vector<std::string>, std::size_t> model_for_numbers(std::size_t lowest, std::size_t highest,
                                                                   bool has_confidence) {
  constexpr std::size_t mediapipe_points = 33;
  constexpr std::size_t its_left_shoulder = 11;
  constexpr std::size_t its_right_wrist = 16;
  constexpr std::size_t hand_points = 21;
  if (lowest <= 1)
    if (auto names = names_by_count(highest + 1 - lowest); !names.empty()) return {std::move(names), lowest};
  // Scripts often keep only MediaPipe's upper body. Its hand model is numbered alike, and has no visibility.
  const bool is_part_of_mediapipe = (has_confidence || lowest > 1) && lowest <= its_left_shoulder &&
                                    highest >= its_right_wrist && highest < mediapipe_points &&
                                    (lowest > 1 || highest + 1 - lowest != hand_points);
  return {is_part_of_mediapipe ? names_by_count(mediapipe_points) : std::vector<std::string>{}, 0};
}

std::optional<Columns> columns_of(const io::Cells& first_row) {
  constexpr std::size_t most_columns = 5000;
  if (first_row.size() > most_columns) return std::nullopt;
  Columns columns{.count = first_row.size()};
  PointsByName points;
  for (std::size_t i = 0; i < first_row.size(); ++i)
    if (const WordList words = motion::words_in(first_row[i]); !words.empty() && !take_row_column(words, i, columns))
      take_point_column(words, i, points);
  std::erase_if(points, [](const auto& point) { return !point.second.x || !point.second.y; });
  if (points.empty()) return nameless_columns(first_row, std::move(columns));

  if (points.front().first.empty() && columns.point_id && (columns.frame || columns.time)) {
    columns.shape = Columns::Shape::long_form;
    columns.points = {points.front().second};
    return columns;
  }
  if (std::none_of(points.begin(), points.end(), [](const auto& point) { return part_named(point.first); }))
    return lay_out_numbered(points, columns) ? std::optional(columns) : std::nullopt;
  for (const auto& [name, point] : points) {
    columns.names.push_back(name);
    columns.points.push_back(point);
  }
  const auto is_shoulder = [](const std::string& name) { return part_named(name) == left_shoulder; };
  return std::any_of(columns.names.begin(), columns.names.end(), is_shoulder) ? std::optional(columns) : std::nullopt;
}

}  // namespace animaudit::landmarks
