#include "oracles/formats/gltf/accessors.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>

namespace animaudit::gltf {

struct Accessors::Layout {
  enum Type : std::uint16_t { signed_byte = 5120, byte, signed_short, unsigned_short, unsigned_int = 5125, real };

  std::size_t type = real;
  std::size_t rows = 1;
  std::size_t columns = 1;
  bool is_normalised = false;
  std::size_t count = 0;

  static std::size_t type_in(const io::Field& field) {
    if (field.count(signed_byte, real) == unsigned_int - 1) field.fail("is no component type");
    return field.count(signed_byte, real);
  }

  std::size_t size() const { return type <= byte ? 1 : type <= unsigned_short ? 2 : 4; }
  std::size_t width() const { return rows * columns; }
  /// A matrix's columns are padded to four bytes.
  std::size_t column_bytes() const { return columns > 1 ? (rows * size() + 3) / 4 * 4 : rows * size(); }
  std::size_t bytes() const { return columns * column_bytes(); }
  double step() const {
    return !is_normalised || type >= unsigned_int ? 0 : 1.0 / std::array{127, 255, 32767, 65535}[type - signed_byte];
  }

  double value(const char* element, std::size_t component) const {
    const char* at = element + component / rows * column_bytes() + component % rows * size();
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < size(); ++i) bits |= std::uint32_t{static_cast<unsigned char>(at[i])} << (8 * i);
    if (type == real) return std::bit_cast<float>(bits);
    const double whole = type == signed_byte    ? static_cast<std::int8_t>(bits)
                         : type == signed_short ? static_cast<std::int16_t>(bits)
                                                : static_cast<double>(bits);
    return step() > 0 ? std::max(whole * step(), -1.0) : whole;
  }

  void require_room(std::size_t offset, std::size_t stride, std::size_t available, std::size_t accessor) const {
    // The last column needs no padding.
    const std::size_t needed = offset + stride * (count - 1) + bytes() - column_bytes() + rows * size();
    if (stride < bytes())
      throw DataError(
          fmt::format("accessor {} has elements of {} bytes, and its view a stride of {}", accessor, bytes(), stride));
    if (needed > available)
      throw DataError(fmt::format("accessor {} needs {} bytes for its {} elements, and its view has {}", accessor,
                                  needed, count, available));
  }
};

Accessors::Layout Accessors::layout_of(std::size_t accessor) {
  static const std::vector<std::string> types{"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
  const io::Field& entry = list("accessors")[accessor];
  const std::string type = entry["type"].one_of(types);
  const std::size_t rows = type == "SCALAR" ? 1 : static_cast<std::size_t>(type.back() - '0');
  return {Layout::type_in(entry["componentType"]), rows, type.starts_with("MAT") ? rows : 1,
          entry.has("normalized") && entry["normalized"].flag(), entry["count"].count(1, UINT32_MAX)};
}

void Accessors::check_accessor(std::size_t accessor) {
  const io::Field& entry = list("accessors")[accessor];
  const Layout layout = layout_of(accessor);
  if (!entry.has("bufferView")) return;
  const io::Field& view = list("bufferViews")[index(entry["bufferView"], "bufferViews")];
  layout.require_room(count_or(entry, "byteOffset", 0),
                      view.has("byteStride") ? view["byteStride"].count(1, 65535) : layout.bytes(),
                      count_or(view, "byteLength", 0), accessor);
}

/// An accessor without a view is all zeros, so no byte of the file stands behind its count.
void Accessors::spend_unbacked(std::size_t values) {
  unbacked_ += values;
  if (unbacked_ > options().limits.items * 10)
    throw io::ReadError(io::Fault::limit,
                        fmt::format("declares over {} values that it does not hold", options().limits.items * 10));
}

template <class Value>
std::vector<Value> Accessors::decode(std::size_t accessor, const Layout& layout) {
  const io::Field& entry = list("accessors")[accessor];
  const auto elements_in = [&](const io::Field& place, const Layout& of, bool may_be_strided) {
    const std::size_t view = index(place["bufferView"], "bufferViews");
    const std::string_view bytes = view_bytes(view);
    const std::size_t stride =
        may_be_strided ? std::min<std::size_t>(count_or(list("bufferViews")[view], "byteStride", of.bytes()), 65535)
                       : of.bytes();
    of.require_room(count_or(place, "byteOffset", 0), stride, bytes.size(), accessor);
    return [first = &bytes[count_or(place, "byteOffset", 0)], stride](std::size_t i) { return first + i * stride; };
  };
  // Its room is checked before its count is believed.
  const auto stored = entry.has("bufferView") ? std::optional(elements_in(entry, layout, true)) : std::nullopt;
  if (!stored) spend_unbacked(layout.count * layout.width());
  spend(static_cast<double>(layout.count * layout.width()));
  std::vector<Value> values(layout.count * layout.width());
  const auto copy = [&](std::size_t to, const char* element) {
    // Most of a file is floats that are stored as they are needed.
    if (std::is_same_v<Value, float> && layout.type == Layout::real && std::endian::native == std::endian::little) {
      std::memcpy(&values[to * layout.width()], element, layout.bytes());
      return;
    }
    for (std::size_t c = 0; c < layout.width(); ++c)
      values[to * layout.width() + c] = static_cast<Value>(layout.value(element, c));
  };
  if (stored)
    for (std::size_t i = 0; i < layout.count; ++i) copy(i, (*stored)(i));
  if (const auto sparse = entry.find("sparse")) {
    Layout changed = layout;
    changed.count = (*sparse)["count"].count(1, UINT32_MAX);
    const Layout places{.type = Layout::type_in((*sparse)["indices"]["componentType"]), .count = changed.count};
    const auto place = elements_in((*sparse)["indices"], places, false);
    const auto element = elements_in((*sparse)["values"], changed, false);
    for (std::size_t i = 0; i < changed.count; ++i) {
      const double to = places.value(place(i), 0);
      if (!(to >= 0 && to < static_cast<double>(layout.count)))
        throw DataError(
            fmt::format("accessor {} has the sparse index {}, and {} elements", accessor, to, layout.count));
      copy(static_cast<std::size_t>(to), element(i));
    }
  }
  return values;
}

Elements Accessors::read(const io::Field& reference, std::size_t width) {
  const std::size_t accessor = index(reference, "accessors");
  const Layout layout = layout_of(accessor);
  if (width != 0 && layout.width() != width)
    throw DataError(fmt::format("accessor {} has {} components, and its use as {} takes {}", accessor, layout.width(),
                                reference.key(), width));
  return {layout.width(), decode<float>(accessor, layout), layout.step()};
}

std::size_t Accessors::count_of(const io::Field& reference) { return layout_of(index(reference, "accessors")).count; }

std::vector<std::uint32_t> Accessors::read_indices(const io::Field& reference) {
  const std::size_t accessor = index(reference, "accessors");
  const Layout layout = layout_of(accessor);
  if (layout.width() != 1 ||
      (layout.type != Layout::byte && layout.type != Layout::unsigned_short && layout.type != Layout::unsigned_int))
    throw DataError(fmt::format("accessor {} holds indices, and is not of unsigned scalars", accessor));
  return decode<std::uint32_t>(accessor, layout);
}

}  // namespace animaudit::gltf
