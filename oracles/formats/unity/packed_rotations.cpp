#include "oracles/formats/unity/packed_rotations.hpp"

#include <charconv>
#include <cmath>

#include "oracles/io/bits.hpp"
#include "oracles/io/number.hpp"

namespace animaudit::unity {
namespace {

/// Up to the first pair that is no byte in hexadecimal.
std::string bytes_in(const engine::Value& packed) {
  const std::string_view digits = packed["m_Data"].text;
  std::string bytes;
  for (std::size_t at = 0; at + 2 <= digits.size(); at += 2) {
    const char* pair = &digits[at];
    unsigned char byte = 0;
    if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) break;
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

/// Two bits name the component that is left out, and one gives its sign. The one after it has nine bits, and the other
/// two have ten.
engine::Sample take_quaternion(io::BitReader& bits) {
  engine::Sample turn{};
  const std::size_t left_out = bits.take(2);
  const bool is_negative = bits.take(1) != 0;
  double squares = 0;
  for (std::size_t axis = 0; axis < turn.size(); ++axis) {
    if (axis == left_out) continue;
    const std::size_t width = axis == (left_out + 1) % turn.size() ? 9 : 10;
    turn[axis] = 2.0 * bits.take(width) / ((1U << width) - 1) - 1;
    squares += turn[axis] * turn[axis];
  }
  turn[left_out] = std::sqrt(std::max(0.0, 1 - squares)) * (is_negative ? -1 : 1);
  return turn;
}

}  // namespace

std::vector<PackedKey> unpack_rotations(const engine::Value& entry) try {
  constexpr double steps_a_second = 100;
  const auto count = io::parse_count(entry["m_Values"]["m_NumItems"].text);
  const auto width = io::parse_count(entry["m_Times"]["m_BitSize"].text);
  if (!count || !width || count != io::parse_count(entry["m_Times"]["m_NumItems"].text)) return {};
  const std::string time_bytes = bytes_in(entry["m_Times"]);
  const std::string turn_bytes = bytes_in(entry["m_Values"]);
  io::BitReader times(time_bytes);
  io::BitReader turns(turn_bytes);
  std::vector<PackedKey> keys;
  double steps = 0;
  for (std::size_t key = 0; key < *count; ++key) {
    const std::uint32_t since_last = times.take(*width);
    if (since_last == 0 && !keys.empty()) keys.pop_back();
    steps += since_last;
    keys.push_back({steps / steps_a_second, take_quaternion(turns)});
  }
  return keys;
} catch (const io::ReadError&) {
  return {};
}

}  // namespace animaudit::unity
