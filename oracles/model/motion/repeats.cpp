#include "oracles/model/motion/repeats.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace animaudit::motion {
namespace {

using Peak = Signature::Peak;

// Resampling moves a peak's height more than its moment, and two performances of one movement differ most in timing.
constexpr double same_distance = 0.004;  // in S
constexpr double same_moment_seconds = 0.03;
constexpr double fewest_peaks = 6;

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
  return found >= fewest_peaks && found >= most * std::min(peak_count(original), peak_count(copy)) &&
         found >= most * std::max(peak_count(copy, first, last), peak_count(original, first + offset, last + offset));
}

/// Two peaks in a row, coarsely. A copy shares most of its keys with its original, though rounding parts some.
std::uint64_t key_of(std::size_t signal, const Peak& first, const Peak& second) {
  const auto step = [](double value, double size) {
    return static_cast<std::uint64_t>(std::clamp(value / size, 0.0, 65535.0));
  };
  constexpr double distance_step = 0.002;
  constexpr double time_step = 0.1;
  return signal << 48U | step(first.distance, distance_step) << 32U | step(second.distance, distance_step) << 16U |
         step(second.seconds - first.seconds, time_step);
}

/// A pair of peaks that the clip in hand shares with an earlier one, which has it `offset` seconds later.
struct Vote {
  std::uint32_t clip;
  float offset;
};

/// An earlier clip and an offset, with how many votes they have.
struct Candidate {
  std::size_t votes = 0;
  std::size_t clip = 0;
  double offset = 0;
};

/// Pools the votes for one clip whose offsets are alike, and gives the largest pools first. Each clip's votes lie
/// together, in the order of their offsets.
std::vector<Candidate> likeliest(const std::vector<Vote>& votes) {
  const auto pool_of = [](const Vote& vote) {
    return std::pair(vote.clip, std::llround(vote.offset / (2 * same_moment_seconds)));
  };
  std::vector<Candidate> pools;
  for (std::size_t i = 0; i < votes.size(); ++i) {
    if (i == 0 || pool_of(votes[i]) != pool_of(votes[i - 1])) pools.push_back({.clip = votes[i].clip});
    Candidate& pool = pools.back();
    pool.offset += (votes[i].offset - pool.offset) / static_cast<double>(++pool.votes);
  }
  constexpr std::size_t most_tried = 12;
  const auto last = pools.begin() + static_cast<std::ptrdiff_t>(std::min(pools.size(), most_tried));
  std::partial_sort(pools.begin(), last, pools.end(), [](const Candidate& a, const Candidate& b) {
    return std::tie(b.votes, a.clip, a.offset) < std::tie(a.votes, b.clip, b.offset);
  });
  pools.erase(last, pools.end());
  return pools;
}

class RepeatFinder {
 public:
  RepeatFinder(const std::vector<Signature>& signatures, const std::vector<std::size_t>& groups)
      : signatures_(signatures), groups_(groups), tallies_(signatures.size()) {
    for (const Signature& signature : signatures)
      peak_counts_.push_back(static_cast<std::size_t>(peak_count(signature)));
  }

  std::vector<Repeat> find() && {
    const bool is_one_group = std::adjacent_find(groups_.begin(), groups_.end(), std::not_equal_to()) == groups_.end();
    for (std::size_t clip = 0; clip < signatures_.size(); ++clip) {
      std::map<std::size_t, std::size_t>& twins = first_with_digest_[signatures_[clip].digest];
      std::vector<Repeat> found;
      found.reserve(twins.size());
      for (const auto& [group, twin] : twins) found.push_back({twin, clip});
      if (found.empty() || !is_one_group) add_near_copies(clip, found);
      const auto foreign = std::find_if(found.begin(), found.end(),
                                        [&](const Repeat& each) { return groups_[each.original] != groups_[clip]; });
      if (!found.empty()) repeats_.push_back(foreign != found.end() ? *foreign : found.front());
      // The first of a group's exact copies stands for them all, unless other bones give a later one other peaks.
      const std::size_t first = twins.try_emplace(groups_[clip], clip).first->second;
      if (first == clip || signatures_[first].peaks != signatures_[clip].peaks) enter(clip);
    }
    if (!is_one_group) spread_leaks();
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
    for_each_key(clip, [&](std::uint64_t key, float seconds) {
      if (std::vector<Place>& places = places_[key]; places.size() < most_places)
        places.push_back({static_cast<std::uint32_t>(clip), seconds});
    });
  }

  /// A copy within a group is also a copy of what repeats its original in another, though that may come later.
  void spread_leaks() {
    std::map<std::size_t, Repeat> leaks;  // by its copy
    for (const Repeat& repeat : repeats_) {
      if (groups_[repeat.original] == groups_[repeat.copy]) continue;
      leaks.try_emplace(repeat.copy, repeat);
      leaks.try_emplace(repeat.original, Repeat{repeat.copy, repeat.original, -repeat.offset});
    }
    for (Repeat& repeat : repeats_) {
      const auto leak = leaks.find(repeat.original);
      if (leak == leaks.end() || groups_[repeat.original] != groups_[repeat.copy]) continue;
      const Repeat foreign{leak->second.original, repeat.copy, leak->second.offset + repeat.offset};
      const Signature& copy = signatures_[repeat.copy];
      if (copy.digest != signatures_[repeat.original].digest &&
          !repeats(signatures_[foreign.original], copy, foreign.offset))
        continue;
      repeat = foreign;
      leaks.try_emplace(repeat.copy, repeat);
    }
  }

  /// Clips of one kind of motion share a key here and there by chance. Pooling all those votes would take most of the
  /// time, so a clip is dropped if it has far fewer than a copy of the shorter of the two would get.
  /// The rest are put in order clip by clip, which is much quicker than one sort of them all.
  std::vector<Vote> telling_votes(std::size_t clip, const std::vector<Vote>& votes, double turnout) {
    constexpr std::size_t peaks_per_vote = 16;
    constexpr std::size_t dropped = SIZE_MAX;
    std::vector<std::uint32_t> voted;
    for (const Vote& vote : votes)
      if (tallies_[vote.clip]++ == 0) voted.push_back(vote.clip);
    // Each tally becomes the place of its clip's next vote.
    std::size_t count = 0;
    for (const std::uint32_t other : voted) {
      const bool is_chance = static_cast<double>(tallies_[other] * peaks_per_vote) <
                             turnout * static_cast<double>(std::min(peak_counts_[other], peak_counts_[clip]));
      tallies_[other] = is_chance ? dropped : std::exchange(count, count + tallies_[other]);
    }
    std::vector<Vote> kept(count);
    for (const Vote& vote : votes)
      if (tallies_[vote.clip] != dropped) kept[tallies_[vote.clip]++] = vote;
    std::size_t first = 0;
    for (const std::uint32_t other : voted) {
      const std::size_t end = std::exchange(tallies_[other], 0);
      if (end == dropped) continue;
      std::ranges::sort(std::span(kept).subspan(first, end - first), {}, &Vote::offset);
      first = end;
    }
    return kept;
  }

  /// In a large set, most keys are shared with many clips by chance. A copy shares the rare ones too, so those vote
  /// first, and only until there are enough votes.
  void add_near_copies(std::size_t clip, std::vector<Repeat>& found) {
    constexpr std::size_t votes_for_a_peak = 4;
    constexpr std::size_t fewest_votes = 1000;
    struct Shared {
      std::span<const Place> places;
      float seconds;
    };
    std::vector<Shared> keys;
    for_each_key(clip, [&](std::uint64_t key, float seconds) {
      if (const auto places = places_.find(key); places != places_.end()) keys.push_back({places->second, seconds});
    });
    if (keys.empty()) return;
    std::ranges::stable_sort(keys, {}, [](const Shared& key) { return key.places.size(); });
    const std::size_t enough = std::max(fewest_votes, votes_for_a_peak * peak_counts_[clip]);
    std::vector<Vote> votes;
    std::size_t voters = 0;
    for (; voters < keys.size() && votes.size() < enough; ++voters)
      for (const Place& place : keys[voters].places)
        votes.push_back({place.clip, place.seconds - keys[voters].seconds});
    const double turnout = static_cast<double>(voters) / static_cast<double>(keys.size());
    for (const Candidate& candidate : likeliest(telling_votes(clip, votes, turnout)))
      if (repeats(signatures_[candidate.clip], signatures_[clip], candidate.offset))
        found.push_back({candidate.clip, clip, candidate.offset});
  }

  const std::vector<Signature>& signatures_;
  const std::vector<std::size_t>& groups_;
  std::vector<std::size_t> peak_counts_;
  std::vector<std::size_t> tallies_;  ///< of the votes for each clip, and 0 between searches
  std::unordered_map<std::uint64_t, std::vector<Place>> places_;
  std::unordered_map<std::string, std::map<std::size_t, std::size_t>> first_with_digest_;  ///< then by group
  std::vector<Repeat> repeats_;
};

}  // namespace

std::vector<Repeat> find_repeats(const std::vector<Signature>& signatures, const std::vector<std::size_t>& groups) {
  return RepeatFinder(signatures, groups).find();
}

}  // namespace animaudit::motion
