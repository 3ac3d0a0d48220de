// Reads the records of a binary FBX. Arrays stay packed until they are asked for.

#include <fmt/core.h>

#include "oracles/formats/fbx/record.hpp"

namespace animaudit::fbx {
namespace {

class BinaryReader {
 public:
  BinaryReader(std::string_view bytes, const io::Limits& limits) : bytes_(bytes), limits_(limits) {}

  File read() && {
    constexpr std::size_t before_order = 22;
    take(before_order);
    file_.is_big_endian = take(1).front() == 1;
    file_.version = word();
    file_.root.children = read_children(bytes_.size(), 0);
    return std::move(file_);
  }

 private:
  [[noreturn]] void stop_short_of(std::uint64_t size) const {
    throw SyntaxError(
        fmt::format("it is cut short: {} more bytes are expected at byte {}, of {}", size, at_, bytes_.size()));
  }

  std::string_view take(std::uint64_t size) {
    if (size > bytes_.size() - at_) stop_short_of(size);
    at_ += size;
    return {bytes_.data() + at_ - size, size};
  }
  template <class Number>
  Number number() {
    return load<Number>(take(sizeof(Number)), file_.is_big_endian);
  }
  std::uint32_t word() { return number<std::uint32_t>(); }
  std::uint64_t offset() {
    constexpr std::size_t first_wide_version = 7500;
    return file_.version >= first_wide_version ? number<std::uint64_t>() : word();
  }

  void read_value(Value& value) {
    const char type = take(1).front();
    if (type == 'S' || type == 'R') {
      value.kind = Value::Kind::text;
      value.bytes = take(word());
      return;
    }
    const std::size_t size = size_of_number(type);
    if (size == 0) throw SyntaxError(fmt::format("the value at byte {} is of no known type", at_ - 1));
    if (type < 'a') {
      value = binary_number(type, take(size), file_.is_big_endian);
      return;
    }
    value.kind = Value::Kind::array;
    value.element = type;
    value.count = word();
    value.is_packed = word() != 0;
    value.bytes = take(word());
  }

  Records read_children(std::uint64_t parent_end, std::size_t depth) {
    const std::size_t first = unfinished_.size();
    // The top list has no end of its own, so a file that stops before its closing record is cut short.
    while (at_ < parent_end || depth == 0) {
      const std::size_t start = at_;
      const std::uint64_t end = offset();
      const std::uint64_t count = offset();
      const std::uint64_t size = offset();
      const std::string_view name = take(static_cast<unsigned char>(take(1).front()));
      if (end == 0) break;
      if (end > bytes_.size())
        throw SyntaxError(
            fmt::format("it is cut short: the record at byte {} ends at {}, of {}", start, end, bytes_.size()));
      if (end > parent_end || end < at_ || size > end - at_ || count > size)
        throw SyntaxError(fmt::format("the record at byte {} does not fit its own length or its parent's", start));
      count_record(depth, records_, limits_);
      const std::size_t values_end = at_ + size;
      for (std::uint64_t i = 0; i < count; ++i) read_value(values_.emplace_back());
      if (at_ > values_end)
        throw SyntaxError(fmt::format("the values of the record at byte {} run past their length", start));
      at_ = values_end;
      const std::size_t own = unfinished_.size();
      unfinished_.emplace_back().name = name;
      unfinished_[own].values = file_.values.take(values_, 0);
      if (at_ < end) unfinished_[own].children = read_children(end, depth + 1);
      at_ = end;
    }
    return file_.keep(unfinished_, first);
  }

  std::string_view bytes_;
  const io::Limits& limits_;
  File file_{.is_binary = true};
  std::vector<Value> values_;
  std::vector<Record> unfinished_;  ///< the children so far of each record that is being read
  std::size_t at_ = 0;
  std::uint64_t records_ = 0;
};

}  // namespace

File read_binary(std::string_view bytes, const io::Limits& limits) { return BinaryReader(bytes, limits).read(); }

}  // namespace animaudit::fbx
