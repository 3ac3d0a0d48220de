#include "oracles/io/array.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "oracles/io/unicode.hpp"

namespace animaudit::npy {
namespace {

std::uint64_t word_at(const Array& array, std::size_t offset, std::size_t size) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < size; ++i)
    bits |= std::uint64_t{static_cast<unsigned char>(array.data[offset + i])}
            << (8 * (array.is_big_endian ? size - 1 - i : i));
  return bits;
}

void append_word(std::string& bytes, std::uint64_t bits, unsigned size) {
  for (unsigned i = 0; i < size; ++i) bytes += static_cast<char>(bits >> (8 * i));
}

double from_half(std::uint64_t bits) {
  const auto exponent = static_cast<int>((bits >> 10U) & 31U);
  const auto fraction = static_cast<double>(bits & 1023U);
  const double size = exponent == 31  ? (fraction == 0 ? HUGE_VAL : std::nan(""))
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(1024 + fraction, exponent - 25);
  return (bits >> 15U) != 0 ? -size : size;
}

std::size_t position_of(const Array& array, std::size_t c_index) {
  if (!array.is_fortran) return c_index;
  std::size_t position = 0;
  for (auto extent = array.shape.rbegin(); extent != array.shape.rend(); c_index /= *extent++)
    position = position * *extent + c_index % *extent;
  return position;
}

}  // namespace

Array Array::of(std::string name, Shape shape, const std::vector<double>& values, char kind) {
  Array array{std::move(name), std::move(shape), kind};
  for (const double value : values)
    append_word(array.data,
                kind == 'f' ? std::bit_cast<std::uint64_t>(value)
                            : static_cast<std::uint64_t>(static_cast<std::int64_t>(value)),
                8);
  return array;
}

Array Array::of(std::string name, const std::vector<std::string>& texts) {
  Array array{std::move(name), {texts.size()}, 'U', 4};
  for (const std::string& text : texts) array.item_size = std::max(array.item_size, 4 * text.size());
  for (std::string_view text : texts) {
    const std::size_t end = array.data.size() + array.item_size;
    while (!text.empty()) append_word(array.data, unicode::take_code_point(text).value_or(U'\uFFFD'), 4);
    array.data.resize(end);
  }
  return array;
}

std::string Array::dtype() const {
  static const std::map<char, std::string> sized{{'f', "float"},   {'i', "int"},      {'u', "uint"},
                                                 {'c', "complex"}, {'M', "datetime"}, {'m', "timedelta"}};
  if (sized.contains(kind)) return sized.at(kind) + std::to_string(8 * item_size);
  return is_text() ? "str" : kind == 'b' ? "bool" : kind == 'O' ? "object" : "void";
}

double Array::stored(std::size_t position) const {
  const std::uint64_t bits = word_at(*this, position * item_size, item_size);
  if (kind == 'f')
    return item_size == 8   ? std::bit_cast<double>(bits)
           : item_size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                            : from_half(bits);
  const std::size_t unused = 64 - 8 * item_size;
  return kind == 'i' ? static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused)
                     : static_cast<double>(bits);
}

std::vector<double> Array::values() const { return values(0, is_numeric() ? size() : 0); }

std::vector<double> Array::values(std::size_t first, std::size_t count) const {
  std::vector<double> part(count);
  for (std::size_t i = 0; i < count; ++i) part[i] = stored(position_of(*this, first + i));
  return part;
}

std::vector<float> Array::floats() const {
  constexpr double largest_float = 1e38;
  std::vector<float> all(is_numeric() ? size() : 0);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const double value = stored(position_of(*this, i));
    all[i] = static_cast<float>(std::abs(value) > largest_float ? value * HUGE_VAL : value);
  }
  return all;
}

std::vector<std::string> Array::texts() const {
  std::vector<std::string> all(is_text() ? size() : 0);
  const std::size_t unit = kind == 'U' ? 4 : 1;
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (std::size_t at = 0; at < item_size; at += unit) {
      const std::uint64_t code = word_at(*this, position_of(*this, i) * item_size + at, unit);
      if (code == 0) break;
      unit == 1 ? all[i].push_back(static_cast<char>(code))
                : unicode::append_utf8(all[i], code <= 0x10FFFF ? static_cast<char32_t>(code) : U'\uFFFD');
    }
  }
  return all;
}

const Array* find_array(const Arrays& arrays, std::string_view name) {
  const auto found = std::find_if(arrays.begin(), arrays.end(), [&](const Array& array) { return array.name == name; });
  return found != arrays.end() ? &*found : nullptr;
}

}  // namespace animaudit::npy
