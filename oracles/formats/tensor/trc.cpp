// Reads the markers of a TRC file.

#include <fmt/core.h>

#include <cmath>

#include "oracles/formats/tensor/markers.hpp"
#include "oracles/io/csv.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::tensor {
namespace {

/// A row has the frame and the time, and then three cells a marker.
constexpr std::size_t first_marker = 2;

class TrcReader {
 public:
  Markers read(const std::string& content) && {
    // A spreadsheet saves it with commas or semicolons.
    const std::size_t mark = content.find_first_of("\t,;");
    io::read_csv(content, mark != std::string::npos ? content[mark] : '\t',
                 [&](const io::Cells& cells, std::size_t line) { take(cells, line); });
    if (markers_.names.empty()) throw SyntaxError("it has no line of marker names that begins with Frame#");
    if (is_row_short_ && !content.ends_with('\n') && !content.ends_with('\r'))
      throw SyntaxError(fmt::format("it is cut short, in the middle of frame {}", *last_frame_));
    if (!break_.empty()) throw SyntaxError(break_);
    // Some writers count from the first frame to the last, and so declare one too many.
    if (rows_ + 1 < declared_rows_)
      throw SyntaxError(fmt::format("it is cut short: it has {} of its {} frames", rows_, declared_rows_));
    // The times are compared only where they say something else than the frames and the rate.
    const auto is_off = [&](double seconds, std::size_t frames) {
      return std::abs(seconds * markers_.fps - static_cast<double>(frames)) > 1.5 + 0.001 * markers_.fps;
    };
    if (rows_ > 0 && is_off(first_time_, first_frame_))
      markers_.settings.add("the time of the first frame", first_time_);
    if (rows_ > 0 && is_off(last_time_ - first_time_, rows_ - 1))
      markers_.settings.add("the time of the last frame", last_time_);
    return std::move(markers_);
  }

 private:
  void take(const io::Cells& cells, std::size_t line) {
    for (std::size_t i = 0; i < std::min(titles_.size(), cells.size()); ++i)
      take_setting(text::trim(titles_[i]), text::trim(cells[i]));
    titles_ = cells.front() == "DataRate" ? cells : io::Cells{};
    for (std::size_t i = first_marker; cells.front() == "Frame#" && i < cells.size(); ++i)
      if (!text::trim(cells[i]).empty()) markers_.names.emplace_back(text::trim(cells[i]));
    if (const auto frame = io::parse_count(text::trim(cells.front())); frame && !markers_.names.empty())
      take_row(cells, *frame, line);
  }

  /// The camera's rate and the original's range say only where the data came from.
  void take_setting(std::string_view title, std::string_view value) {
    if (title == "DataRate") {
      markers_.fps = io::parse_number(value).value_or(0);
    } else if (title == "NumFrames") {
      declared_rows_ = io::parse_count(value).value_or(0);
    } else if (title == "Units") {
      markers_.settings.add("the unit", text::to_lower(value));
    } else if (title != "NumMarkers" && title != "CameraRate" && !title.starts_with("Orig") && !value.empty()) {
      markers_.settings.add("the header: " + std::string(title), value);
    }
  }

  void take_row(const io::Cells& cells, std::size_t frame, std::size_t line) {
    last_time_ = cells.size() > 1 ? io::parse_number(text::trim(cells[1])).value_or(0) : 0;
    if (!last_frame_) {
      markers_.settings.add("the first frame", frame);
      first_frame_ = frame;
      first_time_ = last_time_;
    }
    if (rows_ == 1) step_ = frame - *last_frame_;
    if (last_frame_ && frame - *last_frame_ != step_ && break_.empty())
      break_ = fmt::format("at line {}, Frame# goes from {} to {}, so rows are lost or out of order", line,
                           *last_frame_, frame);
    last_frame_ = frame;
    ++rows_;
    const std::size_t end = first_marker + 3 * markers_.names.size();
    is_row_short_ = cells.size() < end && rows_ < declared_rows_;
    for (std::size_t column = first_marker; column < std::max(end, cells.size()); ++column) {
      const std::string_view cell = column < cells.size() ? text::trim(cells[column]) : "";
      if (column >= end) {
        if (!cell.empty()) markers_.others.add_text("the columns after the markers", cell);
        continue;
      }
      const std::optional<double> value = cell.empty() ? std::optional<double>(NAN) : io::parse_number(cell);
      if (!value) throw SyntaxError(fmt::format("line {} has {} where a number is expected", line, text::quoted(cell)));
      const std::size_t axis = (column - first_marker) % 3;
      (axis == 0 ? markers_.points.emplace_back() : markers_.points.back())[axis] = *value;
    }
  }

  Markers markers_;
  io::Cells titles_;  ///< of the header's values, if those are in the next line
  std::size_t declared_rows_ = 0;
  std::size_t rows_ = 0;
  std::optional<std::size_t> last_frame_;
  std::size_t first_frame_ = 0;
  double first_time_ = 0;
  double last_time_ = 0;
  std::size_t step_ = 1;
  std::string break_;
  bool is_row_short_ = false;
};

}  // namespace

Markers read_trc(std::string bytes) { return TrcReader().read(unicode::decode_text(std::move(bytes))); }

}  // namespace animaudit::tensor
