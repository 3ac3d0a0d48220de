// Rules on the weights and fades of a trace's layers.

#include <fmt/core.h>

#include <algorithm>

#include "checks/motion/events.hpp"
#include "checks/rules.hpp"
#include "checks/trace/frame_faults.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/roughness.hpp"
#include "oracles/model/motion/statistics.hpp"

// The layers that make the presented pose.
namespace animaudit::checks {
namespace {

using Role = trace::LayerKind::Role;

constexpr Option sum_slack{.key = "tolerance",
                           .fallback = 0.005,
                           .max = 1,
                           .doc = "How far a weight may lie outside 0 to 1, and how far the sum may be from 1."};

void check_weights(const trace::Trace& trace, Context& context) {
  const double slack = context.number(sum_slack);
  FrameFaults faults(trace.gameplay, context);
  bool has_blend = false;
  Evidence misses{"how far the sum of the weights is from 1"};
  for (std::size_t frame = 0; frame < trace.frames.size(); ++frame) {
    std::optional<double> sum;
    for (const auto& [kind, weight] : trace.layers(frame)) {
      if (trace.kinds[kind].role != Role::blend) continue;
      sum = sum.value_or(0) + weight;
      const std::string& name = trace.text(trace.kinds[kind].name);
      if (weight < -slack || weight > 1 + slack)
        faults.add(frame, name, fmt::format("{} has the weight {}, outside 0 to 1", name, weight),
                   std::max<double>(-weight, weight - 1), slack);
    }
    has_blend |= sum.has_value();
    if (sum && std::abs(*sum - 1) > slack)
      faults.add(frame, "sum", "the blend weights sum to " + text::figure(*sum, 4), std::abs(*sum - 1), slack);
    if (context.wants_evidence()) misses.series.push_back(static_cast<float>(std::abs(sum.value_or(NAN) - 1)));
  }
  const auto evidence = context.wants_evidence() ? std::make_shared<const Evidence>(std::move(misses)) : nullptr;
  for (Finding& finding : context.findings())
    if (finding.subject == "sum") finding.evidence = evidence;
  if (!has_blend) context.skip("it has no blend layer");
}

std::string overlay_fault(const trace::Trace& trace, const trace::LayerKind& kind) {
  std::vector<std::string> lacks;
  for (const auto& [is_declared, part] :
       {std::pair(!kind.mask.empty(), "mask"), {kind.has_weight, "weight"}, {kind.space != trace::no_word, "space"}})
    if (!is_declared) lacks.push_back(std::string("no ") + part);
  if (!lacks.empty()) return "declares " + text::listing(lacks);
  for (const trace::Word joint : kind.mask)
    if (std::none_of(trace.header.joints.begin(), trace.header.joints.end(),
                     [&](const motion::Joint& each) { return each.name == trace.text(joint); }))
      return fmt::format("masks {}, which is not a joint", text::quoted(trace.text(joint)));
  return {};
}

void check_overlays(const trace::Trace& trace, Context& context) {
  std::map<std::size_t, std::string> by_kind;
  for (std::size_t i = 0; i < trace.kinds.size(); ++i)
    if (trace.kinds[i].role == Role::overlay) by_kind[i] = overlay_fault(trace, trace.kinds[i]);
  if (by_kind.empty()) return context.skip("it has no overlay");
  FrameFaults faults(trace.gameplay, context);
  for (std::size_t frame = 0; frame < trace.frames.size(); ++frame) {
    for (const auto& [kind, weight] : trace.layers(frame)) {
      if (!by_kind.contains(kind) || (by_kind[kind].empty() && weight >= 0 && weight <= 1)) continue;
      const std::string& name = trace.text(trace.kinds[kind].name);
      faults.add(frame, name,
                 fmt::format("the overlay {} {}", name,
                             by_kind[kind].empty() ? "has a weight outside 0 to 1" : by_kind[kind]));
    }
  }
}

constexpr Option max_pose_jump{.key = "max_jump",
                               .unit = "S",
                               .fallback = 0.02,
                               .doc =
                                   "How far a joint's step may differ from the mean of the steps before and after it. "
                                   "S is the skeleton's size: its longest path, hand to foot."};

/// Fast or noisy motion has large jumps all along.
bool stands_out(const motion::Path& path, std::size_t frame) {
  std::vector<double> around;
  for (std::size_t away = 2; away <= 5; ++away)
    for (const std::size_t other : {frame - away, frame + away})
      if (other >= 1 && other < path.size()) around.push_back(length(motion::jump(path, other)));
  return around.empty() || length(motion::jump(path, frame)) > 3 * motion::median(around);
}

void check_transition_pops(const trace::Trace& trace, Context& context) {
  const auto* clip = context.beside<motion::Clip>();
  if (clip == nullptr) return context.skip("it has no poses");
  std::vector<bool> is_changing(trace.frames.size() + 2);
  for (std::size_t frame = 1; frame < trace.frames.size(); ++frame)
    if (trace.state(frame) != trace.state(frame - 1) || trace.is_fading(frame))
      std::fill_n(is_changing.begin() + static_cast<std::ptrdiff_t>(frame - 1), 3, true);
  if (std::find(is_changing.begin(), is_changing.end(), true) == is_changing.end())
    return context.skip("it has no transition");
  const double limit = context.number(max_pose_jump);
  const motion::Path root = motion::path_of(*clip, 0);
  std::vector<Event> events;
  for (std::size_t j = 1; j < clip->joints().size(); ++j) {
    const motion::Path path = motion::difference(motion::path_of(*clip, j), root);
    for (std::size_t frame = 1; frame < path.size(); ++frame)
      if (is_changing[frame] && motion::snap(path, frame) > limit && stands_out(path, frame))
        events.push_back({j, {frame, frame}, frame, motion::snap(path, frame), limit, "S"});
  }
  for (const Event& event : merge(std::move(events))) {
    const motion::Path path =
        context.wants_evidence() ? motion::difference(motion::path_of(*clip, event.joint), root) : motion::Path{};
    context.report(finding_of(*clip, event, "jumps {} at a transition"), clip->joints()[event.joint].name + ": jump",
                   path.size(), [&](std::size_t frame) { return frame > 0 ? motion::snap(path, frame) : NAN; });
  }
}

}  // namespace

const Rule blend_weights{.id = "blend.weights",
                         .summary = "Blend weights leave the range 0 to 1, or do not sum to 1.",
                         .why = "The pose overshoots its clips, or sags towards the bind pose.",
                         .fix = "Normalise the weights after every fade and interruption.",
                         .options = {&sum_slack},
                         .checks = {on<check_weights>()}};

const Rule blend_overlay{.id = "blend.overlay",
                         .summary = "An overlay does not declare its mask, weight and reference space.",
                         .why = "An aim or look layer without them can turn the whole body.",
                         .fix = "Give the layer a `mask` of joints, a `weight` from 0 to 1 and a `space`.",
                         .checks = {on<check_overlays>()}};

const Rule blend_pop{
    .id = "blend.pop",
    .severity = Severity::warning,
    .summary = "The pose jumps at a transition or an interruption.",
    .why = "A fade that restarts from a clip's pose, rather than from the pose on screen, shows as a twitch.",
    .fix = "Start each fade from the pose that was last shown.",
    .details =
        "A step is a joint's movement from one frame to the next, relative to the root. Its jump is how far it differs "
        "from the mean of the steps before and after it. Only steps within one frame of a change of state or of weight "
        "are judged. A jump is reported if it exceeds `max_jump` and is three times the jumps around it. It must also "
        "displace the joint: a mere change of speed, as when a foot lands, does not count.",
    .options = {&max_pose_jump},
    .checks = {on<check_transition_pops>()}};

}  // namespace animaudit::checks
