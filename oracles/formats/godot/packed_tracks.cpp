#include "oracles/formats/godot/packed_tracks.hpp"

#include <cmath>
#include <numbers>

#include "oracles/io/bits.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/number.hpp"

namespace animaudit::godot {
namespace {

using engine::Curve;
using engine::Value;

struct PackedKey {
  std::uint32_t frame = 0;
  std::array<std::uint16_t, 3> value{};
};

/// A text file has the bytes as numbers or, from format 4, in Base64.
std::string bytes_of(const Value& array) {
  if (!array.items.empty()) return io::from_base64(array.items.front().text).value_or("");
  std::string bytes;
  for (const double number : array.numbers) {
    if (!(number >= 0 && number <= UINT8_MAX)) return "";
    bytes += static_cast<char>(static_cast<unsigned char>(number));
  }
  return bytes;
}

/// A packet has one whole key, the widths of its steps, and then the step to each further key.
void add_packet(io::BitReader bits, std::uint32_t frame, std::size_t steps, std::size_t axes,
                std::vector<PackedKey>& keys) {
  PackedKey key{frame};
  for (std::size_t axis = 0; axis < axes; ++axis) key.value[axis] = static_cast<std::uint16_t>(bits.take(16));
  keys.push_back(key);
  if (steps == 0) return;
  const std::array widths{bits.take(4), bits.take(4), bits.take(4)};
  const std::uint32_t frame_width = bits.take(4) + 1;
  for (std::size_t step = 0; step < steps; ++step) {
    key.frame += bits.take(frame_width);
    for (std::size_t axis = 0; axis < axes; ++axis) {
      if (widths[axis] == 0) continue;
      const std::uint32_t size = bits.take(widths[axis]);
      const bool is_down = bits.take(1) != 0;
      key.value[axis] = static_cast<std::uint16_t>(is_down ? key.value[axis] - size - 1 : key.value[axis] + size);
    }
    keys.push_back(key);
  }
}

/// A page begins with three words for each track: where its packets are listed, how many there are, and where they lie.
std::vector<PackedKey> keys_in(std::string_view page, std::size_t track, std::size_t axes, double most_keys) {
  constexpr std::size_t word = 4;
  io::BitReader header(page, 3 * word * track);
  io::BitReader list(page, header.take(32));
  const std::uint32_t packets = header.take(32);
  const std::uint64_t data = header.take(32);
  if (packets == 0 || packets > most_keys) throw io::ReadError(io::Fault::unreadable, "has a page that is damaged");
  std::vector<PackedKey> keys;
  for (std::uint32_t packet = 0; packet < packets; ++packet) {
    const std::uint32_t frame = list.take(16);
    const io::BitReader bits(page, data + word * list.take(12));
    add_packet(bits, frame, list.take(4), axes, keys);
  }
  return keys;
}

/// Two shares place its axis on an unfolded octahedron, and the third is of a whole turn.
engine::Sample rotation_of(motion::Vec3 shares) {
  motion::Vec3 axis{2 * shares.x - 1, 2 * shares.y - 1, 0};
  axis.z = 1 - std::abs(axis.x) - std::abs(axis.y);
  for (const std::size_t each : {0U, 1U}) axis[each] -= std::copysign(std::max(0.0, -axis.z), axis[each]);
  const double half = std::numbers::pi * shares.z;
  axis = motion::direction_of(axis) * std::sin(half);
  return {axis.x, axis.y, axis.z, std::cos(half)};
}

/// `box` has a corner, and then a size.
engine::Sample value_of(const PackedKey& key, Curve::Kind kind, const std::vector<double>& box) {
  constexpr double largest_blend = 8;
  motion::Vec3 shares;
  for (std::size_t axis = 0; axis < key.value.size(); ++axis) shares[axis] = key.value[axis] / double{UINT16_MAX};
  if (kind == Curve::Kind::rotation) return rotation_of(shares);
  if (kind == Curve::Kind::numbers) return {(2 * shares.x - 1) * largest_blend};
  return {box[0] + shares.x * box[3], box[1] + shares.y * box[4], box[2] + shares.z * box[5]};
}

}  // namespace

PackedTracks::PackedTracks(const Value& compression)
    : bounds_(compression["bounds"]), fps_(io::parse_number(compression["fps"].text).value_or(0)) {
  if (compression["format_version"].text != "1" || !(fps_ > 0)) return;
  for (const Value& page : compression["pages"].items)
    pages_.push_back({io::parse_number(page["time_offset"].text).value_or(NAN), bytes_of(page["data"])});
}

TrackKeys PackedTracks::keys_of(std::size_t track, Curve::Kind kind, double seconds) const try {
  constexpr std::size_t numbers_in_a_box = 6;
  constexpr double same_time = 1e-6;
  if (track >= bounds_.items.size() || bounds_.items[track].numbers.size() != numbers_in_a_box) return {};
  // Packets may share their bytes, so a small file could hold keys without end. Godot compresses at 120 a second.
  constexpr double most_a_second = 240;
  double room = most_a_second * (seconds + 1);
  TrackKeys keys;
  for (const Page& page : pages_) {
    for (const PackedKey& key : keys_in(page.bytes, track, kind == Curve::Kind::numbers ? 1 : 3, room)) {
      if (--room < 0) return {};
      const double time = page.start + key.frame / fps_;
      // A page begins with the key that ended the one before it.
      if (!keys.empty() && std::abs(time - keys.back().time) < same_time) keys.pop_back();
      keys.push_back({.time = time, .value = value_of(key, kind, bounds_.items[track].numbers)});
    }
  }
  return keys;
} catch (const io::ReadError&) {
  return {};
}

}  // namespace animaudit::godot
