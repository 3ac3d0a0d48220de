#include "oracles/formats/rive/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "oracles/formats/rive/scene.hpp"
#include "oracles/formats/rive/writer.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::rive {
namespace {

constexpr std::uint32_t largest_int = 0x7FFF'FFFF;
constexpr std::uint32_t largest_key = 0xFFFF;

std::string what_it_is(std::string_view bytes) {
  const std::string head = text::to_lower(text::trim(bytes.substr(0, 64)));
  if (head.starts_with("<!doctype") || head.starts_with("<html")) return "; it is a web page";
  if (head.starts_with("pk\3\4")) return "; it is a ZIP archive";
  if (head.starts_with("\x1f\x8b")) return "; it is compressed with gzip";
  if (head.starts_with('{')) return "; it looks like JSON";
  return {};
}

class Reader {
 public:
  Reader(std::string bytes, const io::Limits& limits)
      : store_(std::make_shared<PropertyStore>(std::move(bytes))), limits_(limits) {}

  Reading run() && {
    if (bytes_.size() > UINT32_MAX) throw io::ReadError(io::Fault::limit, "is over 4 GiB, which no runtime loads");
    try {
      read_header();
      // Growing the list moves every object. The cap is for a file that is mostly pictures.
      constexpr std::size_t small_object_size = 6;
      constexpr std::size_t most_reserved = 65'536;
      result_.file.objects.reserve(std::min(bytes_.size() / small_object_size, most_reserved));
      while (at_ < bytes_.size()) read_object();
    } catch (const Stop& stop) {
      result_.refusal = stop.refusal;
    }
    result_.file.store = store_;
    return std::move(result_);
  }

 private:
  struct Stop : std::exception {
    Stop(std::string cause, std::size_t offset, std::string_view kind = faults::refused)
        : refusal{.message = std::move(cause), .place = {.offset = offset}, .kind = kind} {}
    Diagnostic refusal;
  };

  [[noreturn]] void stop_at_end() const {
    if (!in_body_) throw Stop("it ends inside its header", bytes_.size());
    const std::string_view rest = bytes_.substr(start_);
    if (rest.size() <= 2 && text::trim(rest).empty())
      throw Stop("white space, such as a line ending, follows its last object", start_);
    throw Stop(fmt::format("it is cut short, inside the object that begins at byte {}", start_), bytes_.size());
  }

  [[noreturn]] static void stop_too_large(std::string_view what, std::uint64_t value, std::size_t offset) {
    throw Stop(fmt::format("{} is {}, too large for its field", what, value), offset);
  }

  std::string_view take(std::uint64_t count) {
    if (count > bytes_.size() - at_) stop_at_end();
    at_ += count;
    return bytes_.substr(at_ - count, count);
  }

  /// Like the runtime's, it takes any number of bytes, and the shift wraps.
  [[gnu::always_inline]] std::uint64_t long_number() {
    if (bytes_.size() - at_ < 2) return number_of_many_bytes();
    const unsigned first = static_cast<unsigned char>(bytes_[at_]);
    const unsigned second = static_cast<unsigned char>(bytes_[at_ + 1]);
    // Most numbers have one byte or two, in no order that a branch could foresee.
    const unsigned goes_on = first >> 7U;
    if ((goes_on & static_cast<unsigned>(second - 1 >= 0x7F)) != 0) return number_of_many_bytes();
    at_ += 1 + goes_on;
    return (first & 0x7FU) | (second << 7U) * goes_on;
  }

  std::uint64_t number_of_many_bytes() {
    constexpr unsigned widest_plain_shift = 21;
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      if (at_ == bytes_.size()) stop_at_end();
      const auto byte = static_cast<unsigned char>(bytes_[at_++]);
      value |= std::uint64_t{byte & 0x7FU} << (shift % 64);
      if (byte >= 0x80) continue;
      may_be_spelt_otherwise_ |= shift > widest_plain_shift || (shift > 0 && byte == 0);
      return value;
    }
  }

  [[gnu::always_inline]] std::uint32_t number(std::string_view what, std::uint32_t largest = no_id) {
    const std::size_t from = at_;
    const std::uint64_t value = long_number();
    if (value > largest) stop_too_large(what, value, from);
    return static_cast<std::uint32_t>(value);
  }

  std::uint32_t word() {
    const std::string_view four = take(4);
    const auto byte = [&](unsigned at) { return std::uint32_t{static_cast<unsigned char>(four[at])} << (8 * at); };
    return byte(0) | byte(1) | byte(2) | byte(3);
  }

  void count_item() {
    if (++items_ > limits_.items)
      throw io::ReadError(io::Fault::limit, fmt::format("has over {} objects and properties", limits_.items));
  }

  void read_header() {
    if (!bytes_.starts_with(magic)) throw Stop("it does not begin with RIVE" + what_it_is(bytes_), 0);
    File& file = result_.file;
    at_ = magic.size();
    file.major = number("the major version", largest_int);
    file.minor = number("the minor version", largest_int);
    if (file.major != File::readable_major)
      throw Stop(fmt::format("it has format {}.{}, and the runtime reads only format {}", file.major, file.minor,
                             File::readable_major),
                 magic.size(), faults::version);
    file.id = number("the file id", largest_int);
    while (const std::uint32_t key = number("a key in the table of contents", largest_int)) {
      count_item();
      file.contents.emplace_back(Key{key}, Wire::uint);
    }
    std::uint32_t codes = 0;
    for (std::size_t i = 0; i < file.contents.size(); ++i, codes >>= 2U) {
      if (i % 4 == 0) codes = word();
      listed_[file.contents[i].first] = file.contents[i].second = listed_wires[codes & 3U];
    }
    append_header(spelling_, file);
    if (spelling_ != bytes_.substr(0, at_)) file.verbatim_header = bytes_.substr(0, at_);
    in_body_ = true;
  }

  Wire wire_of(Type type, Key key) const {
    const auto index = static_cast<std::size_t>(key);
    return index < wires_.size() && wires_[index] != Wire::callback ? wires_[index] : listed_wire_of(type, key);
  }

  Wire listed_wire_of(Type type, Key key) const {
    if (const auto listed = listed_.find(key); listed != listed_.end()) return listed->second;
    throw Stop(
        fmt::format(
            "an object ({}) has {}, which is neither known nor in the table of contents, so it cannot be skipped",
            name_of(type), name_of(key)),
        start_);
  }

  void read_property(Type type, Key key) {
    const Wire wire = wire_of(type, key);
    Property& property = store_->add(key, wire);
    if (wire == Wire::string || wire == Wire::bytes) {
      property.bytes = RareText::borrowed(take(long_number()));
    } else if (wire == Wire::real || wire == Wire::colour) {
      property.bits = word();
    } else if (wire == Wire::boolean) {
      property.bits = static_cast<unsigned char>(take(1).front());
    } else {
      const std::size_t from = at_;
      const std::uint64_t value = long_number();
      // The runtime minds the size only of a value that it keeps.
      if (value > no_id && is_known(type) && has_property(type, key) && property_info(key)->is_stored)
        stop_too_large("a property's value", value, from);
      property.bits = static_cast<std::uint32_t>(value);
    }
  }

  void read_object() {
    count_item();
    start_ = at_;
    const Type type{number("a type key", largest_int)};
    while (const std::uint32_t key = number("a property key", largest_key)) {
      count_item();
      read_property(type, Key{key});
    }
    Object& object = result_.file.objects.emplace_back();
    object.type = type;
    object.offset = static_cast<std::uint32_t>(start_);
    object.properties = PropertyList::borrowed(store_->end_list());

    if (std::exchange(may_be_spelt_otherwise_, false)) {
      spelling_.clear();
      append_object(spelling_, object);
      if (const std::string_view read = bytes_.substr(start_, at_ - start_); spelling_ != read)
        object.verbatim = RareText(read);
    }
  }

  std::shared_ptr<PropertyStore> store_;
  std::string_view bytes_ = store_->bytes();
  const io::Limits& limits_;
  Reading result_;
  std::span<const Wire> wires_ = wires_by_key();
  std::map<Key, Wire> listed_;
  std::string spelling_;
  std::size_t at_ = 0;
  std::size_t start_ = 0;
  std::uint64_t items_ = 0;
  bool in_body_ = false;
  /// The object has a number that is padded, or that may not fit 32 bits.
  bool may_be_spelt_otherwise_ = false;
};

}  // namespace

Reading read(std::string bytes, const io::Limits& limits) { return Reader(std::move(bytes), limits).run(); }

}  // namespace animaudit::rive
