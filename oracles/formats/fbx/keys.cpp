// Reads a curve's keys, and works out the slopes that the file leaves to its reader.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <optional>

#include "oracles/formats/fbx/curve.hpp"
#include "oracles/io/errors.hpp"

namespace animaudit::fbx {
namespace {

enum KeyFlag : std::uint32_t {
  constant_span = 0x2,
  linear_span = 0x4,
  cubic_span = 0x8,
  holds_next = 0x100,
  tcb_slopes = 0x200,
  user_slopes = 0x400,
  flat_beside_equal = 0x1000,
  ignores_spacing = 0x2000,
  never_overshoots = 0x4000,
  has_out_weight = 0x1000000,
  has_next_in_weight = 0x2000000
};

/// A key as stored. Its numbers are its out slope and the next key's in slope, or else tension, continuity and bias.
struct StoredKey {
  double time = 0;
  double value = 0;
  std::uint32_t flags = 0;
  std::array<double, 3> numbers{};
  double out_weight = 1.0 / 3;
  double next_in_weight = 1.0 / 3;
};

/// The slopes of the chords to the keys on either side, where there are such keys.
struct Chords {
  std::optional<double> left;
  std::optional<double> right;
  double share_before = 0;
  bool has_equal_neighbour = false;
};

double chord(const StoredKey& from, const StoredKey& to) {
  return to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
}

Chords chords_at(const std::vector<StoredKey>& keys, std::size_t i) {
  Chords chords;
  if (i > 0) chords.left = chord(keys[i - 1], keys[i]);
  if (i + 1 < keys.size()) chords.right = chord(keys[i], keys[i + 1]);
  if (chords.left && chords.right && keys[i + 1].time > keys[i - 1].time)
    chords.share_before = (keys[i].time - keys[i - 1].time) / (keys[i + 1].time - keys[i - 1].time);
  chords.has_equal_neighbour = chords.left == 0.0 || chords.right == 0.0;
  return chords;
}

double automatic_slope(const Chords& chords, std::uint32_t flags, double bias, const Curve::Key& key) {
  constexpr double large_bias = 5;
  constexpr double push_of_bias = 40;
  constexpr double no_difference = 1e-5;
  if ((flags & flat_beside_equal) != 0 && chords.has_equal_neighbour) return 0;
  const double push = std::abs(bias) > large_bias ? push_of_bias * std::pow(std::abs(bias) - large_bias, 2) : 0;
  if (!chords.left || !chords.right)
    return (flags & never_overshoots) != 0 ? 0
                                           : chords.left.value_or(chords.right.value_or(0)) + std::copysign(push, bias);
  const double left = *chords.left;
  const double right = *chords.right;
  const double before = chords.share_before;
  double slope = before * left + (1 - before) * right;
  if ((flags & ignores_spacing) == 0) {
    slope = (slope + (1 - before) * left + before * right) / 2;
    const double pull = (bias > 0 ? right : left) - slope;
    slope += std::abs(bias) * pull + std::copysign(push, std::abs(pull) < no_difference ? bias : pull);
  }
  if ((flags & never_overshoots) == 0) return slope;
  if (!(slope * left > 0 && slope * right > 0)) return 0;
  return std::copysign(std::min({std::abs(slope), std::abs(left) / key.in_weight, std::abs(right) / key.out_weight}),
                       slope);
}

void set_tcb_slopes(const Chords& chords, const StoredKey& stored, Curve::Key& key) {
  const auto [tension, continuity, bias] = stored.numbers;
  const double scale = (chords.left && chords.right ? 0.5 : 1) * (1 - tension);
  const double left = scale * (1 + bias) * chords.left.value_or(0);
  const double right = scale * (1 - bias) * chords.right.value_or(0);
  key.in_slope = (1 - continuity) * left + (1 + continuity) * right;
  key.out_slope = (1 + continuity) * left + (1 - continuity) * right;
}

std::vector<Curve::Key> resolved(const std::vector<StoredKey>& stored) {
  using Span = Curve::Key::Span;
  constexpr double percent = 100;
  std::vector<Curve::Key> keys(stored.size() + 1);
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const StoredKey& from = stored[i];
    Curve::Key& key = keys[i];
    if (i > 0 && !(from.time >= stored[i - 1].time))
      throw SyntaxError(fmt::format("a curve's key at {} s comes after one at {} s", from.time, stored[i - 1].time));
    key.time = from.time;
    key.value = from.value;
    const Chords chords = chords_at(stored, i);
    if ((from.flags & constant_span) != 0) {
      key.span = (from.flags & holds_next) != 0 ? Span::hold_next : Span::hold;
    } else if ((from.flags & cubic_span) == 0) {
      key.out_slope = keys[i + 1].in_slope = chords.right.value_or(0);
    } else {
      key.span = Span::cubic;
      key.out_weight = from.out_weight;
      if ((from.flags & tcb_slopes) != 0) {
        set_tcb_slopes(chords, from, key);
        continue;
      }
      key.out_slope = from.numbers[0];
      keys[i + 1].in_slope = from.numbers[1];
      keys[i + 1].in_weight = from.next_in_weight;
      if ((from.flags & user_slopes) != 0) continue;
      key.in_slope = automatic_slope(chords, from.flags, -key.in_slope / percent, key);
      key.out_slope = automatic_slope(chords, from.flags, key.out_slope / percent, key);
    }
  }
  keys.pop_back();
  return keys;
}

/// As the 32-bit float that was meant. What is too large for one becomes infinite.
float as_float(double value) {
  return std::abs(value) > std::numeric_limits<float>::max() ? std::copysign(HUGE_VALF, value > 0 ? 1.0F : -1.0F)
                                                             : static_cast<float>(value);
}

std::vector<float> attribute_floats(const Document& document, const Record& record) {
  constexpr std::size_t first_version_with_bits = 7200;
  std::vector<float> floats;
  if (!document.file.is_binary && document.file.version >= first_version_with_bits) {
    for (const std::int64_t bits : document.file.wholes(record))
      floats.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  } else {
    for (const double value : document.file.reals(record)) floats.push_back(as_float(value));
  }
  return floats;
}

Curve::Continuation continuation_in(const Record& record) {
  return record["Type"].values.empty()
             ? Curve::Continuation{}
             : Curve::Continuation{record["Type"].values.front().letter(), record["Repetition"].number(0, -1)};
}

Curve curve_of(const std::vector<StoredKey>& keys, const Record& record) {
  return {resolved(keys), continuation_in(record["Pre-Extrapolation"]), continuation_in(record["Post-Extrapolation"])};
}

}  // namespace

Curve read_curve(const Document& document, const Record& record) {
  constexpr std::size_t floats_of_attribute = 4;
  constexpr double weight_steps = 10'000;
  const std::vector<double> times = document.file.reals(record["KeyTime"]);
  const std::vector<double> values = document.file.reals(record["KeyValueFloat"]);
  const std::vector<std::int64_t> flags = document.file.wholes(record["KeyAttrFlags"]);
  const std::vector<std::int64_t> uses = document.file.wholes(record["KeyAttrRefCount"]);
  const std::vector<float> floats = attribute_floats(document, record["KeyAttrDataFloat"]);
  if (times.size() != values.size())
    throw SyntaxError(fmt::format("a curve has {} times and {} values", times.size(), values.size()));
  if (uses.size() != flags.size() || floats.size() != floats_of_attribute * flags.size())
    throw SyntaxError("the lists of a curve's attributes differ in length");
  std::vector<StoredKey> keys(times.size());
  std::size_t attribute = 0;
  std::int64_t used = 0;
  for (std::size_t i = 0; i < keys.size(); ++i, ++used) {
    keys[i] = {times[i] / document.ticks_per_second, values[i]};
    for (; attribute < uses.size() && used >= uses[attribute]; ++attribute) used = 0;
    if (attribute == uses.size()) continue;
    const float* numbers = &floats[floats_of_attribute * attribute];
    const auto weights = std::bit_cast<std::uint32_t>(numbers[2]);
    keys[i].flags = static_cast<std::uint32_t>(flags[attribute]);
    keys[i].numbers = {numbers[0], numbers[1], numbers[2]};
    if ((keys[i].flags & has_out_weight) != 0) keys[i].out_weight = (weights & 0xFFFFU) / weight_steps;
    if ((keys[i].flags & has_next_in_weight) != 0) keys[i].next_in_weight = (weights >> 16U) / weight_steps;
  }
  return curve_of(keys, record);
}

Curve read_old_curve(const Document& document, const Record& channel) {
  const std::span<const Value> values = channel["Key"].values;
  std::size_t at = 0;
  const auto next = [&]() -> const Value& {
    if (at == values.size()) throw SyntaxError("a curve's list of keys ends inside a key");
    return values[at++];
  };
  const auto letter_among = [&](std::string_view known) {
    const char letter = next().letter();
    if (known.find(letter) == std::string_view::npos)
      throw io::ReadError(io::Fault::unsupported,
                          "was not checked: it is FBX 6 with a rare kind of key; export it as FBX 7");
    return letter;
  };
  std::vector<StoredKey> keys;
  while (at < values.size()) {
    StoredKey& key = keys.emplace_back(StoredKey{next().real / document.ticks_per_second, next().real, linear_span});
    const char span = letter_among("LCU");
    if (span == 'C') key.flags = constant_span | (next().letter() == 'n' ? holds_next : 0U);
    if (span != 'U') continue;
    const bool is_automatic = letter_among("sba") == 'a';
    key.flags = cubic_span | (is_automatic ? ignores_spacing | never_overshoots : user_slopes);
    if (!is_automatic) key.numbers = {next().real, next().real, 0};
    const char weights = letter_among("narl");
    if (weights == 'a' || weights == 'r') key.out_weight = next().real;
    if (weights == 'a' || weights == 'l') key.next_in_weight = next().real;
  }
  return curve_of(keys, channel);
}

}  // namespace animaudit::fbx
