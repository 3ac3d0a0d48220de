#include "oracles/gesture/sources.hpp"

#include <fmt/core.h>

#include <cmath>

#include "oracles/io/digest.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gesture {
namespace {

std::optional<std::string> find_source(const io::Source& source, const std::string& folder, const std::string& kind,
                                       const std::string& gesture) {
  std::vector<std::string> found;
  try {
    for (const io::Entry& entry : source.list(folder)) {
      const std::string extension = path::extension(entry.name);
      if (text::equal_ignoring_case(path::stem(entry.name), gesture) &&
          (extension == ".json" || (kind == "mocap" && extension == ".bvh")))
        found.push_back(entry.name);
    }
  } catch (const io::ReadError& error) {
    throw io::BadFile(folder, std::string("the folder ") + error.what());
  }
  if (found.size() > 1)
    throw io::BadFile(folder, fmt::format("{} are each a source for {}; keep one", text::listing(found), gesture));
  return found.empty() ? std::nullopt : std::optional(path::join(folder, found.front()));
}

}  // namespace

Channels in_human_units(Channels in_arms, double human_arm_reach) {
  for (auto& [channel, values] : in_arms)
    for (double& value : values) value *= is_length(channel) ? human_arm_reach : 1;
  return in_arms;
}

Measured measure(Recording recording, Smoothing smoothing) {
  Measured measured{.frames = std::move(recording.frames)};
  for (const auto& [channel, magnitude] : recording.magnitudes) measured.channels[channel].magnitude = magnitude;
  std::map<std::string, Signal> pooled;
  for (const Channels& segment : recording.segments) {
    for (const auto& [channel, values] : segment) {
      pooled[channel].insert(pooled[channel].end(), values.begin(), values.end());
      Signal& strongest = measured.channels[channel].raw;
      if (strongest.empty() || magnitude_of(values) > magnitude_of(strongest)) strongest = values;
    }
  }
  for (const auto& [channel, values] : pooled) {
    Measurement& each = measured.channels[channel];
    each.magnitude = magnitude_of(values);
    each.fps = io::rounded(recording.fps, 5);
    each.frames_lost = static_cast<std::size_t>(
        std::count_if(each.raw.begin(), each.raw.end(), [](double value) { return std::isnan(value); }));
    each.raw = without_gaps(std::move(each.raw));
    each.smooth = smoothed(each.raw, smoothing);
    each.period = cycle_period(each.smooth);
  }
  return measured;
}

std::shared_ptr<const Measured> SourceReader::read(const io::Source& source, const std::string& folder,
                                                   const std::string& kind, const std::string& gesture,
                                                   const Defaults& defaults, const io::Layout& layout,
                                                   const io::Limits& limits) const {
  constexpr std::size_t most_kept = 64;
  const auto path = folder.empty() ? std::nullopt : find_source(source, folder, kind, gesture);
  if (!path) return nullptr;
  std::string bytes = io::read_named_file(source, *path, limits);
  const double reach = defaults.human_arm_reach;
  const std::string key = fmt::format("{} {} {} {} {}", kind, reach, defaults.smoothing.window,
                                      defaults.smoothing.order, io::sha256(bytes));
  const std::scoped_lock lock(mutex_);
  if (measured_.contains(key)) return measured_.at(key);

  Recording recording = path::extension(*path) == ".bvh" ? read_bvh_mocap(*path, bytes, reach, limits)
                        : kind == "video" ? read_video(io::JsonFile(*path, std::move(bytes), layout).root(), reach)
                                          : read_mocap(io::JsonFile(*path, std::move(bytes), layout).root(), reach);
  if (measured_.size() >= most_kept) measured_.clear();
  return measured_[key] = std::make_shared<Measured>(measure(std::move(recording), defaults.smoothing));
}

}  // namespace animaudit::gesture
