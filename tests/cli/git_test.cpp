#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "oracles/io/npy.hpp"
#include "oracles/io/text.hpp"
#include "tests/support/motion_data.hpp"
#include "tests/support/repository.hpp"

namespace animaudit::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Git : public testing::Test, protected Repository {
 protected:
  Audit since_head() const { return audit({"check", "--since", "HEAD"}); }
  /// What is audited after one more line in `file`, which is then put back.
  Names audited_after_editing(const std::string& file) const {
    const std::string before = read(file);
    write(file, before + "\n");
    Names paths = since_head().paths();
    write(file, before);
    return paths;
  }
};

TEST_F(Git, SinceAuditsWhatDependsOnAChange) {
  copy_demo();
  write_frames(*this);
  const fixtures::Gltf figure = fixtures::to_gltf(fixtures::mannequin());
  write("hero/figure.gltf", figure.json);
  write("hero/figure.bin", figure.buffer);
  write("notes.txt", "a");
  configure(
      "[[pair]]\ncontract = 'corrective'\nold = 'traces/*.off.trace.jsonl'\nnew = 'traces/*.on.trace.jsonl'\n"
      "[[override]]\npaths = ['clips']\nrules.skeleton.topology.reference = 'clips/walk.bvh'");
  commit();
  const std::string pet = "android/app/src/main/res/raw/pet.riv";
  EXPECT_THAT(audited_after_editing("notes.txt"), IsEmpty());
  EXPECT_THAT(audited_after_editing("clips/wave.bvh"), ElementsAre("clips/wave.bvh"));
  EXPECT_THAT(audited_after_editing("clips/walk.bvh"), ElementsAre("clips/walk.bvh", "clips/wave.bvh"));
  EXPECT_THAT(audited_after_editing(frame_file(3)), ElementsAre("clip"));
  EXPECT_THAT(audited_after_editing("hero/figure.bin"), ElementsAre("hero/figure.gltf"));
  EXPECT_THAT(audited_after_editing("gestures/characters/fox/manifest.json"), ElementsAre("gestures/out/fox"));
  EXPECT_EQ(audited_after_editing("gestures/mocap/idle.json").size(), 3U);
  EXPECT_THAT(audited_after_editing("android/app/src/main/kotlin/PetActivity.kt"),
              ElementsAre(pet, "android/app/src/main/res/raw/star.json"));
  EXPECT_THAT(audited_after_editing("android/gradle/libs.versions.toml"), ElementsAre(pet));
  EXPECT_EQ(audited_after_editing("traces/greeting.off.trace.jsonl").size(), 2U);
  EXPECT_EQ(audited_after_editing("animaudit.toml"), audit().paths());

  write(pet, pet_renaming("happy", "jolly"));
  EXPECT_THAT(since_head().only("android.reference").path, HasSubstr("PetActivity.kt"));
}

TEST_F(Git, SinceSeesRemovalsGoldensAndUntrackedFiles) {
  for (const char* name : {"raw/a.bvh", "out/a.bvh", "b.bvh", "c.bvh"}) write(name, fixtures::walk(9));
  configure("[golden]\n[[pair]]\nold = 'raw/*.bvh'\nnew = 'out/*.bvh'");
  bless();
  commit();
  EXPECT_THAT(run({"check", "--since", "HEAD"}).out, HasSubstr("Passed. No asset changed since HEAD."));
  EXPECT_THAT(run({"check", "--since", "HEAD", "--format", "junit"}).out, HasSubstr("<testcase"));
  remove("out");
  remove("golden/b.bvh.json");
  write("new folder/d.bvh", "");
  EXPECT_THAT(since_head().paths(), ElementsAre("b.bvh", "new folder/d.bvh", "raw/a.bvh"));
  EXPECT_THAT(since_head().rules(), ElementsAre("golden.new", "file.empty", "golden.missing", "config.pair"));
}

TEST_F(Git, SinceGoesByContentWhereTimesAndSizesMislead) {
  for (const char* name : {"grown.bvh", "touched.bvh", "undone.bvh"}) write(name, fixtures::walk(9));
  shell("ln -s touched.bvh link.bvh && touch -h -d '1 hour ago' *.bvh");
  commit();
  shell("echo >>grown.bvh");
  EXPECT_THAT(since_head().paths(), ElementsAre("grown.bvh"));
  shell("touch -h touched.bvh link.bvh");
  EXPECT_THAT(since_head().paths(), ElementsAre("grown.bvh"));
  shell(
      "echo >>undone.bvh && touch -d '1 minute ago' undone.bvh && git add -A && git show HEAD:undone.bvh >undone.bvh");
  EXPECT_THAT(since_head().paths(), ElementsAre("grown.bvh"));
}

TEST_F(Git, SinceStartsAtTheForkAndWorksInASubfolder) {
  write("clips/a.bvh", fixtures::walk(9));
  write("clips/b.bvh", fixtures::walk(9));
  commit();
  shell("git branch topic && echo >clips/a.bvh && git commit -qam other && git switch -q topic && echo >>clips/b.bvh");
  EXPECT_THAT(shell("cd clips && animaudit check --since main --format gitlab"), Not(HasSubstr("a.bvh")));
  EXPECT_THAT(shell("cd clips && animaudit check --since main --format gitlab"), HasSubstr(R"("path": "clips/b.bvh")"));
  EXPECT_THAT(refusal({"check", "--since", "origin/main"}), HasSubstr("knows no commit 'origin/main'"));
  EXPECT_THAT(refusal({"check", "--since", ""}), HasSubstr("knows no commit"));
}

TEST_F(Git, OneClipOfABlendGroupBringsInTheOthers) {
  write("a.bvh", fixtures::walk(34));
  write("b.bvh", fixtures::walk(34));
  write("wave.bvh", fixtures::wave());
  configure("[[override]]\nclips = ['a', 'b']\nrules.clip.sync.group = 'gait'");
  commit();
  write("a.bvh", fixtures::walk(50));
  EXPECT_THAT(since_head().paths(), ElementsAre("a.bvh", "b.bvh"));
  EXPECT_THAT(since_head().rules(), Contains("clip.sync"));
}

TEST_F(Git, DiffAgainstReadsThroughLfsAndTouchesNothing) {
  use_lfs();
  for (const char* name : {"same.bvh", "changed.bvh", "gone/old.bvh"}) write(name, fixtures::wave());
  write("pet.riv", to_riv(pet()));
  commit();
  ASSERT_THAT(shell("git cat-file -p HEAD:changed.bvh"), HasSubstr("oid sha256:"));
  EXPECT_EQ(audit({"diff", "--against", "HEAD"}).status, 0);
  write("changed.bvh", popping(20));
  write("pet.riv", pet_renaming("happy", "jolly"));
  write("added.bvh", fixtures::walk(9));
  remove("gone");
  const std::string status = shell("git status --porcelain && git ls-files --stage");

  const Audit diff = audit({"diff", "--against", "HEAD", "--report", "html=.git/page.html"});
  EXPECT_THAT(diff.each("/assets", "/change"), ElementsAre("removed", "changed", "changed", "added", "unchanged"));
  EXPECT_EQ(diff.only("golden.pose").first_frame, 20);
  EXPECT_THAT(diff.rules(), Contains("rive.breaking"));
  EXPECT_EQ(audit({"diff", "--against", "HEAD...", "changed.bvh"}).at("/assets/0/old_path"), "HEAD...:changed.bvh");
  EXPECT_THAT(audit({"diff", "--against", "HEAD", "gone"}).rules(), ElementsAre("golden.missing"));
  EXPECT_EQ(attempt("GIT_LFS_SKIP_SMUDGE=1 animaudit diff --against HEAD changed.bvh --format json").out,
            audit({"diff", "--against", "HEAD", "changed.bvh"}).json);
  EXPECT_EQ(shell("git status --porcelain && git ls-files --stage"), status);
  EXPECT_THAT(refusal({"diff", "--against", "HEAD", "nowhere"}), HasSubstr("on neither side"));
}

TEST_F(Git, DiffAgainstFollowsLinksAndSubmodules) {
  const Repository library;
  library.write("a.bvh", fixtures::wave());
  library.commit();
  shell("git -c protocol.file.allow=always submodule add -q " + library.root() + " game/library");
  write(".store/b.bvh", fixtures::wave());
  write(".store/c.bvh", fixtures::wave());
  link("game/clips", "../.store");
  commit();
  EXPECT_THAT(audit({"diff", "--against", "HEAD"}).each("/assets", "/change"),
              ElementsAre("unchanged", "unchanged", "unchanged"));
  write("game/library/a.bvh", popping(20));
  write(".store/b.bvh", popping(20));
  remove(".store/c.bvh");
  EXPECT_THAT(audit({"diff", "--against", "HEAD"}).each("/assets", "/change"),
              ElementsAre("removed", "changed", "changed"));
}

TEST_F(Git, APartialViewNeverPassesForTheWhole) {
  write("a.bvh", fixtures::wave());
  write("clips/b.bvh", popping(70));
  write("settings/real.toml", "baseline = 'known.jsonl'");
  link("animaudit.toml", "settings/real.toml");
  ask({"check", "--write-baseline", "known.jsonl"});
  commit();
  EXPECT_EQ(audited_after_editing("settings/real.toml").size(), 2U);
  EXPECT_THAT(refusal({"check", "--changed", "b.bvh"}), HasSubstr("does not exist"));
  shell(
      "animaudit check --shard 1/2 --report json=.git/1.json && git commit -q --allow-empty -m next\n"
      "animaudit check --shard 2/2 --report json=.git/2.json && git sparse-checkout set settings");
  EXPECT_THAT(refusal({"merge", ".git/1.json", ".git/2.json"}), HasSubstr("different runs"));
  EXPECT_THAT(refusal({"check", "--prune-baseline"}), HasSubstr("sparse"));
}

TEST_F(Git, GitDiffShowsWhatChangedInsideBinaries) {
  use_lfs();
  skin::Character figure = fixtures::mannequin();
  const auto arrays = [](double last) {
    return npy::write_npz({npy::Array::of("kept", {1}, {1}), npy::Array::of("edited", {3}, {0, last, 9})});
  };
  write("pet.riv", to_riv(pet()));
  write("broken.riv", to_riv(pet()));
  write("hero.glb", fixtures::to_gltf(figure).glb());
  write("data.npz", arrays(1));
  shell("animaudit init --git && cp .gitattributes .git/once && animaudit init --git && cmp .gitattributes .git/once");
  commit();
  write("pet.riv", pet_renaming("happy", "jolly"));
  write("broken.riv", "RIVE\7");
  figure.animations[0].channels[0].values[5] += 0.01F;
  write("hero.glb", fixtures::to_gltf(figure).glb());
  write("data.npz", arrays(2));
  const std::string shown = shell("git diff --unified=0");
  for (const char* line : {R"(+artboards["Main"].state_machines["Brain"].inputs["jolly"].type)",
                           R"(+animations["Walk"].channels.)", R"(+arrays["edited"].digest)", "+is damaged"})
    EXPECT_THAT(shown, HasSubstr(line));
  EXPECT_THAT(shown, Not(HasSubstr(R"(+arrays["kept"])")));
  EXPECT_THAT(shown, Not(HasSubstr(R"(+animations["Wave"])")));
}

TEST_F(Git, ATeamAdoptsItAndMergesOnlyGoodChanges) {
  use_lfs();
  for (const char* name : {"clips/a.bvh", "clips/b.bvh", "clips/c.bvh"}) write(name, popping(60 + name[6] - 'a'));
  configure("fail_on = 'warning'\nbaseline = 'animaudit.baseline.jsonl'");
  shell("animaudit init --git && animaudit check --write-baseline animaudit.baseline.jsonl");
  commit();
  // As CI would: in a fresh clone, before the merge.
  const auto propose = [&](const std::string& branch) {
    commit();
    return attempt(
        "git switch -q main; rm -rf .git/ci; git clone -q -b " + branch +
        " . .git/ci\n"
        "(cd .git/ci; git lfs install --local; git lfs pull; animaudit check --since origin/main --format github)\n"
        "git merge -q --no-edit " +
        branch);
  };
  shell("git branch mend-b && git branch worse && git switch -qc mend-a && git mv clips/c.bvh clips/renamed.bvh");
  write("clips/a.bvh", fixtures::wave());
  shell("animaudit check --prune-baseline");
  EXPECT_EQ(propose("mend-a").status, 0);

  shell("git switch -q worse");
  write("clips/b.bvh", popping(90));
  const Finished rejected = propose("worse");
  EXPECT_EQ(rejected.status, 1);
  EXPECT_THAT(rejected.out, HasSubstr("::warning file=clips/b.bvh,"));

  shell("git switch -q mend-b");
  write("clips/b.bvh", popping(50));
  shell("animaudit check --prune-baseline");
  EXPECT_EQ(propose("mend-b").status, 0) << "neighbouring lines of the baseline must merge";
  EXPECT_EQ(audit().status, 0);
  EXPECT_EQ(audit().at("/summary/baselined"), "2");
}

TEST_F(Git, ThePreCommitHookStopsABadCommit) {
  const Repository hooks;
  hooks.write(".pre-commit-hooks.yaml", read_bytes(in_checkout(".pre-commit-hooks.yaml")));
  hooks.commit();
  write(".pre-commit-config.yaml", fmt::format("repos:\n- repo: {}\n  rev: {}  hooks: [{{id: animaudit-system}}]\n",
                                               hooks.root(), hooks.shell("git rev-parse HEAD")));
  write("package.json", "{}");
  write("-notes.txt", "");
  write_frames(*this);
  shell("pre-commit install");
  commit();
  write(frame_file(2), "{");
  const Finished stopped = attempt("git commit -am change");
  EXPECT_EQ(stopped.status, 1);
  EXPECT_THAT(stopped.err, HasSubstr("openpose.syntax"));
  EXPECT_THAT(attempt("git checkout -q . && git rm -q " + frame_file(2) + " && git commit -m change").err,
              HasSubstr("openpose.gap"));
}

class Walkthrough : public testing::TestWithParam<std::size_t> {};

TEST_P(Walkthrough, RunsAsWritten) {
  const std::string page = read_bytes(in_checkout("docs/walkthroughs.md"));
  std::string script;
  std::size_t section = 0;
  bool is_code = false;
  for (const std::string_view line : text::split(page, '\n')) {
    section += line.starts_with("## ") ? 1U : 0U;
    if (line.starts_with("```")) {
      is_code = line == "```sh";
    } else if (is_code && section == GetParam()) {
      script += fmt::format("{}\n[ $? = {} ] || exit $LINENO\n", line, line.ends_with("# exits 1") ? 1 : 0);
    }
  }
  ASSERT_EQ(section, 4U);
  ASSERT_THAT(script, HasSubstr("# exits 1"));
  const Project project;
  const Finished done = run_process(in_plain_environment(project, {"bash", "-xc", script}), project.root());
  EXPECT_EQ(done.status, 0) << done.out << done.err;
}

INSTANTIATE_TEST_SUITE_P(Manual, Walkthrough, testing::Values(1, 2, 3, 4));

TEST_F(Git, SinceSeesWhatIsStagedAndAnyNumberOfTouchedFiles) {
  for (int i = 0; i < 60; ++i) write(fmt::format("{}.bvh", i), fixtures::walk(9));
  write("[0].bvh", fixtures::walk(9));
  commit();
  shell("echo >>1.bvh && git add 1.bvh && : >2.bvh && sed -i s/Hips/Hipz/ '[0].bvh' && chmod +x 3.bvh");
  const Names due{"1.bvh", "2.bvh", "3.bvh", "[0].bvh"};
  EXPECT_EQ(since_head().paths(), due);
  shell("touch *.bvh");
  EXPECT_EQ(since_head().paths(), due);
}

TEST_F(Git, SinceHasNoFilterReadAnUntouchedFile) {
  for (const char* name : {"clips/a.bvh", "clips/b.bvh", "other/c.bvh"}) write(name, fixtures::walk(9));
  write(".gitattributes", "*.bvh filter=noting\n");
  // The clock must move before git writes its index.
  shell("sleep 0.05");
  commit();
  shell("git config filter.noting.clean 'echo %f >>.git/read; cat' && : >.git/read && echo >>clips/a.bvh");
  EXPECT_THAT(since_head().paths(), ElementsAre("clips/a.bvh"));
  EXPECT_THAT(shell("cd clips && animaudit check --since HEAD"), HasSubstr("1 asset touched"));
  EXPECT_EQ(read(".git/read"), "");
}

TEST_F(Git, SinceInASubfolderDoesNotTakeAFileForItsNamesakeAbove) {
  for (const char* name : {"a.bvh", "clips/a.bvh"}) write(name, fixtures::walk(9));
  commit();
  shell("sed s/Hips/Hipz/ a.bvh >clips/a.bvh && : >'clips/? new\t.bvh'");
  EXPECT_THAT(since_head().paths(), ElementsAre("clips/? new\t.bvh", "clips/a.bvh"));
  EXPECT_THAT(shell("cd clips && rm ./?\\ * && animaudit check --since HEAD"), HasSubstr("1 asset touched"));
}

TEST_F(Git, AFolderWithADamagedDotGitIsSearched) {
  write("vendor/.git", "gitdir: nowhere\n");
  write("vendor/clips/a.bvh", fixtures::walk(9));
  EXPECT_THAT(audit({"check"}).paths(), ElementsAre("vendor/clips/a.bvh"));
}

/// A project with the submodule `lib`, which tracks `a.bvh` and `build/b.bvh`, and ignores `build` and `*.gen.bvh`.
class GitWithSubmodule : public Git {
 protected:
  GitWithSubmodule() {
    const Repository library;
    library.write(".gitignore", "build/\n*.gen.bvh\n");
    for (const char* name : {"a.bvh", "build/b.bvh"}) library.write(name, fixtures::walk(9));
    library.shell("git add -f build");
    library.commit();
    shell("git -c protocol.file.allow=always submodule add -q " + library.root() + " lib");
    write("clips/own.bvh", fixtures::walk(9));
    commit();
  }

  void hook(const std::string& script) const {
    write(".git/hooks/pre-commit", "#!/bin/sh\n" + script + "\n");
    shell("chmod +x .git/hooks/pre-commit");
  }
};

TEST_F(GitWithSubmodule, SinceSeesWhatGitIsToldToOverlookInIt) {
  EXPECT_THAT(since_head().paths(), IsEmpty());
  shell("git -C lib config status.showUntrackedFiles no && cp lib/a.bvh lib/new.bvh");
  EXPECT_THAT(since_head().paths(), Contains("lib/new.bvh"));
  shell("rm lib/new.bvh && git -C lib update-index --assume-unchanged a.bvh && echo >>lib/a.bvh");
  EXPECT_THAT(since_head().paths(), Contains("lib/a.bvh"));
}

TEST_F(GitWithSubmodule, SinceNamesWhatItIgnores) {
  write("lib/made.gen.bvh", fixtures::walk(9));
  EXPECT_THAT(attempt("animaudit check --since HEAD").err, HasSubstr("git ignores lib/made.gen.bvh"));
}

TEST_F(GitWithSubmodule, AHookReadsItWithItsOwnIndex) {
  hook("animaudit check --since HEAD");
  shell("echo >>clips/own.bvh && git add -A && git commit -qm fine");
  shell("echo HIERARCHY >lib/build/b.bvh && git -C lib commit -qam broken");
  const Finished refused = attempt("git commit -qam update");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("bvh.syntax at lib/build/b.bvh"));
}

TEST_F(GitWithSubmodule, AHookInALinkedWorkTreeMayEnterAFolder) {
  hook("cd clips && animaudit diff --against HEAD");
  EXPECT_THAT(shell("git worktree add -q linked && cd linked && git commit -q --allow-empty -m same 2>&1"),
              HasSubstr("1 unchanged"));
}

TEST_F(Git, SinceTakesARepositoryThatTheEnvironmentNames) {
  for (const char* name : {"tree/a.bvh", "tree/b.bvh"}) write(name, fixtures::walk(9));
  EXPECT_THAT(shell("git init -q --bare store && export GIT_DIR=$PWD/store GIT_WORK_TREE=$PWD/tree && cd tree && "
                    "git add -A && git commit -qm first && echo >>a.bvh && animaudit check --since HEAD"),
              HasSubstr("1 asset touched"));
}

TEST_F(Git, SettingsForPathspecsHideNoChange) {
  for (const char* name : {"a.bvh", "b.bvh"}) write(name, fixtures::walk(9));
  commit();
  remove("a.bvh");
  EXPECT_THAT(shell("GIT_LITERAL_PATHSPECS=1 animaudit diff --against main || true"), HasSubstr("golden.missing"));
}

TEST_F(Git, FoldersThatChangePlacesAreChanged) {
  // Files that are written at once mostly get one time, and moving their folders leaves it.
  for (int i = 0; i < 20; ++i)
    for (const char* folder : {"v1", "v2"}) write(fmt::format("{}/{}.bvh", folder, i), folder);
  commit();
  shell("mv v1 t && mv v2 v1 && mv t v2");
  EXPECT_THAT(since_head().paths(), testing::SizeIs(40));
}

TEST_F(Git, ADiffSeesALinkThatIsPointedElsewhereOrRemoved) {
  write("now/a.bvh", fixtures::wave());
  write("now/b.bvh", popping(20));
  shell("cd now && for name in moved gone steady; do ln -s a.bvh $name.bvh; done");
  commit();
  shell("cp -a now then && ln -sf b.bvh now/moved.bvh && rm now/gone.bvh");
  for (const Names& command : {Names{"diff", "then", "now"}, Names{"diff", "--against", "main", "now"}}) {
    const Audit result = audit(command);
    EXPECT_THAT(result.paths(), testing::SizeIs(4));
    EXPECT_THAT(result.only("golden.missing").path, testing::EndsWith("/gone.bvh"));
    EXPECT_EQ(result.of("golden.pose").at(0).path, "now/moved.bvh");
  }
}

}  // namespace
}  // namespace animaudit::test
