#include "reports/playback/playback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "oracles/asset/format.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/json.hpp"

namespace animaudit::reports {

std::string packed_floats(std::span<const float> values) {
  std::string bytes;
  bytes.reserve(4 * values.size());
  for (const float value : values)
    for (unsigned shift = 0; shift < 32; shift += 8)
      bytes += static_cast<char>(std::bit_cast<std::uint32_t>(value) >> shift);
  return io::base64(bytes);
}

std::vector<std::size_t> frames_to_show(std::size_t count, std::size_t most,
                                        std::span<const checks::Finding* const> findings) {
  constexpr std::size_t margin = 60;
  std::set<std::size_t> kept;
  for (const checks::Finding* finding : findings) {
    if (!finding->frames) continue;
    const std::size_t centre = finding->worst_frame.value_or(finding->frames->first);
    const std::size_t reach = std::min(margin, most / 4);
    for (std::size_t frame = centre - std::min(centre, reach);
         frame < std::min(count, centre + reach + 1) && kept.size() < most; ++frame)
      kept.insert(frame);
  }
  for (std::size_t frame = 0; frame < count && kept.size() < most; ++frame) kept.insert(frame);
  return {kept.begin(), kept.end()};
}

Json playback_of(const PlaybackInput& input) {
  // The registry of players. Each adds its part if the asset has the views that it knows.
  constexpr std::array players{
      add_clips, add_engine, add_keypoints, add_take, add_rive, add_lottie,
  };
  Json out;
  for (const auto add : players) add(input, out);
  if (!out.is_null()) return out;
  const auto damaged = std::ranges::find(input.views, nullptr, &View::data);
  if (const auto* state = find_view<FileState>(input.views); state != nullptr && state->failure)
    return {{"whyNot", fmt::format("It {}.", state->failure->what())}};
  return {{"whyNot", damaged != input.views.end() ? fmt::format("It is too damaged: {}.", damaged->why_not)
                                                  : "It holds no motion that animaudit recognises."}};
}

}  // namespace animaudit::reports
