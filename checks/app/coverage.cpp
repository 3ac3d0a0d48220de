#include "checks/app/coverage.hpp"

#include <fmt/core.h>

#include "checks/app/look_up.hpp"
#include "checks/app/verdict.hpp"

namespace animaudit::checks {

Coverage coverage_of(const Apps& apps) {
  using project::Use;
  Coverage coverage;
  // A name that is used with several files counts once, and as checked only if it was with each.
  std::map<std::pair<std::string, std::string>, bool> is_checked;
  for_each_use(apps, [&](const project::App&, const Use& use, const Verdict& verdict) {
    const bool is_name = use.action != Use::Action::names || !use.name.empty();
    if (verdict.state == Verdict::State::none || use.action == Use::Action::misuses || !is_name) return;
    const bool is_judged =
        verdict.state == Verdict::State::holds ||
        (verdict.state == Verdict::State::fails && use.doubt.empty() && use.action != Use::Action::unreadable);
    if (verdict.state == Verdict::State::unchecked && !use.doubt.empty()) return;
    const std::string place = fmt::format("{}:{}", use.path, use.line);
    is_checked.try_emplace({place, use.name}, true).first->second &= is_judged;
    for (const std::string& file : is_judged ? verdict.files : std::vector<std::string>{}) {
      if (use.action == Use::Action::loads) {
        coverage.by_file[file].loaded_at.insert(place);
      } else {
        coverage.by_file[file].names.insert({std::string(noun_for(use.kind)), use.name, place});
      }
    }
  });
  for (const auto& [name, is_so] : is_checked) ++(is_so ? coverage.counts.checked : coverage.counts.unchecked);
  return coverage;
}

}  // namespace animaudit::checks
