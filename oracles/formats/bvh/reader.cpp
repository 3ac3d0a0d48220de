#include "oracles/formats/bvh/reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/formats/bvh/frame_builder.hpp"
#include "oracles/formats/bvh/header_reader.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/number_row.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::bvh {
namespace {

/// Sorts the lines after the header into frames, damaged rows and a trailer.
class RowReader {
 public:
  RowReader(Document& document, std::uint64_t file_size, const ReadOptions& options)
      : document_(document),
        width_(document.header.row_width()),
        file_size_(file_size),
        most_frames_(options.limits.joint_poses / document.header.joints.size()),
        builder_(document.header) {
    if (options.keep_values) document.values.emplace();
  }

  void read_rest(io::LineReader& lines) {
    // What stopped a run of plain rows may be in every line, such as a CR for its end, so the next try waits.
    constexpr std::size_t lines_after_a_miss = 256;
    for (std::size_t wait = 0; const auto line = lines.next();) {
      read_line(*line, lines.line_number());
      if (wait > 0) {
        --wait;
      } else if (document_.frame_count > 0 && !read_plain_rows(lines)) {
        wait = lines_after_a_miss;
      }
    }
  }

  void read_line(std::string_view line, std::size_t number) {
    const std::string_view bad_token = parse_row(line, number);
    const bool all_read = rows_seen_ >= document_.header.declared_frames && rows_seen_ > 0 && !may_be_wrapped();
    if (bad_token.empty() && row_.empty()) return;
    if (bad_token.empty() && row_.size() == width_) {
      if (document_.frame_count == 0) reserve_like(line);
      add_frames(row_, 1, number);
      ++rows_seen_;
    } else if (all_read || (may_be_wrapped() && !bad_token.empty() && is_wrapped())) {
      document_.note(Quirk::trailer, number);
    } else if (!bad_token.empty()) {
      refuse_value(bad_token, "a channel value", number);
    } else {
      add_bad_row(number);
    }
  }

  /// Frames may be spread over lines only if no line is one frame wide and the total is exactly what was declared.
  void unwrap() {
    if (!may_be_wrapped() || !is_wrapped()) return;
    document_.note(Quirk::wrapped_rows, document_.bad_rows.front().first_line);
    document_.bad_rows.clear();
    for (std::size_t frame = 0; frame < loose_frame_lines_.size(); ++frame)
      add_frames(std::span(loose_values_).subspan(frame * width_, width_), 1, loose_frame_lines_[frame]);
  }

  motion::Motion finish() && { return std::move(builder_).finish(); }

 private:
  bool may_be_wrapped() const { return document_.frame_count == 0 && !loose_values_.empty(); }
  bool is_wrapped() const {
    return loose_values_.size() % width_ == 0 && loose_values_.size() / width_ == document_.header.declared_frames;
  }

  /// Takes the rows that are in the buffer, and returns false if it stops at a line that is no plain row.
  bool read_plain_rows(io::LineReader& lines) {
    // A piece of about this size and its numbers fit in the nearest cache.
    constexpr std::size_t piece_size = 8192;
    for (;;) {
      const std::string_view ahead = lines.ahead();
      const std::size_t end = ahead.find('\n', piece_size);
      const std::string_view whole_lines =
          ahead.substr(0, (end != std::string_view::npos ? end : ahead.rfind('\n')) + 1);
      if (whole_lines.empty()) return ahead.find('\r') == std::string_view::npos;
      row_.clear();
      const auto rows = numbers_.read_rows(whole_lines, width_, row_);
      add_frames(row_, rows.count, lines.line_number() + 1);
      rows_seen_ += rows.count;
      lines.skip(rows.bytes, rows.count);
      if (rows.bytes < whole_lines.size()) return false;
    }
  }

  /// Fills `row_`, and returns the first token that is no number, if any.
  std::string_view parse_row(std::string_view line, std::size_t number) {
    row_.clear();
    for (std::string_view rest = text::trim(numbers_.read(line, row_)); !rest.empty();) {
      const std::string_view token(rest.begin(), std::find_if(rest.begin(), rest.end(), text::is_space));
      const auto value = parse_value(token, number, document_);
      if (!value) return token;
      row_.push_back(*value);
      rest = text::trim(rest.substr(token.size()));
    }
    return {};
  }

  /// The declared count is only a claim, so it is believed as far as the file's size bears it out.
  void reserve_like(std::string_view first_row) {
    const std::uint64_t plausible = std::min(2 * file_size_ / (first_row.size() + 1), most_frames_);
    if (document_.header.declared_frames <= plausible) builder_.reserve(document_.header.declared_frames);
  }

  void add_frames(std::span<const double> rows, std::size_t count, std::size_t first_line) {
    if (const std::size_t room = most_frames_ - document_.frame_count; count > room)
      throw io::ReadError(io::Fault::limit,
                          fmt::format("has more than {} frames, the limit for {}", most_frames_,
                                      text::count_of(document_.header.joints.size(), "joint")),
                          first_line + room);
    document_.frame_count += count;
    builder_.add(rows, count, first_line);
    if (document_.values) document_.values->insert(document_.values->end(), rows.begin(), rows.end());
  }

  void add_bad_row(std::size_t line) {
    std::vector<BadRows>& runs = document_.bad_rows;
    if (runs.empty() || runs.back().first_row + runs.back().count != rows_seen_)
      runs.push_back({.first_line = line, .first_row = rows_seen_, .first_width = row_.size()});
    runs.back().last_line = line;
    ++runs.back().count;
    ++rows_seen_;

    const bool has_room =
        width_ > 0 && loose_values_.size() / width_ <= std::min(document_.header.declared_frames, most_frames_);
    if (document_.frame_count > 0 || !has_room) return;
    loose_values_.insert(loose_values_.end(), row_.begin(), row_.end());
    loose_frame_lines_.resize((loose_values_.size() + width_ - 1) / width_, line);
  }

  Document& document_;
  std::size_t width_;
  std::uint64_t file_size_;
  std::uint64_t most_frames_;
  FrameBuilder builder_;
  io::NumberRowReader numbers_;
  std::vector<double> row_;
  std::size_t rows_seen_ = 0;
  std::vector<double> loose_values_;
  std::vector<std::size_t> loose_frame_lines_;
};

}  // namespace

File read(io::Stream& stream, std::uint64_t size, const ReadOptions& options) {
  File file;
  Document& document = file.document;
  io::LineReader lines(stream, size);
  std::optional<RowReader> rows;
  try {
    Tokens tokens(lines);
    read_header(tokens, options.limits, document);
    rows.emplace(document, size, options);
    rows->read_line(tokens.take_rest_of_line(), lines.line_number());
    rows->read_rest(lines);
    rows->unwrap();
  } catch (const Malformed& error) {
    file.syntax.all.push_back({.message = error.what(), .place = {error.line}});
  }
  if (rows) file.motion = std::move(*rows).finish();

  if (lines.was_utf16()) document.note(Quirk::utf16, 1);
  if (lines.had_utf8_mark()) document.note(Quirk::utf8_mark, 1);
  if (lines.had_bare_cr()) document.note(Quirk::cr_line_ends, 1);
  if (document.header.declared_frames == 0 && document.frame_count == 0)
    document.note(Quirk::no_frames, document.header.frames_line);
  return file;
}

File read(std::string_view text, const ReadOptions& options) {
  io::MemoryStream stream(text);
  return read(stream, text.size(), options);
}

}  // namespace animaudit::bvh
