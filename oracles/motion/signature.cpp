#include "oracles/motion/signature.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <unordered_map>

#include "oracles/io/coding.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/text.hpp"
#include "oracles/motion/human.hpp"

namespace animaudit::motion {
namespace {

using Peak = Signature::Peak;

constexpr double least_prominence = 0.01;
constexpr double same_distance = 0.002;
constexpr double same_moment_seconds = 0.06;
constexpr double fewest_peaks = 6;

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
  const auto distance = [&](std::size_t frame) {
    return length(clip.position(a, frame) - clip.position(b, frame)) / clip.size();
  };
  // Follows the signal one way until it has come back by the least prominence.
  double way = 0;
  std::size_t furthest = 0;
  double extreme = distance(0);
  for (std::size_t frame = 1; frame < clip.frame_count() && peaks.size() < most_peaks; ++frame) {
    const double here = distance(frame);
    const bool turns =
        way == 0 ? std::abs(here - extreme) > least_prominence : way * (extreme - here) > least_prominence;
    if (turns && way != 0) {
      // The vertex of the parabola through three frames lies in the same place at any rate.
      const double slope = (distance(furthest + 1) - distance(furthest - 1)) / 2;
      const double bend = distance(furthest + 1) - 2 * extreme + distance(furthest - 1);
      const double shift = bend != 0 ? std::clamp(-slope / bend, -0.5, 0.5) : 0;
      peaks.push_back({static_cast<float>((static_cast<double>(furthest) + shift) / clip.fps()),
                       static_cast<float>(extreme + slope * shift / 2)});
    }
    if (turns) way = here > extreme ? 1 : -1;
    if (turns || way * (here - extreme) > 0) std::tie(extreme, furthest) = std::pair(here, frame);
  }
  return peaks;
}

/// Of those from `first` to `last` seconds.
double peak_count(const Signature& signature, double first = -HUGE_VAL, double last = HUGE_VAL) {
  double count = 0;
  for (const std::vector<Peak>& peaks : signature.peaks)
    for (const Peak& peak : peaks) count += peak.seconds >= first && peak.seconds <= last ? 1 : 0;
  return count;
}

/// Whether the two agree over a stretch that is most of one of them, which is `offset` seconds later in the original.
bool repeats(const Signature& original, const Signature& copy, double offset) {
  double found = 0;
  double first = HUGE_VAL;
  double last = -HUGE_VAL;
  for (std::size_t signal = 0; signal < Signature::signal_count; ++signal) {
    const std::vector<Peak>& known = original.peaks[signal];
    for (const Peak& peak : copy.peaks[signal]) {
      const double due = peak.seconds + offset;
      auto other = std::partition_point(known.begin(), known.end(),
                                        [&](const Peak& each) { return each.seconds < due - same_moment_seconds; });
      while (other != known.end() && other->seconds < due + same_moment_seconds &&
             std::abs(other->distance - peak.distance) > same_distance)
        ++other;
      if (other == known.end() || other->seconds >= due + same_moment_seconds) continue;
      ++found;
      first = std::min<double>(first, peak.seconds);
      last = std::max<double>(last, peak.seconds);
    }
  }
  constexpr double most = 0.75;
  constexpr double nearly_all = 0.85;
  return found >= fewest_peaks && found >= most * std::min(peak_count(original), peak_count(copy)) &&
         found >=
             nearly_all * std::max(peak_count(copy, first, last), peak_count(original, first + offset, last + offset));
}

/// Two peaks in a row, coarsely. A copy shares most of its keys with its original, though rounding parts some.
std::uint64_t key_of(std::size_t signal, const Peak& first, const Peak& second) {
  const auto step = [](double value, double size) {
    return static_cast<std::uint64_t>(std::clamp(value / size, 0.0, 65535.0));
  };
  constexpr double time_step = 0.1;
  return signal << 48U | step(first.distance, same_distance) << 32U | step(second.distance, same_distance) << 16U |
         step(second.seconds - first.seconds, time_step);
}

class RepeatFinder {
 public:
  RepeatFinder(const std::vector<Signature>& signatures, const std::vector<std::size_t>& groups)
      : signatures_(signatures), groups_(groups) {}

  std::vector<Repeat> find() && {
    for (std::size_t clip = 0; clip < signatures_.size(); ++clip) {
      const std::vector<Repeat> found = originals_of(clip);
      const auto foreign = std::find_if(found.begin(), found.end(),
                                        [&](const Repeat& each) { return groups_[each.original] != groups_[clip]; });
      if (foreign != found.end()) repeats_.push_back(*foreign);
      if (foreign == found.end() && !found.empty()) repeats_.push_back(found.front());
      enter(clip);
    }
    return std::move(repeats_);
  }

 private:
  struct Place {
    std::uint32_t clip;
    float seconds;
  };

  template <class Visit>
  void for_each_key(std::size_t clip, Visit visit) const {
    for (std::size_t signal = 0; signal < Signature::signal_count; ++signal) {
      const std::vector<Peak>& peaks = signatures_[clip].peaks[signal];
      for (std::size_t i = 1; i < peaks.size(); ++i) visit(key_of(signal, peaks[i - 1], peaks[i]), peaks[i].seconds);
    }
  }

  void enter(std::size_t clip) {
    constexpr std::size_t most_places = 64;
    first_with_digest_[signatures_[clip].digest].try_emplace(groups_[clip], clip);
    for_each_key(clip, [&](std::uint64_t key, float seconds) {
      if (std::vector<Place>& places = places_[key]; places.size() < most_places)
        places.push_back({static_cast<std::uint32_t>(clip), seconds});
    });
  }

  std::vector<Repeat> originals_of(std::size_t clip) {
    constexpr std::size_t most_tried = 12;
    std::vector<Repeat> found;
    for (const auto& [group, first] : first_with_digest_[signatures_[clip].digest]) found.push_back({first, clip});
    std::map<std::pair<std::uint32_t, std::int64_t>, std::pair<int, double>> votes;
    for_each_key(clip, [&](std::uint64_t key, float seconds) {
      const auto places = places_.find(key);
      for (std::size_t i = 0; places != places_.end() && i < places->second.size(); ++i) {
        const double offset = places->second[i].seconds - seconds;
        auto& [count, sum] = votes[{places->second[i].clip, std::llround(offset / same_moment_seconds)}];
        ++count;
        sum += offset;
      }
    });
    std::vector<std::tuple<int, std::size_t, double>> likeliest;
    likeliest.reserve(votes.size());
    for (const auto& [place, vote] : votes) likeliest.emplace_back(-vote.first, place.first, vote.second / vote.first);
    std::sort(likeliest.begin(), likeliest.end());
    likeliest.resize(std::min(likeliest.size(), most_tried));
    for (const auto& [rank, original, offset] : likeliest)
      if (repeats(signatures_[original], signatures_[clip], offset)) found.push_back({original, clip, offset});
    return found;
  }

  const std::vector<Signature>& signatures_;
  const std::vector<std::size_t>& groups_;
  std::unordered_map<std::uint64_t, std::vector<Place>> places_;
  std::unordered_map<std::string, std::map<std::size_t, std::size_t>> first_with_digest_;  ///< then by group
  std::vector<Repeat> repeats_;
};

}  // namespace

Signature Signature::of(const Clip& clip) {
  Signature signature;
  const std::vector<std::size_t> ends = body_ends(clip);
  for (std::size_t i = 1; i < ends.size(); ++i) signature.peaks[i - 1] = peaks_between(clip, ends[i - 1], ends[i]);
  // Some frames of every track are as good as all, to tell a copy.
  constexpr std::size_t frames_digested = 32;
  std::string bytes = std::to_string(clip.frame_count());
  const Tracks& tracks = clip.motion().tracks();
  for (std::size_t frame = 0; frame < clip.frame_count(); frame += clip.frame_count() / frames_digested + 1)
    for (std::size_t row = 0; row < tracks.rows(); ++row)
      bytes.append(std::bit_cast<std::array<char, 4>>(tracks.row(row)[frame]).data(), 4);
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

std::vector<Repeat> find_repeats(const std::vector<Signature>& signatures, const std::vector<std::size_t>& groups) {
  return RepeatFinder(signatures, groups).find();
}

}  // namespace animaudit::motion
