#include "tests/rules/cases.hpp"

// The file, config, golden, baseline and waiver families.
namespace animaudit::test {
namespace {

using fixtures::walk;

Audit empty(const Project& project, bool fails) {
  project.write("a.bvh", fails ? "" : fixtures::to_bvh(walk(1)));
  return project.audit();
}

Audit lfs_pointer(const Project& project, bool fails) {
  const std::string pointer =
      "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') + "\nsize 1234\n";
  project.write("a.bvh", fails ? pointer : fixtures::to_bvh(walk(1)) + pointer);
  return project.audit();
}

Audit unreadable(const Project& project, bool fails) {
  project.write("target", walk(1));
  project.link("a.bvh", fails ? "nowhere" : "target");
  return project.audit();
}

Audit unsupported(const Project& project, bool fails) {
  project.write("a.bvh", walk(1));
  project.write("b.json", fails ? R"({"skeleton":{"hash":"a","spine":"4.1"}})" : R"({"skeleton":"spine"})");
  return project.audit();
}

Audit absent(const Project& project, bool fails) {
  project.write("a.bvh", walk(1));
  project.link(fails ? "clips" : "notes.md", "not-mounted");
  return project.audit();
}

Audit limit(const Project& project, bool fails) {
  project.write("a.bvh", walk(1));
  project.configure("rules.file.limit.max_joints = " + std::to_string(fixtures::humanoid().size() - (fails ? 1 : 0)));
  return project.audit();
}

Audit pattern(const Project& project, bool fails) {
  project.write(fails ? "hero/a.bvh" : "heroes/a.bvh", walk(1));
  project.configure("[[override]]\npaths = ['heroes/*.bvh']\nrules.motion.pop = 'error'");
  return project.audit();
}

Audit pair(const Project& project, bool fails) {
  project.write("raw/a.bvh", walk(1));
  project.write(fails ? "out/b.bvh" : "out/a.bvh", walk(1));
  project.configure("[[pair]]\nold = 'raw/*.bvh'\nnew = 'out/*.bvh'");
  return project.audit();
}

Audit after_blessing_a_walk(const Project& project, const motion::Motion& changed) {
  project.write("a.bvh", walk());
  project.bless();
  project.write("a.bvh", changed);
  return project.audit();
}

Audit structure(const Project& project, bool fails) {
  auto joints = fixtures::humanoid();
  joints[1].rest.translation.y += fails ? 1 : 0.1;
  return after_blessing_a_walk(project, walk(66, 30, joints));
}

Audit pose(const Project& project, bool fails) {
  motion::Motion changed = walk();
  fixtures::turn(changed, "Head", {20, 20}, fails ? 0.7 : 0.3);
  return after_blessing_a_walk(project, changed);
}

Audit metric(const Project& project, bool fails) {
  motion::Motion changed = walk();
  fixtures::buzz(changed, "Head", changed.all_frames(), fails ? 0.4 : 0.03);
  return after_blessing_a_walk(project, changed);
}

Audit missing(const Project& project, bool fails) {
  project.write("kept/a.bvh", walk(5));
  project.write("lost/b.bvh", walk(5));
  project.bless();
  project.remove("lost");
  return project.audit({"check", fails ? "." : "kept"});
}

Audit added(const Project& project, bool fails) {
  project.write("a.bvh", walk(5));
  project.bless();
  project.write(fails ? "b.bvh" : "b.txt", walk(5));
  return project.audit();
}

Audit stale_line(const Project& project, bool fails) {
  project.write("a.bvh", "");
  project.ask({"check", "--write-baseline", "known.jsonl"});
  if (fails) project.write("a.bvh", walk(5));
  return project.audit({"check", "--baseline", "known.jsonl"});
}

Audit after_waiving(const Project& project, const std::string& rest) {
  project.write("a.bvh", "");
  project.configure("[[waiver]]\nrule = 'file.empty'\nreason = 'a placeholder'\n" + rest);
  return project.audit();
}

Audit unused_waiver(const Project& project, bool fails) {
  return after_waiving(project, fails ? "path = 'b.bvh'" : "path = 'a.bvh'");
}

Audit expired_waiver(const Project& project, bool fails) {
  return after_waiving(project, std::string("path = 'a.bvh'\nexpires = ") + (fails ? "2020-01-01" : "2999-01-01"));
}

}  // namespace

RuleCases project_cases() {
  return {{"file.empty", empty},
          {"file.lfs-pointer", lfs_pointer},
          {"file.unreadable", unreadable},
          {"file.unsupported", unsupported},
          {"file.limit", limit},
          {"file.absent", absent},
          {"config.pattern", pattern},
          {"config.pair", pair},
          {"golden.structure", structure},
          {"golden.pose", pose},
          {"golden.metric", metric},
          {"golden.missing", missing},
          {"golden.new", added},
          {"baseline.stale", stale_line},
          {"waiver.unused", unused_waiver},
          {"waiver.expired", expired_waiver}};
}

}  // namespace animaudit::test
