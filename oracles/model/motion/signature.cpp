#include "oracles/model/motion/signature.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "oracles/io/coding.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/human.hpp"
#include "oracles/model/motion/kernels.hpp"

namespace animaudit::motion {
namespace {

using Peak = Signature::Peak;

constexpr double least_prominence = 0.01;

/// Four joints that end a limb, spread over the skeleton. A person's are paired so that a mirrored clip differs.
std::vector<std::size_t> body_ends(const Clip& clip) {
  if (const Human* human = clip.human())
    return {human->legs[0].end, human->arms[0].end, human->legs[1].end, human->arms[1].end};
  std::vector<bool> is_end(clip.joints().size());
  for (std::size_t j = 0; j < is_end.size(); ++j) {
    is_end[j] = !clip.anatomy().is_detail[j] && !clip.joints()[j].is_helper;
    if (is_end[j] && !clip.joints()[j].is_root()) is_end[clip.joints()[j].parent_index()] = false;
  }
  std::vector<std::size_t> all;
  for (std::size_t j = 0; j < is_end.size(); ++j)
    if (is_end[j]) all.push_back(j);
  std::vector<std::size_t> ends;
  const std::size_t count = std::min(all.size(), Signature::signal_count + 1);
  for (std::size_t i = 0; i < count && count > 1; ++i) ends.push_back(all[i * (all.size() - 1) / (count - 1)]);
  return ends;
}

std::vector<Peak> peaks_between(const Clip& clip, std::size_t a, std::size_t b) {
  constexpr std::size_t most_peaks = 4000;
  std::vector<Peak> peaks;
  Series distances(clip.frame_count());
  kernels::distances(clip.path(a), clip.path(b), distances.size(), distances.data());
  const double per_unit = 1 / clip.size();
  const auto distance = [&](std::size_t frame) { return distances[frame] * per_unit; };
  std::size_t frame = 1;
  while (frame < clip.frame_count() && !(std::abs(distance(frame) - distance(0)) > least_prominence)) ++frame;
  // Follows the signal one way until it has come back by the least prominence.
  for (double way = frame < clip.frame_count() && distance(frame) > distance(0) ? 1 : -1;
       frame < clip.frame_count() && peaks.size() < most_peaks; way = -way) {
    std::size_t furthest = frame;
    double extreme = way * distance(frame);
    for (; frame < clip.frame_count() && !(extreme - way * distance(frame) > least_prominence); ++frame) {
      furthest = way * distance(frame) > extreme ? frame : furthest;
      extreme = std::max(extreme, way * distance(frame));
    }
    if (frame == clip.frame_count()) break;
    // The vertex of the parabola through three frames lies in the same place at any rate.
    const double slope = (distance(furthest + 1) - distance(furthest - 1)) / 2;
    const double bend = distance(furthest + 1) - 2 * distance(furthest) + distance(furthest - 1);
    const double shift = bend != 0 ? std::clamp(-slope / bend, -0.5, 0.5) : 0;
    peaks.push_back({static_cast<float>((static_cast<double>(furthest) + shift) / clip.fps()),
                     static_cast<float>(distance(furthest) + slope * shift / 2)});
  }
  return peaks;
}

}  // namespace

Signature Signature::of(const Clip& clip) {
  Signature signature;
  const std::vector<std::size_t> ends = body_ends(clip);
  for (std::size_t i = 1; i < ends.size(); ++i) signature.peaks[i - 1] = peaks_between(clip, ends[i - 1], ends[i]);
  // Some frames of every track are as good as all, to tell a copy.
  constexpr std::size_t frames_digested = 32;
  const std::size_t stride = clip.frame_count() / frames_digested + 1;
  const Tracks& tracks = clip.motion().tracks();
  std::string bytes = std::to_string(clip.frame_count());
  std::size_t at = bytes.size();
  bytes.resize(at + tracks.rows() * ((clip.frame_count() + stride - 1) / stride) * sizeof(float));
  for (std::size_t row = 0; row < tracks.rows(); ++row) {
    const std::span values(tracks.row(row), clip.frame_count());
    for (std::size_t frame = 0; frame < values.size(); frame += stride, at += sizeof(float))
      std::memcpy(&bytes[at], &values[frame], sizeof(float));
  }
  signature.digest = io::sha256(bytes).substr(0, 20);
  return signature;
}

std::string Signature::packed() const {
  std::string text = digest;
  for (const std::vector<Peak>& signal : peaks) {
    std::string bytes;
    for (const Peak& peak : signal)
      bytes.append(std::bit_cast<std::array<char, sizeof(Peak)>>(peak).data(), sizeof(Peak));
    text.append(" ").append(io::base64(bytes));
  }
  return text;
}

Signature Signature::unpacked(const std::string& text) {
  const std::vector<std::string_view> parts = text::split(text, ' ');
  Signature signature{.digest = std::string(parts.front())};
  for (std::size_t signal = 0; signal < signal_count && signal + 1 < parts.size(); ++signal) {
    const std::string bytes = io::from_base64(std::string(parts[signal + 1])).value_or("");
    for (std::size_t at = 0; at + sizeof(Peak) <= bytes.size(); at += sizeof(Peak))
      std::memcpy(static_cast<void*>(&signature.peaks[signal].emplace_back()), &bytes[at], sizeof(Peak));
  }
  return signature;
}

}  // namespace animaudit::motion
