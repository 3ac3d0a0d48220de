#include "oracles/formats/fbx/record.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>

#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::fbx {
namespace {

Value whole_value(std::int64_t value) { return {.whole = value, .real = static_cast<double>(value)}; }

/// Calls `use` with a function from bytes to the Value of that type, so that a loop need not ask the type each time.
template <class Use>
auto with_reader_of(char type, bool is_big_endian, Use use) {
  switch (text::to_lower(type)) {
    case 'y': return use([=](std::string_view at) { return whole_value(load<std::int16_t>(at, is_big_endian)); });
    case 'i': return use([=](std::string_view at) { return whole_value(load<std::int32_t>(at, is_big_endian)); });
    case 'l': return use([=](std::string_view at) { return whole_value(load<std::int64_t>(at, is_big_endian)); });
    case 'f': return use([=](std::string_view at) { return real_value(load<float>(at, is_big_endian)); });
    case 'd': return use([=](std::string_view at) { return real_value(load<double>(at, is_big_endian)); });
    default: return use([](std::string_view at) { return whole_value(static_cast<unsigned char>(at.front())); });
  }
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

template <class Number, Number Value::* Member>
std::vector<Number> numbers_of(const File& file, const Record& record) {
  const std::span<const Value> values = record["a"] ? record["a"].values : record.values;
  std::vector<Number> numbers;
  if (values.empty() || values.front().kind != Value::Kind::array) {
    file.spend(static_cast<double>(values.size()));
    numbers.reserve(values.size());
    // ASCII gives an array's length first, as "*12".
    for (const Value& value : values)
      if (value.kind != Value::Kind::text) numbers.push_back(value.*Member);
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
  with_reader_of(array.element, file.is_big_endian, [&](auto read) {
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = read({&bytes[i * size], size}).*Member;
  });
  return numbers;
}

}  // namespace

Value real_value(double value) {
  constexpr double largest_whole = 9e18;
  return {.kind = Value::Kind::real,
          .whole = value > -largest_whole && value < largest_whole ? static_cast<std::int64_t>(value) : 0,
          .real = value};
}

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
  return with_reader_of(type, is_big_endian, [&](auto read) { return read(bytes); });
}

std::size_t Records::size() const { return static_cast<std::size_t>(past_last - first); }

const Record& Record::operator[](std::string_view child) const {
  static const Record nothing;
  const Record* found =
      std::find_if(children.begin(), children.end(), [&](const Record& each) { return each.name == child; });
  return found != children.end() ? *found : nothing;
}

double Record::number(std::size_t position, double fallback) const {
  return position < values.size() && values[position].kind <= Value::Kind::real ? values[position].real : fallback;
}

std::string_view Record::text(std::size_t position) const {
  return position < values.size() && values[position].kind == Value::Kind::text ? values[position].bytes : "";
}

std::vector<double> File::reals(const Record& record) const { return numbers_of<double, &Value::real>(*this, record); }
std::vector<std::int64_t> File::wholes(const Record& record) const {
  return numbers_of<std::int64_t, &Value::whole>(*this, record);
}

Records File::keep(std::vector<Record>& gathered, std::size_t first) {
  const std::span<const Record> kept = records.take(gathered, first);
  return {kept.data(), kept.data() + kept.size()};
}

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
