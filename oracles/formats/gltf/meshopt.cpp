#include "oracles/formats/gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <bit>

namespace animaudit::gltf {
namespace {

constexpr unsigned char attributes_version_1 = 0xA1;

[[noreturn]] void refuse_damaged() { throw DataError("a meshopt view is damaged"); }

/// Version 1 of the coding of attributes, from KHR_meshopt_compression. The packaged library knows only version 0.
/// Elements come in blocks, and a block has one plane of differences for each byte of an element.
class AttributeDecoder {
 public:
  AttributeDecoder(std::string_view packed, std::size_t stride) : stride_(stride) {
    constexpr std::size_t shortest_tail = 24;
    const std::size_t tail = stride + stride / 4;
    if (packed.size() < 1 + std::max(tail, shortest_tail)) refuse_damaged();
    rest_ = packed.substr(1, packed.size() - 1 - std::max(tail, shortest_tail));
    previous_ = packed.substr(packed.size() - tail, stride);
    channel_modes_ = packed.substr(packed.size() - stride / 4);
  }

  std::string decode(std::size_t count) && {
    constexpr std::size_t block_bytes = 8192;
    constexpr std::size_t longest_block = 256;
    const std::size_t block = std::min(block_bytes / stride_ / group_size * group_size, longest_block);
    std::string bytes;
    bytes.reserve(count * stride_);
    for (std::size_t first = 0; first < count; first += block) {
      const std::size_t elements = std::min(block, count - first);
      const std::string_view controls = take(stride_ / 4);
      std::vector<std::string> planes;
      planes.reserve(stride_);
      for (std::size_t byte = 0; byte < stride_; ++byte)
        planes.push_back(take_plane(two_bits(controls, byte), elements));
      for (std::size_t element = 0; element < elements; ++element) {
        for (std::size_t channel = 0; channel < stride_ / 4; ++channel) advance(channel, planes, element);
        bytes += previous_;
      }
    }
    if (!rest_.empty()) refuse_damaged();
    return bytes;
  }

 private:
  static constexpr std::size_t group_size = 16;

  static unsigned byte_at(std::string_view bytes, std::size_t position) {
    return static_cast<unsigned char>(bytes[position]);
  }
  static unsigned two_bits(std::string_view bytes, std::size_t position) {
    return (byte_at(bytes, position / 4) >> (2 * (position % 4))) & 3U;
  }

  std::string_view take(std::size_t size) {
    if (size > rest_.size()) refuse_damaged();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string take_plane(unsigned control, std::size_t elements) {
    enum Control : std::uint8_t { narrow, wide, all_zero, verbatim };
    if (control == verbatim) return std::string(take(elements));
    std::string plane;
    if (control == all_zero) return plane.assign(elements, '\0');
    const std::size_t groups = (elements + group_size - 1) / group_size;
    const std::string_view widths = take((groups + 3) / 4);
    constexpr std::array<unsigned, 5> bits{0, 1, 2, 4, 8};
    for (std::size_t group = 0; group < groups; ++group) take_group(bits[two_bits(widths, group) + control], plane);
    return plane;
  }

  /// A field with every bit set stands for a whole byte, which follows the fields.
  void take_group(unsigned bits, std::string& plane) {
    const std::string_view fields = take(group_size * bits / 8);
    if (bits == 0 || bits == 8) {
      plane += bits == 0 ? std::string(group_size, '\0') : std::string(fields);
      return;
    }
    const unsigned full = (1U << bits) - 1;
    for (unsigned offset = 0; offset < group_size * bits; offset += bits) {
      const unsigned shift = bits == 1 ? offset % 8 : 8 - bits - offset % 8;
      const unsigned field = (byte_at(fields, offset / 8) >> shift) & full;
      plane += field == full ? take(1).front() : static_cast<char>(field);
    }
  }

  /// Moves four bytes of the previous element on to this one.
  void advance(std::size_t channel, const std::vector<std::string>& planes, std::size_t element) {
    enum Mode : std::uint8_t { byte_steps, short_steps, rotated_xor };
    const unsigned mode = byte_at(channel_modes_, channel) & 3U;
    if (mode > rotated_xor) refuse_damaged();
    const std::size_t width = std::size_t{1} << mode;
    for (std::size_t first = 4 * channel; first < 4 * channel + 4; first += width) {
      std::uint32_t value = 0;
      std::uint32_t code = 0;
      for (std::size_t i = 0; i < width; ++i) {
        value |= byte_at(previous_, first + i) << (8 * i);
        code |= byte_at(planes[first + i], element) << (8 * i);
      }
      if (mode == rotated_xor) {
        value ^= std::rotr(code, static_cast<int>(byte_at(channel_modes_, channel) >> 4U));
      } else {
        value += (code & 1U) != 0 ? ~(code >> 1U) : code >> 1U;
      }
      for (std::size_t i = 0; i < width; ++i) previous_[first + i] = static_cast<char>(value >> (8 * i));
    }
  }

  std::size_t stride_;
  std::string_view rest_;
  std::string previous_;
  std::string_view channel_modes_;
};

std::string decode_stream(const std::string& mode, std::string_view packed, std::size_t count, std::size_t stride) {
  const unsigned header = packed.empty() ? 0 : static_cast<unsigned char>(packed.front());
  if (mode == "ATTRIBUTES" && header > attributes_version_1 && header <= 0xAF)
    throw DataError("it is packed with a newer meshopt than animaudit has", faults::undecoded);
  const bool is_version_1 = mode == "ATTRIBUTES" && header == attributes_version_1;
  // The densest coding is two bits for 16 bytes in version 0, and for 256 in version 1.
  if (count * stride / (is_version_1 ? 1024 : 64) > packed.size())
    throw DataError("a meshopt view declares more than its bytes can hold");
  if (is_version_1) return AttributeDecoder(packed, stride).decode(count);
  std::string bytes(count * stride, '\0');
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) != 0)
    refuse_damaged();
  return bytes;
}

}  // namespace

// The library only asserts what it expects, so the sizes are checked here.
std::string inflate_meshopt(const io::Field& how, std::string_view packed) {
  const std::size_t count = how["count"].count(1, largest_count);
  const std::size_t stride = how["byteStride"].count(2, 256);
  const std::string mode = how["mode"].one_of({"ATTRIBUTES", "TRIANGLES", "INDICES"});
  const std::string filter =
      how.find("filter") ? how["filter"].one_of({"NONE", "QUATERNION", "OCTAHEDRAL", "EXPONENTIAL", "COLOR"}) : "NONE";
  if (filter == "COLOR") throw DataError("it is packed with the filter for colours", faults::undecoded);
  const bool fits =
      mode == "ATTRIBUTES" ? stride % 4 == 0 : (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
  if (!fits || (filter == "QUATERNION" && stride != 8) || (filter == "OCTAHEDRAL" && stride != 4 && stride != 8) ||
      (filter == "EXPONENTIAL" && stride % 4 != 0))
    throw DataError("a meshopt view has a stride or a count that its mode does not allow");
  std::string bytes = decode_stream(mode, packed, count, stride);
  if (filter != "NONE")
    (filter == "QUATERNION"   ? meshopt_decodeFilterQuat
     : filter == "OCTAHEDRAL" ? meshopt_decodeFilterOct
                              : meshopt_decodeFilterExp)(bytes.data(), count, stride);
  return bytes;
}

}  // namespace animaudit::gltf
