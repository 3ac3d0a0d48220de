#include "oracles/model/motion/position_errors.hpp"

#include <algorithm>

#include "oracles/io/number.hpp"
#include "oracles/model/motion/compare.hpp"
#include "oracles/model/motion/linear_algebra.hpp"
#include "oracles/model/motion/travel.hpp"

namespace animaudit::motion {
namespace {

/// Sums each error over the frames.
class ErrorSums {
 public:
  /// `shift` is from the old root to the new.
  void add(const std::vector<Vec3>& then, const std::vector<Vec3>& now, Vec3 shift) {
    std::rotate(local_errors_.begin(), local_errors_.begin() + 1, local_errors_.end());
    auto& [earliest, middle, latest] = local_errors_;
    latest.clear();
    const std::vector<Vec3> aligned = then == now ? now : aligned_to(now, then);
    const double share = 1 / static_cast<double>(now.size());
    for (std::size_t j = 0; j < now.size(); ++j) {
      global_ += share * length(now[j] - then[j]);
      local_ += share * length(latest.emplace_back(now[j] - then[j] - shift));
      aligned_ += share * length(aligned[j] - then[j]);
      if (!earliest.empty()) acceleration_ += share * length(earliest[j] - middle[j] * 2 + latest[j]);
    }
    ++frames_;
  }

  Metrics means(double fps) const {
    constexpr int digits = 4;
    Metrics all{{"mpjpe", global_ / frames_, "units"},
                {"mpjpe_local", local_ / frames_, "units"},
                {"pa_mpjpe", aligned_ / frames_, "units"}};
    if (frames_ > 2) all.push_back({"accel_error", acceleration_ / (frames_ - 2) * fps * fps, "units/s²"});
    std::erase_if(all, [](const Metric& each) { return !std::isfinite(each.value); });
    for (Metric& each : all) each.value = io::rounded(each.value, digits);
    return all;
  }

 private:
  double frames_ = 0;
  double global_ = 0;
  double local_ = 0;
  double aligned_ = 0;
  double acceleration_ = 0;
  std::array<std::vector<Vec3>, 3> local_errors_;  ///< of the last three frames
};

}  // namespace

Metrics position_errors(const Clip& before, const Clip& after) {
  const auto partners = match_by_name(after.joints(), before.joints());
  const auto has_partner = [](const auto& partner) { return partner.has_value(); };
  if (before.frame_count() == 0 || std::none_of(partners.begin(), partners.end(), has_partner)) return {};
  const double pace =
      is_same_frame_time(before.motion().frame_time(), after.motion().frame_time()) ? 1 : before.fps() / after.fps();
  const std::size_t root = traveller(after);
  const std::size_t old_root = partners[root].value_or(traveller(before));
  const std::size_t last = before.frame_count() - 1;
  const auto old_place = [&](std::size_t joint, std::size_t frame) {
    const double moment = static_cast<double>(frame) * pace;
    const auto early = static_cast<std::size_t>(moment);
    const double share = moment - static_cast<double>(early);
    return before.position(joint, early) * (1 - share) + before.position(joint, std::min(early + 1, last)) * share;
  };
  std::size_t frames = 0;
  while (frames < after.frame_count() && static_cast<double>(frames) * pace <= static_cast<double>(last)) ++frames;
  // A clip is stored joint by joint, so several frames are gathered in one pass over the joints.
  constexpr std::size_t block = 16;
  const std::vector<Vec3> blank(static_cast<std::size_t>(std::ranges::count_if(partners, has_partner)));
  std::vector then(block, blank);
  std::vector now(block, blank);
  ErrorSums sums;
  for (std::size_t first = 0; first < frames; first += block) {
    const std::size_t count = std::min(block, frames - first);
    for (std::size_t j = 0, place = 0; j < partners.size(); ++j) {
      const auto& partner = partners[j];
      if (!partner) continue;
      for (std::size_t at = 0; at < count; ++at) {
        then[at][place] = old_place(*partner, first + at);
        now[at][place] = after.position(j, first + at);
      }
      ++place;
    }
    for (std::size_t at = 0; at < count; ++at)
      sums.add(then[at], now[at], after.position(root, first + at) - old_place(old_root, first + at));
  }
  return sums.means(after.fps());
}

}  // namespace animaudit::motion
