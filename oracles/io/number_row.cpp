#include "oracles/io/number_row.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "oracles/io/text.hpp"

#include "oracles/io/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oracles/io/number_row.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace animaudit::io::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR
std::size_t read_numbers(const char* /*text*/, std::size_t /*size*/, std::vector<double>& /*values*/,
                         std::vector<LineBreak>& /*breaks*/) {
  return 0;
}
#else

constexpr std::size_t block = 64;
/// The bytes that are looked at around a word's anchor: seven before it, and eight after. The anchor is its point or,
/// without one, the space that ends it.
constexpr std::size_t window = 16;
constexpr std::size_t head_size = 7;
constexpr std::size_t tail_size = 8;
/// A double holds these exactly, as it does a whole number of 15 digits. So one division rounds correctly.
constexpr std::array powers_of_ten{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

using ByteTag = hn::CappedTag<std::uint8_t, block>;
using Bytes = hn::Vec<ByteTag>;
/// A lane has eight bytes of one word. As a mask, it has 0xFF in the bytes that it marks.
using WordTag = hn::Repartition<std::uint64_t, ByteTag>;
using Words = hn::Vec<WordTag>;
using NumberTag = hn::Repartition<double, ByteTag>;
using Numbers = hn::Vec<NumberTag>;
using Order = std::array<std::uint8_t, window>;

HWY_INLINE Bytes bytes_of(Words words) { return hn::BitCast(ByteTag(), words); }
HWY_INLINE Words words_of(Bytes bytes) { return hn::BitCast(WordTag(), bytes); }
HWY_INLINE Words marks_of(hn::Mask<ByteTag> mask) { return words_of(hn::VecFromMask(ByteTag(), mask)); }
HWY_INLINE auto is_empty(Words words) { return words == hn::Zero(WordTag()); }
HWY_INLINE Bytes reordered(Bytes bytes, const Order& order) {
  return hn::TableLookupBytes(bytes, hn::LoadDup128(ByteTag(), order.data()));
}

HWY_INLINE auto is_space(Bytes text) {
  alignas(window) static constexpr Order by_low_bits{' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0};
  return hn::TableLookupBytes(hn::LoadDup128(ByteTag(), by_low_bits.data()), hn::And(text, hn::Set(ByteTag(), 0x0F))) ==
         text;
}

template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  // Loading more bytes than were just stored stalls the processor.
  constexpr std::size_t count = hn::MaxLanes(Tag());
  using Bits = hwy::UnsignedFromSize<(count + 7) / 8>;
  std::array<std::uint8_t, sizeof(std::uint64_t)> stored;
  hn::StoreMaskBits(tag, mask, stored.data());
  Bits bits = 0;
  std::memcpy(&bits, stored.data(), sizeof(bits));
  return bits;
}

/// A bit for each byte of a block that breaks a line.
HWY_INLINE std::uint64_t line_breaks_in(const std::uint8_t* bytes) {
  std::uint64_t breaks = 0;
  for (std::size_t at = 0; at < block; at += hn::Lanes(ByteTag())) {
    const Bytes text = hn::LoadU(ByteTag(), bytes + at);
    breaks |= bits_of(ByteTag(), hn::Or(text == hn::Set(ByteTag(), '\n'), text == hn::Set(ByteTag(), '\r'))) << at;
  }
  return breaks;
}

/// Goes through a text block by block.
class AnchorSearch {
 public:
  /// A bit for each byte that is an anchor.
  HWY_INLINE std::uint64_t next(const std::uint8_t* bytes) {
    std::uint64_t spaces = 0;
    std::uint64_t points = 0;
    for (std::size_t at = 0; at < block; at += hn::Lanes(ByteTag())) {
      const Bytes text = hn::LoadU(ByteTag(), bytes + at);
      spaces |= bits_of(ByteTag(), is_space(text)) << at;
      points |= bits_of(ByteTag(), text == hn::Set(ByteTag(), '.')) << at;
    }
    const std::uint64_t ends = spaces & (~spaces << 1U | is_in_word_);
    // Adding a point's bit to those of its word carries it to the word's end.
    const std::uint64_t sum = ~spaces + points;
    const std::uint64_t carried = sum + has_point_;
    is_in_word_ = ~spaces >> 63U;
    has_point_ = std::uint64_t{sum < points} | std::uint64_t{carried < sum};
    return points | (ends & ~carried);
  }

 private:
  /// These are 1 or 0, for the word in which the last block ended.
  std::uint64_t is_in_word_ = 0;
  std::uint64_t has_point_ = 0;
};

/// The digits with which each lane begins.
struct Run {
  Words digits;
  Words marks;
  Words stop;  ///< the lowest bit of the byte that follows them
};

HWY_INLINE Run run_of(Bytes text) {
  const Bytes digits = text - hn::Set(ByteTag(), '0');
  const Words others = marks_of(digits > hn::Set(ByteTag(), 9));
  const Words borrowed = others - hn::Set(WordTag(), 1);
  const Words marks = hn::AndNot(others, borrowed);
  return {hn::And(words_of(digits), marks), marks, hn::AndNot(borrowed, others)};
}

/// The number that eight digits spell, the last of them lowest.
HWY_INLINE Numbers value_of(Words digits) {
  constexpr hn::Repartition<std::uint16_t, ByteTag> tag16;
  constexpr hn::Repartition<std::uint32_t, ByteTag> tag32;
  const auto twos = hn::ShiftRight<8>(hn::BitCast(tag16, digits) * hn::Set(tag16, 1 << 8 | 10));
  const Words fours =
      hn::BitCast(WordTag(), hn::ShiftRight<16>(hn::BitCast(tag32, twos) * hn::Set(tag32, 1 << 16 | 100)));
  const Words whole = hn::MulEven(hn::BitCast(tag32, hn::ShiftRight<32>(fours)), hn::Set(tag32, 10'000)) +
                      hn::And(fours, hn::Set(WordTag(), 0xFFFF));
  const Numbers shifter = hn::Set(NumberTag(), 0x1p52);
  return hn::Or(hn::BitCast(NumberTag(), whole), shifter) - shifter;
}

/// As many words as a vector has lanes, taken apart.
struct Parts {
  Words whole;
  Words decimals;
  /// 1 or -1. NaN for a word that does not begin as a number does, or whose start is out of the window.
  Numbers signs;
};

/// No branch depends on the length of a word, which is what slows a general parser. Returns a bit for each word
/// whose sign is NaN, or that goes on after its decimals.
HWY_INLINE std::uint64_t take_apart(const std::uint8_t* windows, Parts& parts) {
  // The head is read away from the anchor too. Its first byte stands twice, so that it cannot seem to end there.
  alignas(window) static constexpr Order from_anchor{6, 5, 4, 3, 2, 1, 0, 0, 14, 13, 12, 11, 10, 9, 8, 8};
  alignas(window) static constexpr Order backwards{7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8};
  const Words some = words_of(hn::Load(ByteTag(), windows));
  const Words more = words_of(hn::Load(ByteTag(), windows + hn::Lanes(ByteTag())));
  const Words to_anchor = hn::ConcatEven(WordTag(), more, some);
  const Bytes head = reordered(bytes_of(to_anchor), from_anchor);
  const Bytes tail = bytes_of(hn::IfThenElse(hn::ShiftRight<56>(to_anchor) == hn::Set(WordTag(), '.'),
                                             hn::ConcatOdd(WordTag(), more, some), words_of(hn::Set(ByteTag(), ' '))));
  const Run whole = run_of(head);
  const Run decimals = run_of(tail);
  const Words minus = hn::And(whole.stop, marks_of(head == hn::Set(ByteTag(), '-')));
  const Words start = hn::And(hn::Or(whole.stop, hn::ShiftLeft<8>(minus)), marks_of(is_space(head)));
  const auto is_odd = hn::Or(is_empty(start), is_empty(hn::Or(whole.marks, decimals.marks)));
  const auto goes_on = is_empty(hn::And(decimals.stop, marks_of(is_space(tail))));

  const Numbers signs =
      hn::IfThenElse(hn::RebindMask(NumberTag(), is_empty(minus)), hn::Set(NumberTag(), 1), hn::Set(NumberTag(), -1));
  parts.whole = whole.digits;
  parts.decimals = words_of(reordered(bytes_of(decimals.digits), backwards));
  parts.signs = hn::IfThenElse(hn::RebindMask(NumberTag(), is_odd), hn::Set(NumberTag(), NAN), signs);
  return bits_of(WordTag(), hn::Or(is_odd, goes_on));
}

HWY_INLINE bool is_digit(std::uint8_t sign) { return sign >= '0' && sign <= '9'; }

/// Reads on from the eighth decimal, or through an exponent as C's %g writes it: 5.1072e-06. NaN for anything else.
HWY_INLINE double finished(double units, const std::uint8_t* anchor) {
  constexpr double most_units = 9e14;
  std::uint64_t tail = 0;
  std::memcpy(&tail, anchor + 1, tail_size);
  const std::uint64_t digits = tail ^ 0x3030'3030'3030'3030U;
  // The high bit of each byte that is over 9.
  const std::uint64_t others = ((digits + 0x7676'7676'7676'7676U) | digits) & 0x8080'8080'8080'8080U;
  const std::uint8_t* at = anchor + 1 + std::countr_zero(others) / 8;
  std::size_t power = tail_size;
  for (; is_digit(*at) && std::abs(units) < most_units; ++at, ++power)
    units = 10 * units + std::copysign(*at - '0', units);
  if (at[0] == 'e' && at[1] == '-' && is_digit(at[2]) && is_digit(at[3])) {
    power += static_cast<std::size_t>(10 * (at[2] - '0') + at[3] - '0');
    at += 4;
  }
  const bool is_exact = text::is_space(static_cast<char>(*at)) && power < powers_of_ten.size();
  return is_exact ? units / powers_of_ten[power] : NAN;
}

/// Words on their way to being numbers.
class Batch {
 public:
  static constexpr std::size_t room = 320;

  HWY_INLINE void set(std::size_t index, const std::uint8_t* anchor) {
    anchors_[index] = anchor;
    std::memcpy(&windows_[window * index], anchor - head_size, window);
  }

  /// Appends the first `count`. Returns the start of the first word that is no number and stops there, or else null.
  HWY_INLINE const char* convert(std::size_t count, std::vector<double>& values) {
    std::memset(&windows_[window * count], ' ', 2 * block);
    std::array<std::uint64_t, room / block> unfinished{};
    const Numbers unit = hn::Set(NumberTag(), powers_of_ten[tail_size]);
    constexpr std::size_t lanes = hn::MaxLanes(WordTag());
    // Each loop is short, so that the processor can run many of its turns at once.
    std::array<Parts, room / lanes> parts;
    for (std::size_t at = 0; at < count; at += lanes)
      unfinished[at / block] |= take_apart(&windows_[window * at], parts[at / lanes]) << at % block;
    for (std::size_t at = 0; at < count; at += lanes) {
      const Parts& each = parts[at / lanes];
      hn::Store((value_of(each.whole) * unit + value_of(each.decimals)) * each.signs, NumberTag(), &units_[at]);
    }
    for (std::size_t at = 0; at < count; at += lanes)
      hn::Store(hn::Load(NumberTag(), &units_[at]) / unit, NumberTag(), &values_[at]);
    const char* bad = nullptr;
    for (std::size_t first = 0; first < count; first += block) {
      for (std::uint64_t left = unfinished[first / block]; left != 0; left &= left - 1) {
        const std::size_t index = first + static_cast<std::size_t>(std::countr_zero(left));
        if (index >= count) break;
        values_[index] = finished(units_[index], anchors_[index]);
        if (std::isnan(values_[index])) bad = read_slowly(index);
        if (bad != nullptr) count = std::min(count, index);
      }
    }
    values.insert(values.end(), values_.data(), values_.data() + count);
    return bad;
  }

 private:
  /// Returns the start of a word that is no number, or else null.
  const char* read_slowly(std::size_t index) {
    const auto* start = reinterpret_cast<const char*>(anchors_[index]);
    const char* end = start;
    while (!text::is_space(start[-1])) --start;
    while (!text::is_space(*end)) ++end;
    return fast_float::from_chars(start, end, values_[index]).ptr == end ? nullptr : start;
  }

  alignas(block) std::array<std::uint8_t, window * room + 2 * block> windows_;
  alignas(block) std::array<double, room> units_;  ///< of the eighth decimal
  alignas(block) std::array<double, room> values_;
  std::array<const std::uint8_t*, room> anchors_;
};

/// `text` has a block of spaces before it, and two after it. Returns how much of it was read.
std::size_t read_numbers(const char* text, std::size_t size, std::vector<double>& values,
                         std::vector<LineBreak>& breaks) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text);
  Batch batch;
  AnchorSearch search;
  for (std::size_t base = 0, words = 0; base <= size;) {
    std::size_t count = 0;
    for (; base <= size && count + 2 * block <= Batch::room; base += block) {
      std::uint64_t anchors = search.next(bytes + base);
      for (std::uint64_t left = line_breaks_in(bytes + base); left != 0; left &= left - 1) {
        // A break is itself the anchor of a word without a point.
        const auto up_to_here = static_cast<std::size_t>(std::popcount(anchors & (left ^ (left - 1))));
        breaks.push_back({base + static_cast<std::size_t>(std::countr_zero(left)), words + count + up_to_here});
      }
      std::size_t index = count;
      count += static_cast<std::size_t>(std::popcount(anchors));
      const auto take = [&]() HWY_ATTR {
        batch.set(index++, bytes + base + std::countr_zero(anchors));
        anchors &= anchors - 1;
      };
      // Three at a time spares most of the branches. What lies past the last word is written over.
      while (index < count) {
        take();
        take();
        take();
      }
    }
    if (const char* bad = batch.convert(count, values)) return static_cast<std::size_t>(bad - text);
    words += count;
  }
  return size;
}
#endif

}  // namespace
}  // namespace animaudit::io::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace animaudit::io {

HWY_EXPORT(read_numbers);

std::string_view NumberRowReader::read(std::string_view text, std::vector<double>& values) {
  constexpr std::size_t margin = 64;
  breaks_.clear();
  if constexpr (std::endian::native != std::endian::little) return text;
  if (padded_.size() < text.size() + 3 * margin) padded_.assign(text.size() + 3 * margin, ' ');
  text.copy(&padded_[margin], text.size());
  std::memset(&padded_[margin + text.size()], ' ', 2 * margin);
  return text.substr(HWY_DYNAMIC_DISPATCH(read_numbers)(&padded_[margin], text.size(), values, breaks_));
}

NumberRowReader::Rows NumberRowReader::read_rows(std::string_view text, std::size_t width,
                                                 std::vector<double>& values) {
  const std::size_t size_before = values.size();
  text.remove_suffix(read(text, values).size());
  Rows rows;
  for (const auto [offset, words_before] : breaks_) {
    if (offset >= text.size() || words_before != (rows.count + 1) * width) break;
    if (text.substr(offset).starts_with("\r\n")) continue;
    if (text[offset] == '\r') break;
    rows = {rows.count + 1, offset + 1};
  }
  values.resize(size_before + rows.count * width);
  return rows;
}

}  // namespace animaudit::io
#endif
