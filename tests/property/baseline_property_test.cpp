#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "oracles/io/memory_source.hpp"
#include "runner/gate/baseline.hpp"
#include "runner/gate/baseline_file.hpp"

namespace animaudit::test {
namespace {

/// Few subjects and figures, so that many findings are kin and some cover others.
checks::Finding any_pop() {
  checks::Finding finding{.subject = *rc::gen::element<std::string>("Neck", "Nose"),
                          .frames = FrameRange{0, *rc::gen::inRange<std::size_t>(0, 3)},
                          .measured = *rc::gen::element(50.0, 50.2, 90.0),
                          .limit = 45,
                          .severity = checks::Severity::warning,
                          .path = "a.bvh",
                          .rule = "motion.pop"};
  for (const char* joint : {"Neck", "Nose", "Hips"})
    if (*rc::gen::arbitrary<bool>()) finding.parts[joint] = {*rc::gen::element(1.0, 1.005, 3.0), 1};
  return finding;
}

TEST(BaselineProperty, WhatWasJustWrittenAcceptsTheSameFindings) {
  EXPECT_TRUE(rc::check([] {
    const io::Files files{{"a.bvh", "clip"}};
    const io::MemorySource source(files);
    const runner::Workspace workspace(runner::Config{}, source);
    const std::vector<runner::FoundFile> assets{{.path = "a.bvh"}};
    reports::Entry entry{.path = "a.bvh"};
    for (int count = *rc::gen::inRange(1, 16); count > 0; --count) entry.outcome.findings.push_back(any_pop());
    const auto no_others = [] { return std::vector<reports::Entry>{}; };

    std::vector entries{entry};
    runner::Baseline writer(workspace, assets, {});
    writer.accept(entries, true, no_others);
    const std::string written = runner::write_baseline({.findings = writer.updated(true)});

    entries = {entry};
    runner::Baseline(workspace, assets, runner::parse_baseline(written, "known.jsonl").findings)
        .accept(entries, false, no_others);
    RC_ASSERT(entries.front().outcome.findings.empty());
  }));
}

}  // namespace
}  // namespace animaudit::test
