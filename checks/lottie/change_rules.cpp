#include "checks/lottie/change_rules.hpp"

#include <algorithm>
#include <cmath>

#include "checks/lottie/animation_name.hpp"
#include "checks/motion/differences.hpp"
#include "checks/registry.hpp"
#include "checks/rive/rive_rules.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/lottie/changes.hpp"

namespace animaudit::checks {
namespace {

using lottie::Change;
using Changes = std::vector<std::pair<const lottie::Animation*, Change>>;

Changes changes_in(const lottie::Document& before, const lottie::Document& after, const lottie::Tolerance& tolerance) {
  Changes changes;
  for (const lottie::Animation& then : before.animations) {
    const auto now = std::find_if(after.animations.begin(), after.animations.end(), [&](const lottie::Animation& each) {
      return each.name == then.name || each.name.empty() || (then.name.empty() && &each == &after.default_animation());
    });
    if (now == after.animations.end() || (now->name.empty() && &then != &before.default_animation())) {
      changes.emplace_back(&then, Change{Change::Kind::lost_name, "all of it is gone"});
    } else {
      for (Change& change : changes_between(then, *now, tolerance)) changes.emplace_back(&*now, std::move(change));
    }
  }
  for (const lottie::Animation& now : after.animations) {
    const auto is_namesake = [&](const lottie::Animation& each) { return each.name == now.name; };
    if (before.animations.size() > 1
            ? std::none_of(before.animations.begin(), before.animations.end(), is_namesake) && !now.name.empty()
            : &now != &after.default_animation())
      changes.emplace_back(&now, Change{Change::Kind::new_name, "all of it is new"});
  }
  return changes;
}

void report_changes(const lottie::Document& before, const lottie::Document& after,
                    std::initializer_list<Change::Kind> kinds, Context& context) {
  const auto& changes = context.once<Changes>([&] {
    const OptionValues values = context.values_of(*find_rule("golden.pose"));
    return std::make_shared<const Changes>(changes_in(
        before, after,
        {number_of(values, turn_tolerance), number_of(values, pixel_tolerance), number_of(values, ratio_tolerance)}));
  });
  for (const auto& [animation, change] : changes) {
    if (std::find(kinds.begin(), kinds.end(), change.kind) == kinds.end()) continue;
    Finding finding{.message = change.message, .subject = change.subject, .weight = INFINITY};
    if (change.kind == Change::Kind::new_name) {
      finding.severity = Severity::note;
      finding.weight = 0;
    }
    if (change.frames) {
      finding.frames =
          FrameRange{static_cast<std::size_t>(change.frames->first), static_cast<std::size_t>(change.frames->second)};
      finding.worst_frame = static_cast<std::size_t>(change.worst_frame);
      finding.measured = change.size;
      finding.limit = change.limit;
      finding.unit = change.unit;
      finding.weight = change.size / change.limit;
    }
    context.report(about(*animation, std::move(finding)));
  }
}

void check_breaking(const lottie::Document& before, const lottie::Document& after, Context& context) {
  report_changes(before, after, {Change::Kind::lost_name, Change::Kind::new_name}, context);
}

}  // namespace

void report_lottie_structure(const lottie::Document& before, const lottie::Document& after, Context& context) {
  report_changes(before, after, {Change::Kind::structure}, context);
}

void report_lottie_values(const lottie::Document& before, const lottie::Document& after, Context& context) {
  report_changes(before, after, {Change::Kind::value}, context);
}

const Rule lottie_breaking{
    .id = "lottie.breaking",
    .summary = "A marker or a layer name of a Lottie file is gone.",
    .why = "Code that names the marker throws, and a key path to the layer silently does nothing.",
    .fix = "Give the name back, or change the app along with it and accept the change with `animaudit bless PATH`.",
    .details = "It compares a file with its golden, or with the old side of a diff. A new marker is a note.",
    .checks = {on_pair<check_breaking>("same")}};

}  // namespace animaudit::checks
