#include "oracles/model/picture/flashes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace animaudit::picture {
namespace {

/// More than three flashes, each a pair of opposing changes.
constexpr std::size_t fewest_changes = 7;
constexpr float least_luminance_change = 0.1F;
constexpr float lightest_dark_side = 0.8F;
constexpr float least_red_share = 0.8F;
constexpr float least_red_change = 0.2F;  ///< in the CIE 1976 UCS chromaticity diagram

float linear(std::uint8_t channel) {
  static const auto table = [] {
    std::array<float, 256> values{};
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double value = static_cast<double>(i) / 255;
      values[i] = static_cast<float>(value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
    }
    return values;
  }();
  return table[channel];
}

/// A change counts only if one of its two sides qualifies: by being dark enough, or a saturated red.
struct Level {
  float value = 0;
  bool qualifies = false;
  std::array<float, 2> chromaticity{};  ///< u' and v', for a red flash
};

/// Its value is how near it is to pure red. Black has no chromaticity, and is taken for a grey.
Level red_level_of(float red, float green, float blue) {
  constexpr float darkest_colour = 0.003F;
  constexpr std::array pure_red{0.4507F, 0.5229F};
  if (red + green + blue < darkest_colour) red = green = blue = 1;
  const float x = 0.4124F * red + 0.3576F * green + 0.1805F * blue;
  const float y = 0.2126F * red + 0.7152F * green + 0.0722F * blue;
  const float z = 0.0193F * red + 0.1192F * green + 0.9505F * blue;
  const std::array place{4 * x / (x + 15 * y + 3 * z), 9 * y / (x + 15 * y + 3 * z)};
  return {-std::hypot(place[0] - pure_red[0], place[1] - pure_red[1]), red >= least_red_share * (red + green + blue),
          place};
}

bool is_change(const Level& lower, const Level& higher, bool is_red) {
  const bool is_large = is_red ? higher.value > lower.value &&
                                     std::hypot(higher.chromaticity[0] - lower.chromaticity[0],
                                                higher.chromaticity[1] - lower.chromaticity[1]) > least_red_change
                               : higher.value - lower.value >= least_luminance_change;
  return is_large && (lower.qualifies || higher.qualifies);
}

Level level_of(Pixel pixel, bool is_red) {
  const float red = linear(pixel.red);
  const float green = linear(pixel.green);
  const float blue = linear(pixel.blue);
  if (is_red) return red_level_of(red, green, blue);
  const float luminance = 0.2126F * red + 0.7152F * green + 0.0722F * blue;
  return {luminance, luminance < lightest_dark_side};
}

struct Turn {
  std::size_t frame = 0;
  bool rises = false;
};
using Turns = std::vector<Turn>;

/// Where one pixel has gone far enough from its last extreme to have changed direction.
Turns turns_of(const Film& film, std::size_t pixel, Pixel ground, bool is_red) {
  Turns turns;
  Level lowest = level_of(film.frames.front().cells[pixel].over(ground), is_red);
  Level highest = lowest;
  for (std::size_t frame = 1; frame < film.frames.size(); ++frame) {
    if (film.frames[frame].cells[pixel] == film.frames[frame - 1].cells[pixel]) continue;
    const Level now = level_of(film.frames[frame].cells[pixel].over(ground), is_red);
    const bool rises = (turns.empty() || !turns.back().rises) && is_change(lowest, now, is_red);
    const bool falls = (turns.empty() || turns.back().rises) && is_change(now, highest, is_red);
    if (rises || falls) {
      turns.push_back({frame, rises});
      lowest = highest = now;
    }
    if (now.value < lowest.value) lowest = now;
    if (now.value > highest.value) highest = now;
  }
  return turns;
}

std::span<const Turn> turns_within(const Turns& turns, std::size_t first, std::size_t count) {
  const auto from =
      std::partition_point(turns.begin(), turns.end(), [&](const Turn& each) { return each.frame < first; });
  return {from, std::partition_point(from, turns.end(), [&](const Turn& each) { return each.frame < first + count; })};
}

/// WCAG counts the area that flashes at the same time. Lines that sweep past make each pixel flicker at a time of its
/// own, so a pixel counts only if it turns when `leader` does, as the light or the dark squares of a pattern do.
Mask in_step_with(std::span<const Turn> leader, const std::vector<Turns>& all, std::size_t slack, const Image& frame) {
  Mask mask(frame.width, frame.height);
  for (std::size_t pixel = 0; pixel < all.size(); ++pixel) {
    const auto is_shared = [&](const Turn& turn) {
      return !turns_within(all[pixel], turn.frame - std::min(turn.frame, slack), 2 * slack + 1).empty();
    };
    const bool is_as_frequent = turns_within(all[pixel], leader.front().frame - std::min(leader.front().frame, slack),
                                             leader.back().frame - leader.front().frame + 2 * slack + 1)
                                    .size() >= fewest_changes;
    mask.cells[pixel] =
        is_as_frequent &&
                static_cast<std::size_t>(std::count_if(leader.begin(), leader.end(), is_shared)) + 1 >= leader.size()
            ? 1
            : 0;
  }
  return mask;
}

Flashing worst_of_kind(const Film& film, std::size_t window, Pixel ground, bool is_red) {
  constexpr std::size_t most_leaders = 16;
  constexpr std::size_t slacks_in_a_second = 30;
  const Image& first = film.frames.front();
  std::vector<Turns> turns(first.cells.size());
  std::vector<std::size_t> areas(film.frames.size());  // by the first frame of a second
  for (std::size_t pixel = 0; pixel < turns.size(); ++pixel) {
    if (film.artboard.has(pixel % first.width, pixel / first.width))
      turns[pixel] = turns_of(film, pixel, ground, is_red);
    for (std::size_t start = 0; turns[pixel].size() >= fewest_changes && start < areas.size(); ++start)
      if (turns_within(turns[pixel], start, window).size() >= fewest_changes) ++areas[start];
  }
  const auto start = static_cast<std::size_t>(std::max_element(areas.begin(), areas.end()) - areas.begin());
  Flashing worst{.is_red = is_red, .first_frame = start, .last_frame = std::min(start + window, areas.size()) - 1};
  std::size_t seen = 0;
  for (const Turns& each : turns) {
    const std::span<const Turn> leader = turns_within(each, start, window);
    if (leader.size() < fewest_changes || seen++ % (areas[start] / most_leaders + 1) != 0) continue;
    Mask where = in_step_with(leader, turns, std::min(window / slacks_in_a_second, window / leader.size() / 4), first);
    const double share = static_cast<double>(area_of(where)) / static_cast<double>(film.artboard.area());
    if (share <= worst.share) continue;
    worst.share = share;
    worst.rate = static_cast<double>(leader.size()) / 2;
    worst.where = std::move(where);
    worst.turning_frames.clear();
    for (const Turn& turn : leader) worst.turning_frames.push_back(turn.frame);
  }
  return worst;
}

}  // namespace

Flashing worst_flashing(const Film& film, double fps) {
  Flashing worst;
  if (film.frames.size() <= fewest_changes || film.artboard.area() == 0) return worst;
  for (const bool is_red : {false, true})
    for (const Pixel ground : {Pixel{255, 255, 255, 255}, Pixel{0, 0, 0, 255}})
      if (Flashing found = worst_of_kind(film, static_cast<std::size_t>(std::lround(fps)), ground, is_red);
          found.share > worst.share)
        worst = std::move(found);
  return worst;
}

}  // namespace animaudit::picture
