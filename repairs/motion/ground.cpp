#include "repairs/motion/ground.hpp"

#include <algorithm>

#include "checks/motion/footing.hpp"
#include "checks/registry.hpp"
#include "oracles/model/motion/travel.hpp"
#include "repairs/motion/track.hpp"

namespace animaudit::repairs {
namespace {

/// The options on feet name no other file.
class NoReferences final : public checks::References {
 public:
  explicit NoReferences(const io::Source& source) : source_(source) {}
  const io::Source& source() const override { return source_; }
  Views views_of(const std::string& /*path*/) override { return {}; }

 private:
  const io::Source& source_;
};

}  // namespace

Ground::Ground(const Mending& mending, const checks::Finding& finding) : root(traveller(*mending.clip)) {
  const Job& job = mending.job;
  NoReferences references(job.source);
  const checks::RuleInputs inputs;
  checks::Context context(
      job.path, job.policy.profile,
      job.policy.settings_for(*checks::find_rule(finding.rule), job.policy.layers_for(job.path, finding.clip)).values,
      references, inputs);
  const auto found = checks::footing_of(*mending.clip, context);
  if (!found) throw Refusal("the body does not stand on its feet");
  footing = *found;
  const checks::Setting* declared = context.setting(checks::floor_height);
  floor = declared != nullptr ? declared->number : footing.floor;

  const std::vector<motion::Joint>& joints = mending.clip->joints();
  while (!joints[root].translates && !joints[root].is_root()) root = joints[root].parent_index();
  if (!joints[root].translates) throw Refusal("its root has no translation to correct");
}

std::vector<double> smooth_cover(const std::vector<double>& needs, std::size_t reach) {
  // Each need is widened by `reach`, and the mean over that same reach then cannot fall under it.
  const auto over_window = [&](const std::vector<double>& values, auto reduce) {
    std::vector<double> result(values.size());
    for (std::size_t at = 0; at < values.size(); ++at)
      result[at] = reduce(at, at - std::min(at, reach), std::min(at + reach + 1, values.size()));
    return result;
  };
  const std::vector<double> widened = over_window(needs, [&](std::size_t, std::size_t first, std::size_t end) {
    return *std::max_element(&needs[first], needs.data() + end);
  });
  return over_window(widened, [&](std::size_t at, std::size_t first, std::size_t end) {
    double sum = 0;
    double weights = 0;
    for (std::size_t other = first; other < end; ++other) {
      const double weight = eased(1 - share_of(std::max(at, other) - std::min(at, other), reach + 1));
      sum += weight * widened[other];
      weights += weight;
    }
    return sum / weights;
  });
}

}  // namespace animaudit::repairs
