// The rule that a cached correction fits the rig, body and clip in use.

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "checks/rules.hpp"
#include "checks/trace/frame_faults.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

void check_caches(const trace::Trace& trace, Context& context) {
  if (std::none_of(trace.kinds.begin(), trace.kinds.end(),
                   [](const trace::LayerKind& kind) { return kind.cache.has_value(); }))
    return context.skip("it has no cached correction");
  FrameFaults faults(trace.gameplay, context);
  trace::Trace::Frame in_use;
  for (std::size_t frame = 0; frame < trace.frames.size(); ++frame) {
    for (const auto revision : {&trace::Trace::Frame::rig, &trace::Trace::Frame::body})
      if (trace.frames[frame].*revision != trace::no_word) in_use.*revision = trace.frames[frame].*revision;
    const auto layers = trace.layers(frame);
    for (const trace::Layer& layer : layers) {
      const auto& cache = trace.kinds[layer.kind].cache;
      if (!cache || layer.weight == 0) continue;
      const std::string& name = trace.text(trace.kinds[layer.kind].name);
      for (const auto& [part, cached, now] :
           {std::tuple("rig", cache->rig, in_use.rig), {"body", cache->body, in_use.body}}) {
        if (now == trace::no_word) context.qualify("it does not record the rig and the body in use");
        if (now != trace::no_word && cached != now)
          faults.add(frame, name + "/" + part,
                     fmt::format("{} was computed for the {} {}, and {} is in use", name, part,
                                 text::quoted(trace.text(cached)), text::quoted(trace.text(now))));
      }
      const std::string& actor = trace.header.actor;
      if (actor.empty() && cache->actor != trace::no_word) context.qualify("its header does not name its actor");
      if (!actor.empty() && trace.text(cache->actor) != actor)
        faults.add(frame, name + "/actor",
                   fmt::format("{} {}, and this is {}", name,
                               cache->actor == trace::no_word
                                   ? "does not name the actor that it was computed for"
                                   : "was computed for the actor " + text::quoted(trace.text(cache->actor)),
                               text::quoted(actor)));
      if (std::none_of(layers.begin(), layers.end(), [&](const trace::Layer& other) {
            return trace.kinds[other.kind].role <= trace::LayerKind::Role::additive &&
                   trace.kinds[other.kind].clip == cache->clip;
          }))
        faults.add(frame, name + "/clip",
                   fmt::format("{} was computed for the clip {}, which no layer plays", name,
                               text::quoted(trace.text(cache->clip))));
    }
  }
}

}  // namespace

const Rule corrective_stale_cache{.id = "corrective.stale-cache",
                                  .summary = "A cached correction was computed for another actor, rig, body or clip.",
                                  .why = "It pushes a limb away from a body that is no longer there.",
                                  .fix = "Key the cache by actor, rig, body and clip.",
                                  .details =
                                      "A clip counts as in use while a blend or additive layer lists it. The actor is "
                                      "compared only if the trace's header names one.",
                                  .checks = {on<check_caches>()}};

}  // namespace animaudit::checks
