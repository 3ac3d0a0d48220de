#include "oracles/visual/flashes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace animaudit::visual {
namespace {

/// More than three flashes, each a pair of opposing changes.
constexpr std::size_t fewest_changes = 7;
constexpr float least_luminance_change = 0.1F;
constexpr float lightest_dark_side = 0.8F;
constexpr float least_red_share = 0.8F;
constexpr float least_red_change = 20.0F / 320;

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
};

Level level_of(Pixel pixel, bool is_red) {
  const float red = linear(pixel.red);
  const float green = linear(pixel.green);
  const float blue = linear(pixel.blue);
  if (is_red) return {std::max(0.0F, red - green - blue), red > 0 && red >= least_red_share * (red + green + blue)};
  const float luminance = 0.2126F * red + 0.7152F * green + 0.0722F * blue;
  return {luminance, luminance < lightest_dark_side};
}

/// The frames at which one pixel has gone far enough from its last extreme to have changed direction.
std::vector<std::size_t> changes_of(const Film& film, std::size_t pixel, Pixel ground, bool is_red) {
  const float least = is_red ? least_red_change : least_luminance_change;
  std::vector<std::size_t> frames;
  Level lowest = level_of(film.frames.front().cells[pixel].over(ground), is_red);
  Level highest = lowest;
  int direction = 0;
  for (std::size_t frame = 1; frame < film.frames.size(); ++frame) {
    if (film.frames[frame].cells[pixel] == film.frames[frame - 1].cells[pixel]) continue;
    const Level now = level_of(film.frames[frame].cells[pixel].over(ground), is_red);
    const bool rises = direction <= 0 && now.value - lowest.value >= least && (now.qualifies || lowest.qualifies);
    const bool falls = direction >= 0 && highest.value - now.value >= least && (now.qualifies || highest.qualifies);
    if (rises || falls) {
      frames.push_back(frame);
      direction = rises ? 1 : -1;
      lowest = highest = now;
    }
    if (now.value < lowest.value) lowest = now;
    if (now.value > highest.value) highest = now;
  }
  return frames;
}

Flashing worst_of_kind(const Film& film, std::size_t window, Pixel ground, bool is_red) {
  const Image& first = film.frames.front();
  std::vector<std::vector<std::size_t>> changes(first.cells.size());
  std::vector<std::size_t> areas(film.frames.size());  // by the first frame of a second
  const auto within = [&](std::size_t pixel, std::size_t start) {
    const std::vector<std::size_t>& all = changes[pixel];
    return std::pair(std::lower_bound(all.begin(), all.end(), start),
                     std::lower_bound(all.begin(), all.end(), start + window));
  };
  const auto count_within = [&](std::size_t pixel, std::size_t start) {
    const auto [from, to] = within(pixel, start);
    return static_cast<std::size_t>(to - from);
  };
  for (std::size_t pixel = 0; pixel < changes.size(); ++pixel) {
    if (film.artboard.has(pixel % first.width, pixel / first.width))
      changes[pixel] = changes_of(film, pixel, ground, is_red);
    for (std::size_t start = 0; changes[pixel].size() >= fewest_changes && start < areas.size(); ++start)
      if (count_within(pixel, start) >= fewest_changes) ++areas[start];
  }
  const auto start = static_cast<std::size_t>(std::max_element(areas.begin(), areas.end()) - areas.begin());
  if (areas[start] == 0) return {};

  Flashing worst{.share = static_cast<double>(areas[start]) / static_cast<double>(film.artboard.area()),
                 .is_red = is_red,
                 .first_frame = start,
                 .last_frame = std::min(start + window, areas.size()) - 1,
                 .where = Mask(first.width, first.height)};
  std::vector<std::pair<std::size_t, std::size_t>> by_count;
  for (std::size_t pixel = 0; pixel < changes.size(); ++pixel) {
    if (count_within(pixel, start) < fewest_changes) continue;
    worst.where.cells[pixel] = 1;
    by_count.emplace_back(count_within(pixel, start), pixel);
  }
  std::sort(by_count.begin(), by_count.end());
  const auto [count, typical] = by_count[by_count.size() / 2];
  worst.rate = static_cast<double>(count) / 2;
  const auto [from, to] = within(typical, start);
  worst.turning_frames.assign(from, to);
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

}  // namespace animaudit::visual
