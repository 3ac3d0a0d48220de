#include "oracles/formats/fbx/record.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>

#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::fbx {
namespace {

template <class Number>
Number load(std::string_view bytes, bool is_big_endian) {
  std::array<char, sizeof(Number)> own{};
  std::copy_n(bytes.begin(), own.size(), own.begin());
  if (is_big_endian != (std::endian::native == std::endian::big)) std::reverse(own.begin(), own.end());
  return std::bit_cast<Number>(own);
}

std::string inflated(const Value& array, std::size_t size, std::string_view name) {
  // Deflate packs by 1,032 to 1 at best, so a larger count is a false claim.
  constexpr std::size_t best_ratio = 1032;
  std::string bytes(size <= best_ratio * array.bytes.size() ? size : 0, 0);
  uLongf length = bytes.size();
  if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length, reinterpret_cast<const Bytef*>(array.bytes.data()),
                 array.bytes.size()) != Z_OK ||
      length != size)
    throw SyntaxError(fmt::format("the array {} does not unpack to its {} numbers", name, array.count));
  return bytes;
}

template <class Number>
std::vector<Number> numbers_of(const File& file, const Record& record, Number Value::* member) {
  const std::vector<Value>& values = record["a"] ? record["a"].values : record.values;
  std::vector<Number> numbers;
  if (values.empty() || values.front().kind != Value::Kind::array) {
    file.spend(static_cast<double>(values.size()));
    // ASCII gives an array's length first, as "*12".
    for (const Value& value : values)
      if (value.kind != Value::Kind::text) numbers.push_back(value.*member);
    if (const std::string_view claim = record.text();
        record["a"] && claim.starts_with('*') && io::parse_count(claim.substr(1)) != numbers.size())
      throw SyntaxError(fmt::format("the array {} has {} for a length of {}", record.name,
                                    text::count_of(numbers.size(), "number"), claim.substr(1)));
    return numbers;
  }
  const Value& array = values.front();
  if (array.count == 0) return numbers;
  file.spend(array.count);
  const std::size_t size = size_of_number(array.element);
  const std::string unpacked = array.is_packed ? inflated(array, size * array.count, record.name) : "";
  const std::string_view bytes = array.is_packed ? unpacked : array.bytes;
  if (bytes.size() != size * array.count)
    throw SyntaxError(fmt::format("the array {} has {} bytes for {} numbers", record.name, bytes.size(), array.count));
  numbers.resize(array.count);
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = binary_number(array.element, std::string_view(bytes).substr(i * size), file.is_big_endian).*member;
  return numbers;
}

}  // namespace

std::size_t size_of_number(char type) {
  switch (text::to_lower(type)) {
    case 'b':
    case 'c':
    case 'z': return 1;
    case 'y': return 2;
    case 'i':
    case 'f': return 4;
    case 'l':
    case 'd': return 8;
    default: return 0;
  }
}

Value binary_number(char type, std::string_view bytes, bool is_big_endian) {
  const auto whole = [](std::int64_t value) { return Value{.whole = value, .real = static_cast<double>(value)}; };
  const auto real = [](double value) {
    constexpr double largest_whole = 9e18;
    return Value{.kind = Value::Kind::real,
                 .whole = value > -largest_whole && value < largest_whole ? static_cast<std::int64_t>(value) : 0,
                 .real = value};
  };
  switch (text::to_lower(type)) {
    case 'y': return whole(load<std::int16_t>(bytes, is_big_endian));
    case 'i': return whole(load<std::int32_t>(bytes, is_big_endian));
    case 'l': return whole(load<std::int64_t>(bytes, is_big_endian));
    case 'f': return real(load<float>(bytes, is_big_endian));
    case 'd': return real(load<double>(bytes, is_big_endian));
    default: return whole(static_cast<unsigned char>(bytes.front()));
  }
}

const Record& Record::operator[](std::string_view child) const {
  static const Record nothing;
  const auto found =
      std::find_if(children.begin(), children.end(), [&](const Record& each) { return each.name == child; });
  return found != children.end() ? *found : nothing;
}

double Record::number(std::size_t position, double fallback) const {
  return position < values.size() && values[position].kind <= Value::Kind::real ? values[position].real : fallback;
}

std::string_view Record::text(std::size_t position) const {
  return position < values.size() && values[position].kind == Value::Kind::text ? values[position].bytes : "";
}

std::vector<double> File::reals(const Record& record) const { return numbers_of(*this, record, &Value::real); }
std::vector<std::int64_t> File::wholes(const Record& record) const { return numbers_of(*this, record, &Value::whole); }

void File::spend(double numbers) const {
  budget -= numbers;
  if (!(budget >= 0))
    throw io::ReadError(io::Fault::limit, "unpacks to more numbers than its size and the limits allow");
}

void count_record(std::size_t depth, std::uint64_t& records, const io::Limits& limits) {
  if (depth > limits.depth)
    throw io::ReadError(io::Fault::limit, fmt::format("is nested more than {} deep", limits.depth));
  if (++records > limits.items) throw io::ReadError(io::Fault::limit, fmt::format("has over {} records", limits.items));
}

}  // namespace animaudit::fbx
