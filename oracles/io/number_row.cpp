#include "oracles/io/number_row.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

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

/// A bit for each byte of a block that is white space.
HWY_INLINE std::uint64_t spaces_in(const std::uint8_t* bytes) {
  constexpr hn::CappedTag<std::uint8_t, block> tag;
  std::uint64_t all = 0;
  for (std::size_t at = 0; at < block; at += hn::Lanes(tag)) {
    const auto some = hn::LoadU(tag, bytes + at);
    const auto is_control = hn::SaturatedSub(some - hn::Set(tag, '\t'), hn::Set(tag, '\r' - '\t')) == hn::Zero(tag);
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, hn::Or(is_control, some == hn::Set(tag, ' ')), reinterpret_cast<std::uint8_t*>(&bits));
    all |= bits << at;
  }
  return all;
}

/// Words on their way to being numbers. One that is digits with at most one point, 15 bytes in all, is a whole number
/// over a power of ten. A double holds both exactly, so one division rounds correctly.
struct Batch {
  static constexpr std::size_t room = 128;
  struct Odd {
    std::size_t index, start, end;
  };

  alignas(block) std::array<std::uint8_t, 16 * room> digits;
  alignas(block) std::array<double, room> divisors;
  std::array<Odd, room> odd;  ///< the words that are not of that form
};

/// Loaded from N, it keeps the last N bytes of a vector.
constexpr std::array<std::uint8_t, 48> last_bytes = [] {
  std::array<std::uint8_t, 48> bytes{};
  for (std::size_t i = 16; i < bytes.size(); ++i) bytes[i] = 0xFF;
  return bytes;
}();

/// By the count of bytes after the point, where 31 is no point; then the same with a minus.
constexpr std::array<double, 64> powers = [] {
  std::array<double, 64> all{};
  for (std::size_t i = 0; i < 32; ++i) all[i + 32] = -(all[i] = i == 0 || i > 15 ? 1 : 10 * all[i - 1]);
  return all;
}();

/// Stores a word as 16 digits without its point. No branch depends on its length, which is what slows a general parser.
HWY_INLINE bool line_up(const std::uint8_t* start, const std::uint8_t* end, Batch& batch, std::size_t index) {
  constexpr hn::Full128<std::uint8_t> tag;
  const std::size_t minus = *start == '-' ? 1 : 0;
  const std::size_t length = std::min<std::size_t>(static_cast<std::size_t>(end - start) - minus, 17);
  const auto text = hn::LoadU(tag, end - 16);
  std::uint64_t points = 0;
  hn::StoreMaskBits(tag, hn::And(text, hn::LoadU(tag, &last_bytes[length])) == hn::Set(tag, '.'),
                    reinterpret_cast<std::uint8_t*>(&points));
  const auto point = static_cast<std::size_t>(std::countr_zero(points | 0x10000U));
  const std::size_t decimals = (15 - point) & 31U;
  const std::size_t count = length - 1 + point / 16;
  const auto closed_up =
      hn::IfThenElse(hn::MaskFromVec(hn::LoadU(tag, &last_bytes[decimals])), text, hn::LoadU(tag, end - 17));
  const auto digits = hn::And(closed_up - hn::Set(tag, '0'), hn::LoadU(tag, &last_bytes[count]));
  hn::Store(digits, tag, &batch.digits[16 * index]);
  batch.divisors[index] = powers[decimals + 32 * minus];
  return count - 1 < 14 && hn::AllTrue(tag, hn::SaturatedSub(digits, hn::Set(tag, 9)) == hn::Zero(tag));
}

/// C's %g writes a small number as 5.1072e-06. That is as exact as a plain one while its power of ten fits a double.
HWY_INLINE bool line_up_small(const std::uint8_t* start, const std::uint8_t* end, Batch& batch, std::size_t index) {
  constexpr std::ptrdiff_t exponent_length = 4;
  constexpr unsigned largest_exponent = 15;
  constexpr double largest_exact_power = 1e22;
  const unsigned tens = unsigned{end[-2]} - '0';
  const unsigned ones = unsigned{end[-1]} - '0';
  if (end - start <= exponent_length || end[-4] != 'e' || end[-3] != '-' || tens > 1 || ones > 9 ||
      10 * tens + ones > largest_exponent || !line_up(start, end - exponent_length, batch, index))
    return false;
  batch.divisors[index] *= powers[10 * tens + ones];
  return std::abs(batch.divisors[index]) <= largest_exact_power;
}

/// Leaves the numbers in place of their divisors.
HWY_INLINE void convert(Batch& batch, std::size_t count) {
  constexpr hn::CappedTag<double, 8> tag;
  constexpr hn::Repartition<std::uint16_t, decltype(tag)> tag16;
  constexpr hn::Repartition<std::uint32_t, decltype(tag)> tag32;
  constexpr hn::Repartition<std::uint64_t, decltype(tag)> tag64;
  const auto shifter = hn::Set(tag, 0x1p52);
  for (std::size_t spare = count; spare % hn::Lanes(tag) != 0; ++spare) {
    std::fill_n(&batch.digits[16 * spare], 16, 0);
    batch.divisors[spare] = 1;
  }
  for (std::size_t at = 0; at < count; at += hn::Lanes(tag)) {
    std::array<hn::Vec<decltype(tag)>, 2> eights;
    for (std::size_t half = 0; half < 2; ++half) {
      const auto pairs = hn::BitCast(tag16, hn::Load(hn::Repartition<std::uint8_t, decltype(tag)>(),
                                                     &batch.digits[16 * at + 8 * half * hn::Lanes(tag)]));
      const auto twos = hn::ShiftRight<8>(pairs * hn::Set(tag16, 10 << 8 | 1));
      const auto fours = hn::ShiftRight<16>(hn::BitCast(tag32, twos) * hn::Set(tag32, 100 << 16 | 1));
      const auto whole = hn::MulEven(fours, hn::Set(tag32, 10'000)) + hn::ShiftRight<32>(hn::BitCast(tag64, fours));
      eights[half] = hn::Or(hn::BitCast(tag, whole), shifter) - shifter;
    }
    const auto whole =
        hn::ConcatEven(tag, eights[1], eights[0]) * hn::Set(tag, 1e8) + hn::ConcatOdd(tag, eights[1], eights[0]);
    hn::Store(whole / hn::Load(tag, &batch.divisors[at]), tag, &batch.divisors[at]);
  }
}

/// `text` has a block of spaces on each side. Returns how much of it was read.
std::size_t read_numbers(const char* text, std::size_t size, std::vector<double>& values) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text);
  Batch batch;
  std::size_t word_start = 0;
  std::uint64_t ends_in_word = 0;
  for (std::size_t base = 0; base <= size;) {
    std::size_t count = 0;
    std::size_t odd_count = 0;
    for (; base <= size && count + block / 2 <= Batch::room; base += block) {
      const std::uint64_t spaces = spaces_in(bytes + base);
      const std::uint64_t after_word = ~spaces << 1U | ends_in_word;
      std::uint64_t starts = ~spaces & ~after_word;
      const auto next_start = [&] {
        word_start = base + static_cast<std::size_t>(std::countr_zero(starts | std::uint64_t{1} << 63U));
        starts &= starts - 1;
      };
      if (ends_in_word == 0) next_start();
      for (std::uint64_t ends = spaces & after_word; ends != 0; ends &= ends - 1, ++count, next_start()) {
        const std::size_t end = base + static_cast<std::size_t>(std::countr_zero(ends));
        if (HWY_UNLIKELY(!line_up(bytes + word_start, bytes + end, batch, count)))
          batch.odd[odd_count++] = {count, word_start, end};
      }
      ends_in_word = ~spaces >> 63U;
    }
    std::size_t still_odd = 0;
    for (const Batch::Odd word : std::span(batch.odd).first(odd_count))
      if (!line_up_small(bytes + word.start, bytes + word.end, batch, word.index)) batch.odd[still_odd++] = word;
    convert(batch, count);
    for (const auto& [index, start, end] : std::span(batch.odd).first(still_odd)) {
      if (fast_float::from_chars(text + start, text + end, batch.divisors[index]).ptr == text + end) continue;
      values.insert(values.end(), batch.divisors.data(), batch.divisors.data() + index);
      return start;
    }
    values.insert(values.end(), batch.divisors.data(), batch.divisors.data() + count);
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
