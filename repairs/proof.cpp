#include "repairs/proof.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "oracles/model/motion/anatomy.hpp"

namespace animaudit::repairs {
namespace {

using checks::Finding;
using checks::Severity;

/// A finding reaches a little beyond its cause, since it is measured over several frames.
constexpr std::size_t margin = 3;

bool are_near(std::optional<FrameRange> a, std::optional<FrameRange> b, std::size_t slack = margin) {
  return !a || !b || (a->first <= b->last + slack && b->first <= a->last + slack);
}

bool are_alike(const Finding& a, const Finding& b, std::size_t slack) {
  const bool is_by_frames = a.frames && b.frames;
  return a.rule == b.rule && a.clip == b.clip &&
         (is_by_frames ? are_near(a.frames, b.frames, slack) : a.subject == b.subject);
}

/// A limit may be a floor, as the least length of a clip is.
bool is_no_worse(const Finding& now, const Finding& then) {
  constexpr double noise = 0.02;
  if (now.severity != then.severity || now.unit != then.unit) return now.severity <= then.severity;
  const auto excess = [](const Finding& each) {
    return std::abs(std::abs(each.measured.value_or(0)) - std::abs(each.limit.value_or(0)));
  };
  const bool is_under_floor = then.measured < then.limit;
  return excess(now) <= excess(then) + noise * (is_under_floor ? excess(then) : std::abs(then.measured.value_or(0)));
}

class Proof {
 public:
  Proof(const Audited& before, const Audited& after, std::size_t dropped_frames, std::span<Target> targets)
      : before_(before), after_(after), dropped_(dropped_frames), targets_(targets) {}

  void run() {
    for (Finding now : after_.outcome.findings) {
      if (now.frames) now.frames = FrameRange{now.frames->first + dropped_, now.frames->last + dropped_};
      // A note is no defect. Without its spike, a joint may well be one more whose track never changes.
      const bool is_harmless = now.severity == Severity::note && !now.leaves_unchecked;
      if (!refuse_if_remaining(now) && !is_harmless && !was_there(now)) refuse_for(now);
    }
    for (const View& view : before_.file->views())
      if (view.type == typeid(motion::Motion) && view.data != nullptr && view.role != View::Role::only_played)
        hold_poses(*static_cast<const motion::Motion*>(view.data), view.clip);
  }

 private:
  static void refuse(Target& target, const std::string& why) {
    if (target.refusal.empty()) target.refusal = why;
  }

  /// A warning that has become a note is gone, since a note is no defect.
  bool refuse_if_remaining(const Finding& now) {
    bool remains = false;
    for (Target& target : targets_) {
      if (!are_alike(now, *target.finding, 0) ||
          (now.severity == Severity::note && target.finding->severity != Severity::note))
        continue;
      refuse(target, "afterwards, " + now.message);
      remains = true;
    }
    return remains;
  }

  bool was_there(const Finding& now) const {
    if (std::ranges::any_of(before_.outcome.findings, [&](const Finding& then) {
          return are_alike(now, then, margin) && is_no_worse(now, then);
        }))
      return true;
    // Damage kept this rule from running, so what it finds outside the repair was there all along.
    const auto holds_it = [&](const Target& target) {
      return target.stretch && now.frames && target.finding->clip == now.clip &&
             now.frames->first + margin >= target.stretch->first && now.frames->last <= target.stretch->last + margin;
    };
    return !before_.outcome.has_judged(now.rule) && before_.outcome.skipped->contains(now.rule) &&
           std::ranges::none_of(targets_, holds_it);
  }

  void refuse_for(const Finding& now) {
    const auto is_near = [&](const Target& target) {
      return (now.clip.empty() || target.finding->clip == now.clip) && are_near(now.frames, target.stretch);
    };
    const bool is_of_one = std::ranges::any_of(targets_, is_near);
    for (Target& target : targets_)
      if (!is_of_one || is_near(target)) refuse(target, fmt::format("it would bring {}: {}", now.rule, now.message));
  }

  void refuse_clip(const std::string& clip, const std::string& why) {
    const auto is_of_clip = [&](const Target& target) { return target.finding->clip == clip; };
    const bool has_own = std::ranges::any_of(targets_, is_of_clip);
    for (Target& target : targets_)
      if (!has_own || is_of_clip(target)) refuse(target, why);
  }

  void hold_poses(const motion::Motion& then, const std::string& clip) {
    const auto* now = find_view<motion::Motion>(after_.file->views(), clip);
    if (now == nullptr || now->frame_count() + dropped_ != then.frame_count() ||
        now->joints().size() != then.joints().size())
      return refuse_clip(clip, "it would change the clip's length or joints");
    std::vector<bool> may_change(then.frame_count());
    for (const Target& target : targets_)
      if (target.stretch && (target.finding->clip == clip || target.finding->clip.empty()))
        for (std::size_t frame = target.stretch->first; frame <= target.stretch->last && frame < may_change.size();
             ++frame)
          may_change[frame] = true;
    if (!motion::misplaced_joints(then.joints()).empty()) return;
    const double most_move = largest_move * find_anatomy(then).size;
    for (std::size_t joint = 0; joint < then.joints().size(); ++joint) {
      if (is_untouched(then, *now, joint)) continue;
      for (std::size_t frame = dropped_; frame < then.frame_count(); ++frame) {
        const motion::Quat rotation = now->rotation(joint, frame - dropped_);
        const bool turns = rotation != then.rotation(joint, frame) &&
                           angle_between(rotation, then.rotation(joint, frame)) > largest_turn;
        if (!may_change[frame] &&
            (turns || length(now->translation(joint, frame - dropped_) - then.translation(joint, frame)) > most_move))
          return refuse_clip(
              clip, fmt::format("it would move {} in frame {}, outside the repair", then.joints()[joint].name, frame));
      }
    }
  }

  // Both are under what a golden allows by default.
  static constexpr double largest_turn = 0.1;     // degrees
  static constexpr double largest_move = 0.0002;  // S

  const Audited& before_;
  const Audited& after_;
  std::size_t dropped_;
  std::span<Target> targets_;
};

}  // namespace

bool is_untouched(const motion::Motion& before, const motion::Motion& after, std::size_t joint) {
  if (before.frame_count() != after.frame_count() || before.rotation_row(joint) != after.rotation_row(joint) ||
      before.end_row(joint) != after.end_row(joint) ||
      before.joints()[joint].translates != after.joints()[joint].translates ||
      before.joints()[joint].rest.translation != after.joints()[joint].rest.translation)
    return false;
  for (std::size_t row = before.rotation_row(joint); row < before.end_row(joint); ++row)
    if (std::memcmp(before.tracks().row(row), after.tracks().row(row), before.frame_count() * sizeof(float)) != 0)
      return false;
  return true;
}

void refuse_unproven(const Audited& before, const Audited& after, std::size_t dropped_frames,
                     std::span<Target> targets) {
  Proof(before, after, dropped_frames, targets).run();
}

}  // namespace animaudit::repairs
