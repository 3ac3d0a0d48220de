#include "oracles/io/number_row.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "oracles/io/text.hpp"

#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "oracles/io/number_row.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace animaudit::io::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR
std::size_t read_numbers(const char* /*text*/, std::size_t /*size*/, std::vector<double>& /*values*/) { return 0; }
#else

constexpr std::size_t block = 64;
/// The bytes that are looked at up to the end of a word. With at most 15 digits, it is a whole number over a power of
/// ten. A double holds both exactly, so one division rounds correctly.
constexpr std::size_t window = 16;

using ByteTag = hn::CappedTag<std::uint8_t, block>;
using Bytes = hn::Vec<ByteTag>;
/// A lane has eight bytes of one word, the last of them lowest. As a mask, it has 0xFF in the bytes that it marks.
using WordTag = hn::Repartition<std::uint64_t, ByteTag>;
using Words = hn::Vec<WordTag>;
using NumberTag = hn::Repartition<double, ByteTag>;
using Numbers = hn::Vec<NumberTag>;

HWY_INLINE Bytes bytes_of(Words words) { return hn::BitCast(ByteTag(), words); }
HWY_INLINE Words words_of(Bytes bytes) { return hn::BitCast(WordTag(), bytes); }
HWY_INLINE Words marks_of(hn::Mask<ByteTag> mask) { return words_of(hn::VecFromMask(ByteTag(), mask)); }
HWY_INLINE Words marks_of(Words text, std::uint8_t sign) {
  return marks_of(bytes_of(text) == hn::Set(ByteTag(), sign));
}
HWY_INLINE auto is_empty(Words words) { return words == hn::Zero(WordTag()); }

HWY_INLINE auto is_space(Bytes text) {
  alignas(window) static constexpr std::array<std::uint8_t, window> by_low_bits{
      ' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0};
  return hn::TableLookupBytes(hn::LoadDup128(ByteTag(), by_low_bits.data()), hn::And(text, hn::Set(ByteTag(), 0x0F))) ==
         text;
}

/// A bit for each byte of a block that is white space.
HWY_INLINE std::uint64_t spaces_in(const std::uint8_t* bytes) {
  std::uint64_t all = 0;
  for (std::size_t at = 0; at < block; at += hn::Lanes(ByteTag())) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(ByteTag(), is_space(hn::LoadU(ByteTag(), bytes + at)), reinterpret_cast<std::uint8_t*>(&bits));
    all |= bits << at;
  }
  return all;
}

/// The windows of as many words as a vector has lanes.
struct Windows {
  Words last;
  Words earlier;
};

HWY_INLINE Windows windows_at(const std::uint8_t* stored) {
  alignas(window) static constexpr std::array<std::uint8_t, window> backwards{15, 14, 13, 12, 11, 10, 9, 8,
                                                                              7,  6,  5,  4,  3,  2,  1, 0};
  const Bytes order = hn::LoadDup128(ByteTag(), backwards.data());
  const Words some = words_of(hn::TableLookupBytes(hn::Load(ByteTag(), stored), order));
  const Words more = words_of(hn::TableLookupBytes(hn::Load(ByteTag(), stored + hn::Lanes(ByteTag())), order));
  return {hn::ConcatEven(WordTag(), more, some), hn::ConcatOdd(WordTag(), more, some)};
}

/// Marks the bytes that follow the last marked one, or all if there is none.
HWY_INLINE Windows after(const Windows& marks) {
  const Words one = hn::Set(WordTag(), 1);
  return {hn::AndNot(marks.last, marks.last - one),
          hn::IfThenElseZero(is_empty(marks.last), hn::AndNot(marks.earlier, marks.earlier - one))};
}

/// Each byte moves one place towards the end.
HWY_INLINE Windows moved_on(const Windows& text) {
  return {hn::Or(hn::ShiftRight<8>(text.last), hn::ShiftLeft<56>(text.earlier)), hn::ShiftRight<8>(text.earlier)};
}

/// The number that eight digits spell.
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

HWY_INLINE Numbers value_of(const Windows& digits) {
  return value_of(digits.earlier) * hn::Set(NumberTag(), 1e8) + value_of(digits.last);
}

/// Words, taken apart.
struct Fractions {
  Windows digits;
  /// A nine for each decimal, which is one less than the power of ten.
  Windows nines;
  Numbers divisors;  ///< at first only their signs
  /// Not digits with at most one point and a minus before them, or too long.
  hn::Mask<WordTag> is_odd;
};

/// No branch depends on the length of a word, which is what slows a general parser.
HWY_INLINE Fractions fractions_of(const Windows& text) {
  const Windows word = after({marks_of(is_space(bytes_of(text.last))), marks_of(is_space(bytes_of(text.earlier)))});
  const auto within_word = [&](std::uint8_t sign) HWY_ATTR {
    return Windows{hn::And(marks_of(text.last, sign), word.last), hn::And(marks_of(text.earlier, sign), word.earlier)};
  };
  const Windows minus = within_word('-');
  const Windows point = within_word('.');
  const Windows decimals = after(point);

  const Bytes zero_digit = hn::Set(ByteTag(), '0');
  const Bytes nine = hn::Set(ByteTag(), 9);
  const Words unsigned_last = hn::AndNot(minus.last, word.last);
  const Windows with_point{
      hn::And(words_of(bytes_of(text.last) - zero_digit), unsigned_last),
      hn::And(words_of(bytes_of(text.earlier) - zero_digit), hn::AndNot(minus.earlier, word.earlier))};
  const Windows closed_up = moved_on(with_point);
  const Windows digits{
      hn::OrAnd(hn::AndNot(decimals.last, closed_up.last), decimals.last, with_point.last),
      hn::OrAnd(hn::AndNot(decimals.earlier, closed_up.earlier), decimals.earlier, with_point.earlier)};

  const Windows past_first = moved_on(word);
  const Words no_digits = words_of(hn::SaturatedSub(hn::Max(bytes_of(digits.last), bytes_of(digits.earlier)), nine));
  const Words late_minus = hn::OrAnd(hn::And(minus.last, past_first.last), minus.earlier, past_first.earlier);
  const Words too_long = hn::ShiftRight<56>(word.earlier);
  const auto is_odd = hn::Or(hn::Not(is_empty(hn::Or(hn::Or(no_digits, late_minus), too_long))),
                             is_empty(hn::AndNot(point.last, unsigned_last)));

  const Words nines = hn::IfThenZeroElse(is_empty(hn::Or(point.last, point.earlier)), words_of(nine));
  const auto is_positive = hn::RebindMask(NumberTag(), is_empty(hn::Or(minus.last, minus.earlier)));
  return {digits,
          {hn::And(decimals.last, nines), hn::And(decimals.earlier, nines)},
          hn::IfThenElse(is_positive, hn::Set(NumberTag(), 1), hn::Set(NumberTag(), -1)),
          is_odd};
}

/// Words on their way to being numbers.
class Batch {
 public:
  static constexpr std::size_t room = 256;

  alignas(block) std::array<double, room> values;
  std::array<const std::uint8_t*, room> ends;
  std::size_t count = 0;

  HWY_INLINE void set(std::size_t index, const std::uint8_t* end) {
    ends[index] = end;
    std::memcpy(&windows_[window * index], end - window, window);
  }

  /// Fills `values`, each divided by `scale_at(its index)` too, and calls `take_odd` with each index that it cannot.
  template <class ScaleAt, class TakeOdd>
  HWY_INLINE void convert(ScaleAt scale_at, TakeOdd take_odd) {
    constexpr double largest_exact_power = 1e22;
    const std::size_t lanes = hn::Lanes(WordTag());
    std::memset(&windows_[window * count], ' ', 2 * block);
    const std::size_t words = count;  // `take_odd` may cut the batch
    const std::size_t vectors = (words + lanes - 1) / lanes;
    // Each loop is short, so that the processor can run many of its turns at once.
    std::array<Fractions, room / hn::MaxLanes(WordTag())> parts;
    for (std::size_t each = 0; each < vectors; ++each)
      parts[each] = fractions_of(windows_at(&windows_[window * lanes * each]));
    for (std::size_t each = 0; each < vectors; ++each)
      parts[each].divisors *= value_of(parts[each].nines) + hn::Set(NumberTag(), 1);
    for (std::size_t each = 0; each < vectors; ++each)
      hn::Store(value_of(parts[each].digits), NumberTag(), &values[each * lanes]);
    for (std::size_t each = 0, at = 0; each < vectors; ++each, at += lanes) {
      const Numbers divisors = parts[each].divisors * scale_at(at);
      hn::Store(hn::Load(NumberTag(), &values[at]) / divisors, NumberTag(), &values[at]);
      const auto is_inexact = hn::RebindMask(WordTag(), hn::Abs(divisors) > hn::Set(NumberTag(), largest_exact_power));
      std::uint64_t odd = 0;
      hn::StoreMaskBits(WordTag(), hn::Or(parts[each].is_odd, is_inexact), reinterpret_cast<std::uint8_t*>(&odd));
      for (odd &= (1U << std::min(lanes, words - at)) - 1; HWY_UNLIKELY(odd != 0); odd &= odd - 1)
        take_odd(at + static_cast<std::size_t>(std::countr_zero(odd)));
    }
  }

 private:
  alignas(block) std::array<std::uint8_t, window * room + 2 * block> windows_;
};

/// C's %g writes a small number as 5.1072e-06. This is the power of ten by which that divides, or 0 for another word.
HWY_INLINE double scale_of_small(const std::uint8_t* end) {
  static constexpr std::array powers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                     1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
  const unsigned tens = unsigned{end[-2]} - '0';
  const unsigned ones = unsigned{end[-1]} - '0';
  return end[-4] == 'e' && end[-3] == '-' && tens <= 1 && ones <= 9 ? powers[10 * tens + ones] : 0;
}

/// Converts a batch. Returns the start of the first word that is no number and cuts the batch there, or else null.
HWY_INLINE const char* convert_all(Batch& batch) {
  constexpr std::size_t exponent_length = 4;
  Batch mantissas;
  alignas(block) std::array<double, Batch::room> scales;
  std::array<std::size_t, Batch::room> places;
  const char* first_bad = nullptr;
  const auto read_slowly = [&](std::size_t index) {
    const auto* end = reinterpret_cast<const char*>(batch.ends[index]);
    const char* start = end;
    while (!text::is_space(start[-1])) --start;
    if (index >= batch.count || fast_float::from_chars(start, end, batch.values[index]).ptr == end) return;
    first_bad = start;
    batch.count = index;
  };
  batch.convert([](std::size_t) HWY_ATTR { return hn::Set(NumberTag(), 1); },
                [&](std::size_t index) HWY_ATTR {
                  scales[mantissas.count] = scale_of_small(batch.ends[index]);
                  if (scales[mantissas.count] == 0) return read_slowly(index);
                  places[mantissas.count] = index;
                  mantissas.set(mantissas.count++, batch.ends[index] - exponent_length);
                });
  if (mantissas.count == 0) return first_bad;
  std::fill_n(&scales[mantissas.count], hn::Lanes(NumberTag()), 1);
  mantissas.convert([&](std::size_t at) HWY_ATTR { return hn::Load(NumberTag(), &scales[at]); },
                    [&](std::size_t index) {
                      read_slowly(places[index]);
                      mantissas.values[index] = batch.values[places[index]];
                    });
  for (std::size_t index = 0; index < mantissas.count; ++index) batch.values[places[index]] = mantissas.values[index];
  return first_bad;
}

/// `text` has a block of spaces on each side. Returns how much of it was read.
std::size_t read_numbers(const char* text, std::size_t size, std::vector<double>& values) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text);
  Batch batch;
  std::uint64_t ends_in_word = 0;
  for (std::size_t base = 0; base <= size;) {
    std::size_t count = 0;
    // A block has at most 32 words, and a vector may run 8 past them.
    for (; base <= size && count + block <= Batch::room; base += block) {
      const std::uint64_t spaces = spaces_in(bytes + base);
      std::uint64_t ends = spaces & (~spaces << 1U | ends_in_word);
      ends_in_word = ~spaces >> 63U;
      std::size_t index = count;
      count += static_cast<std::size_t>(std::popcount(ends));
      const auto take = [&]() HWY_ATTR {
        batch.set(index++, bytes + base + std::countr_zero(ends));
        ends &= ends - 1;
      };
      // Three at a time spares most of the branches. What lies past the last word is written over.
      while (index < count) {
        take();
        take();
        take();
      }
    }
    batch.count = count;
    const char* bad = convert_all(batch);
    values.insert(values.end(), batch.values.data(), batch.values.data() + batch.count);
    if (bad != nullptr) return static_cast<std::size_t>(bad - text);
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

std::string_view NumberRowReader::read(std::string_view line, std::vector<double>& values) {
  constexpr std::size_t margin = 64;
  if constexpr (std::endian::native != std::endian::little) return line;
  padded_.assign(margin, ' ').append(line).append(margin, ' ');
  return line.substr(HWY_DYNAMIC_DISPATCH(read_numbers)(&padded_[margin], line.size(), values));
}

}  // namespace animaudit::io
#endif
