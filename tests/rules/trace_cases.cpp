#include "fixtures/greeting.hpp"
#include "tests/rules/cases.hpp"

// The trace, blend and corrective families.
namespace animaudit::test {
namespace {

using animaudit_trace::Point;
using fixtures::Greeting;

template <void (*Change)(Greeting&, bool fails)>
Audit changed_trace(const Project& project, bool fails) {
  Greeting game;
  Change(game, fails);
  project.write("a.trace.jsonl", game.text());
  return project.audit();
}

template <void (*Change)(Greeting&, bool fails), bool IsCorrective = true>
Audit against_plain(const Project& project, bool fails) {
  Greeting game;
  project.write("off.trace.jsonl", game.text());
  Change(game, fails);
  project.write("on.trace.jsonl", game.text());
  return project.audit(
      {"diff", "--contract", IsCorrective ? "corrective" : "presentation", "off.trace.jsonl", "on.trace.jsonl"});
}

void sparse(Greeting& g, bool fails) { g.header.rate = fails ? 70 : 64; }
void second_owner(Greeting& g, bool fails) {
  g.frames[9].displacement.push_back({"root-motion", {fails ? 1e-4 : 0, 0, 0}});
}
void overshoot(Greeting& g, bool fails) { g.frames[9].position[0] = fails ? 0.0012 : 0.0008; }
void heavy(Greeting& g, bool fails) { g.frames[60].layers[0].weight += fails ? 0.01 : 0.002; }
void hasty(Greeting& g, bool fails) { g.header.fades["Wave"] = fails ? 0.46 : 0.43; }
void unmasked(Greeting& g, bool fails) { g.frames[3].layers[2].mask.resize(fails ? 0 : 1); }
void twitching(Greeting& g, bool fails) {
  g.push([&](double frame) { return Point{0, 0, frame < 50 ? 0 : fails ? 0.05 : 0.03}; });
}
void other_body(Greeting& g, bool fails) {
  g.frames[9].rig = "r1";
  g.frames[9].body = fails ? "heavy" : "slim";
  g.frames[9].layers.push_back(
      {.name = "avoid", .kind = "corrective", .cache = {{"rig", "r1"}, {"body", "slim"}, {"clip", "Walk"}}});
}
void turned(Greeting& g, bool fails) {
  g.frames[70].facing = 20;
  g.frames[70].layers[2].turns_facing = !fails;
}
void buzzing(Greeting& g, bool fails) {
  g.correct().push([&](double frame) { return Point{0, 0, std::fmod(frame, 2) * (fails ? 2e-3 : 2e-5)}; });
}
void inwards(Greeting& g, bool fails) { g.correct(fails ? -0.05 : 0.05); }
void feeble(Greeting& g, bool fails) { g.correct(fails ? 0.3 : 1); }
void sliding(Greeting& g, bool fails) {
  g.correct(fails ? 0 : 0.3).push([](double) { return Point{0, 0.02, 0}; });
}
void hard_zone(Greeting& g, bool fails) {
  g.push([&](double frame) { return Point{frame < 20 ? 0 : fails ? 0.05 : 0.035, 0, 0}; });
}
void clamped(Greeting& g, bool fails) {
  g.push([&](double frame) { return Point{std::clamp(frame - 15, 0.0, 10.0) * (fails ? 0.007 : 0.004), 0, 0}; });
}

}  // namespace

RuleCases trace_cases() {
  return {
      {"trace.syntax",
       [](const Project& p, bool fails) {
         const std::string text = Greeting().text();
         p.write("a.trace.jsonl", text.substr(0, text.size() - (fails ? 2 : 1)));
         return p.audit();
       }},
      {"trace.record", changed_trace<sparse>},
      {"blend.displacement-owner", changed_trace<second_owner>},
      {"blend.double-displacement", changed_trace<overshoot>},
      {"blend.weights", changed_trace<heavy>},
      {"blend.fade", changed_trace<hasty>},
      {"blend.overlay", changed_trace<unmasked>},
      {"blend.pop", changed_trace<twitching>},
      {"blend.coverage",
       [](const Project& p, bool fails) {
         p.configure(std::string("[rules.blend.coverage]\n") + (fails ? "interruptions" : "transitions") +
                     " = ['walk -> *']");
         p.write("a.trace.jsonl", Greeting().text());
         return p.audit();
       }},
      {"blend.gameplay", against_plain<turned, false>},
      {"corrective.stale-cache", changed_trace<other_body>},
      {"corrective.jitter", against_plain<buzzing>},
      {"corrective.penetration", against_plain<inwards>},
      {"corrective.overlap", against_plain<feeble>},
      {"corrective.ineffective", against_plain<sliding>},
      {"corrective.continuity", against_plain<hard_zone>},
      {"corrective.onset", against_plain<clamped>},
      {"corrective.oscillation", against_plain<buzzing>},
  };
}

}  // namespace animaudit::test
