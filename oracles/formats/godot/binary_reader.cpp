// The binary form of Godot's resources, plain or compressed.

#include <fmt/core.h>

#include <array>
#include <bit>

#include "oracles/formats/godot/resource_file.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/compression.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"

namespace animaudit::godot {
namespace {

constexpr std::size_t magic_size = 4;
/// A flag in a count or in the number of a name.
constexpr std::uint32_t top_bit = 1U << 31U;

[[noreturn]] void refuse_unknown(const std::string& what) {
  throw io::ReadError(io::Fault::unsupported,
                      fmt::format("was not checked: animaudit does not read {}; save it as .tres", what));
}

class Bytes {
 public:
  explicit Bytes(std::string_view all) : all_(all) {}

  std::size_t position() const { return at_; }
  void seek(std::uint64_t position) { at_ = std::min<std::uint64_t>(position, all_.size()); }

  std::string_view take(std::uint64_t count) {
    if (count > all_.size() - at_) throw io::ReadError(io::Fault::unreadable, "is cut short");
    at_ += count;
    return all_.substr(at_ - count, count);
  }

  template <class T = std::uint32_t>
  T read() {
    std::array<char, sizeof(T)> bytes{};
    take(bytes.size()).copy(bytes.data(), bytes.size());
    return std::bit_cast<T>(bytes);
  }

  std::string text(std::uint32_t size) {
    const std::string_view bytes = take(size);
    return std::string(bytes.substr(0, bytes.find('\0')));
  }
  std::string text() { return text(read()); }

 private:
  std::string_view all_;
  std::size_t at_ = 0;
};

/// The stream of a compressed file, as far as its first `most_blocks` go.
std::string unpacked(std::string_view file, std::uint64_t limit, std::size_t most_blocks) {
  constexpr std::uint32_t zstandard = 2;
  Bytes bytes(file);
  bytes.take(magic_size);
  if (bytes.read() != zstandard) refuse_unknown("a Godot resource that is compressed other than with Zstandard");
  const std::uint32_t block_size = bytes.read();
  const std::uint32_t total = bytes.read();
  if (block_size == 0) throw io::ReadError(io::Fault::unreadable, "has blocks of no size");
  if (total > limit) throw io::ReadError(io::Fault::limit, fmt::format("unpacks to more than {} bytes", limit));
  const std::uint64_t blocks = std::uint64_t{total} / block_size + 1;
  Bytes sizes(bytes.take(blocks * sizeof(std::uint32_t)));
  std::string stream;
  for (std::size_t block = 0; block < blocks && block < most_blocks && stream.size() < total; ++block)
    stream += io::decompress(bytes.take(sizes.read()), std::min(block_size, total));
  return stream;
}

/// The values that are a run of numbers, by Godot's tag.
struct Run {
  enum class Of : std::uint8_t { real, f32, f64, i32, i64 };

  std::string_view name;
  Of number;
  std::uint32_t count;
  bool is_array = false;
};

const std::map<std::uint32_t, Run>& runs() {
  using enum Run::Of;
  static const std::map<std::uint32_t, Run> all{{3, {"", i32, 1}},
                                                {4, {"", real, 1}},
                                                {10, {"Vector2", real, 2}},
                                                {11, {"Rect2", real, 4}},
                                                {12, {"Vector3", real, 3}},
                                                {13, {"Plane", real, 4}},
                                                {14, {"Quaternion", real, 4}},
                                                {15, {"AABB", real, 6}},
                                                {16, {"Basis", real, 9}},
                                                {17, {"Transform3D", real, 12}},
                                                {18, {"Transform2D", real, 6}},
                                                {20, {"Color", f32, 4}},
                                                {32, {"PackedInt32Array", i32, 1, true}},
                                                {33, {"PackedFloat32Array", f32, 1, true}},
                                                {35, {"PackedVector3Array", real, 3, true}},
                                                {36, {"PackedColorArray", f32, 4, true}},
                                                {37, {"PackedVector2Array", real, 2, true}},
                                                {40, {"", i64, 1}},
                                                {41, {"", f64, 1}},
                                                {45, {"Vector2i", i32, 2}},
                                                {46, {"Rect2i", i32, 4}},
                                                {47, {"Vector3i", i32, 3}},
                                                {48, {"PackedInt64Array", i64, 1, true}},
                                                {49, {"PackedFloat64Array", f64, 1, true}},
                                                {50, {"Vector4", real, 4}},
                                                {51, {"Vector4i", i32, 4}},
                                                {52, {"Projection", real, 16}},
                                                {53, {"PackedVector4Array", real, 4, true}}};
  return all;
}

/// As the text form spells it.
std::string uid_of(std::uint64_t number) {
  constexpr std::string_view digits = "abcdefghijklmnopqrstuvwxy012345678";
  std::string spelt;
  for (; number != 0 && number != UINT64_MAX; number /= digits.size())
    spelt.insert(0, 1, digits[number % digits.size()]);
  return spelt.empty() ? "" : "uid://" + spelt;
}

Value text_value(std::string text, std::string key = {}) {
  return {.kind = Value::Kind::text, .key = std::move(key), .text = std::move(text)};
}

Value call_of(std::string constructor, std::string argument) {
  return {.kind = Value::Kind::list, .text = std::move(constructor), .items = {text_value(std::move(argument))}};
}

class BinaryReader {
 public:
  /// Only a plain file has its magic in the stream.
  BinaryReader(std::string_view file, std::uint64_t limit, std::size_t most_blocks)
      : unpacked_(file.starts_with("RSCC") ? unpacked(file, limit, most_blocks) : ""),
        bytes_(file.starts_with("RSCC") ? unpacked_ : file) {
    if (file.starts_with("RSRC")) bytes_.take(magic_size);
    if (bytes_.read() != 0) refuse_unknown("a big-endian Godot resource");
    constexpr std::size_t version_fields = 4;
    bytes_.take(version_fields * sizeof(std::uint32_t));
    header.type = bytes_.text();
    bytes_.read<std::uint64_t>();
    flags_ = bytes_.read();
    header.uid = uid_of(bytes_.read<std::uint64_t>());
  }

  std::vector<Section> sections() && {
    constexpr std::size_t reserved_fields = 11;
    if ((flags_ & has_script_class) != 0) bytes_.text();
    bytes_.take(reserved_fields * sizeof(std::uint32_t));
    for (std::uint32_t left = bytes_.read(); left > 0; --left) names_.push_back(bytes_.text());

    std::vector<Section> all;
    for (std::uint32_t count = bytes_.read(), id = 0; id < count; ++id) {
      all.emplace_back(Section{"ext_resource"}).attributes.items = {
          text_value(bytes_.text(), "type"), text_value(bytes_.text(), "path"), text_value(std::to_string(id), "id")};
      if ((flags_ & has_uids) != 0)
        all.back().attributes.items.push_back(text_value(uid_of(bytes_.read<std::uint64_t>()), "uid"));
    }
    std::vector<std::pair<std::string, std::uint64_t>> places;
    for (std::uint32_t count = bytes_.read(), id = 0; id < count; ++id) {
      // Godot 3 links to the number in "local://7".
      const std::string path = bytes_.text();
      places.emplace_back((flags_ & has_named_ids) != 0 ? std::to_string(id) : path.substr(path.rfind('/') + 1),
                          bytes_.read<std::uint64_t>());
    }
    if (places.empty()) throw io::ReadError(io::Fault::unreadable, "has no resource");
    for (std::uint64_t earliest = 0; const auto& [id, offset] : places) {
      if (offset < earliest) throw io::ReadError(io::Fault::unreadable, "has resources that overlap");
      all.push_back(resource_at(offset, id));
      earliest = bytes_.position();
    }
    all.back().tag = "resource";
    return all;
  }

  BinaryHeader header;

 private:
  enum Flag : std::uint8_t { has_named_ids = 1, has_uids = 2, has_double_reals = 4, has_script_class = 8 };
  enum Tag : std::uint8_t {
    nil = 1,
    boolean = 2,
    string = 5,
    node_path = 22,
    object = 24,
    dictionary = 26,
    array = 30,
    byte_array = 31,
    string_array = 34,
    string_name = 44
  };

  Section resource_at(std::uint64_t offset, const std::string& id) {
    bytes_.seek(offset);
    Section section{"sub_resource"};
    section.attributes.items = {text_value(bytes_.text(), "type"), text_value(id, "id")};
    for (std::uint32_t left = bytes_.read(); left > 0; --left) {
      std::string key = name();
      section.properties.items.emplace_back(value(0)).key = std::move(key);
    }
    return section;
  }

  std::string name() {
    const std::uint32_t id = bytes_.read();
    if ((id & top_bit) != 0) return bytes_.text(id & ~top_bit);
    if (id >= names_.size()) throw io::ReadError(io::Fault::unreadable, "has a name that is not in its table");
    return names_[id];
  }

  double number(Run::Of kind) {
    using enum Run::Of;
    if (kind == f64 || (kind == real && (flags_ & has_double_reals) != 0)) return bytes_.read<double>();
    if (kind == i64) return static_cast<double>(bytes_.read<std::int64_t>());
    return kind == i32 ? bytes_.read<std::int32_t>() : static_cast<double>(bytes_.read<float>());
  }

  Value numbers(const Run& run) {
    if (run.name.empty()) return {.kind = Value::Kind::word, .text = fmt::format("{}", number(run.number))};
    Value made{.kind = Value::Kind::list, .text = std::string(run.name)};
    for (std::uint64_t left = std::uint64_t{run.count} * (run.is_array ? bytes_.read() : 1); left > 0; --left)
      made.numbers.push_back(number(run.number));
    return made;
  }

  Value path() {
    constexpr std::uint16_t is_absolute = 0x8000;
    const auto nodes = bytes_.read<std::uint16_t>();
    const auto properties = bytes_.read<std::uint16_t>();
    std::string text = (properties & is_absolute) != 0 ? "/" : "";
    for (int node = 0; node < nodes; ++node) text += (node > 0 ? "/" : "") + name();
    for (int left = properties % is_absolute; left > 0; --left) text += ":" + name();
    return call_of("NodePath", std::move(text));
  }

  Value link() {
    enum Place : std::uint8_t { none = 0, within = 2, outside = 3 };
    const std::uint32_t place = bytes_.read();
    if (place == none) return {.kind = Value::Kind::word, .text = "null"};
    if (place != within && place != outside) refuse_unknown("the links of Godot 2");
    return call_of(place == within ? "SubResource" : "ExtResource", std::to_string(bytes_.read()));
  }

  Value collection(std::uint32_t tag, std::size_t depth) {
    Value made{.kind = tag == dictionary ? Value::Kind::map : Value::Kind::list,
               .text = tag == string_array ? "PackedStringArray" : ""};
    for (std::uint32_t left = bytes_.read() & ~top_bit; left > 0; --left) {
      std::string key = tag == dictionary ? value(depth + 1).text : "";
      made.items.emplace_back(tag == string_array ? text_value(bytes_.text()) : value(depth + 1)).key = std::move(key);
    }
    return made;
  }

  Value value(std::size_t depth) {
    engine::limit_depth(depth, 0);
    const std::uint32_t tag = bytes_.read();
    if (runs().contains(tag)) return numbers(runs().at(tag));
    if (tag == nil) return {.kind = Value::Kind::word, .text = "null"};
    if (tag == boolean) return {.kind = Value::Kind::word, .text = bytes_.read() != 0 ? "true" : "false"};
    if (tag == string || tag == string_name) return text_value(bytes_.text());
    if (tag == node_path) return path();
    if (tag == object) return link();
    if (tag == dictionary || tag == array || tag == string_array) return collection(tag, depth);
    if (tag != byte_array) refuse_unknown(fmt::format("Godot's values of kind {}", tag));
    const std::uint32_t size = bytes_.read();
    Value made = call_of("PackedByteArray", io::base64(bytes_.take(size)));
    bytes_.take((4 - size % 4) % 4);
    return made;
  }

  std::string unpacked_;
  Bytes bytes_;
  std::uint32_t flags_ = 0;
  std::vector<std::string> names_;
};

}  // namespace

std::vector<Section> read_binary_sections(std::string_view bytes, const io::Limits& limits) {
  return BinaryReader(bytes, limits.file_bytes, SIZE_MAX).sections();
}

std::optional<BinaryHeader> binary_header(const io::Source& source, const std::string& path) {
  // Enough for the sizes of a large file's blocks, and its first block.
  constexpr std::uint64_t head_size = 1U << 20U;
  if (!is_binary(io::peek(source, path, magic_size))) return std::nullopt;
  const std::string head = io::peek(source, path, std::min(head_size, source.stat(path).size));
  return BinaryReader(head, UINT64_MAX, 1).header;
}

}  // namespace animaudit::godot
