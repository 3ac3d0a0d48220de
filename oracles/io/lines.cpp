#include "oracles/io/lines.hpp"

#include <algorithm>
#include <cstring>

#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::io {

namespace {

constexpr std::uint64_t smallest_buffer = 4096;
constexpr std::uint64_t usual_buffer = 65'536;

}  // namespace

// A byte to spare tells that the stream has ended without another read.
LineReader::LineReader(Stream& stream, std::uint64_t size)
    : stream_(stream), buffer_(std::clamp(size, smallest_buffer, usual_buffer - 1) + 1, '\0') {
  refill();
  if (const auto fault = unicode::encoding_fault(pending_)) throw ReadError(Fault::unreadable, *fault);
  was_utf16_ = unicode::is_utf16(pending_);
  had_utf8_mark_ = pending_.starts_with(unicode::utf8_mark);
  if (was_utf16_) {
    buffer_ = unicode::to_plain_utf8(std::string(pending_) + read_all(stream_));
    pending_ = buffer_;
    at_end_ = true;
  } else if (had_utf8_mark_) {
    pending_.remove_prefix(unicode::utf8_mark.size());
  }
  next_lf_ = std::min(pending_.find('\n'), pending_.size());
}

void LineReader::refill() {
  const std::size_t kept = pending_.size();
  if (kept > 0) std::memmove(buffer_.data(), pending_.data(), kept);
  if (kept > buffer_.size() / 2) buffer_.resize(2 * buffer_.size());
  const std::size_t filled = kept + stream_.read(std::span(buffer_).subspan(kept));
  at_end_ = filled < buffer_.size();
  pending_ = std::string_view(buffer_).substr(0, filled);
  next_lf_ = std::min(pending_.find('\n'), pending_.size());
}

std::optional<std::string_view> LineReader::next() {
  const auto line_end = [&] { return std::min(pending_.substr(0, next_lf_).find('\r'), next_lf_); };
  std::size_t end = line_end();
  // One byte past the ending is needed to tell CR from CRLF.
  for (; end + 1 >= pending_.size() && !at_end_; end = line_end()) refill();
  if (pending_.empty()) return std::nullopt;

  const std::string_view line = pending_.substr(0, end);
  const bool crlf = end + 1 == next_lf_ && next_lf_ < pending_.size();
  had_bare_cr_ |= end < next_lf_ && !crlf;
  skip(std::min(end + (crlf ? 2 : 1), pending_.size()), 1);
  return line;
}

void LineReader::skip(std::size_t bytes, std::size_t lines) {
  pending_.remove_prefix(bytes);
  next_lf_ = bytes > next_lf_ ? std::min(pending_.find('\n'), pending_.size()) : next_lf_ - bytes;
  line_number_ += lines;
}

}  // namespace animaudit::io
