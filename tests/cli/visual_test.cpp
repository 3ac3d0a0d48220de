#include <gmock/gmock.h>

#include "tests/support/puppet.hpp"
#include "tests/support/repository.hpp"

// Drawing, in a real browser.
namespace animaudit::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Visual : public testing::Test, protected Repository {
 protected:
  Visual() { write("puppet.riv", Puppet{}.riv()); }

  /// What Pillow makes of a picture: `expression` is Python, with the picture as `p`.
  std::string seen_in(const std::string& picture, const std::string& expression) const {
    return shell("/usr/bin/python3 -c \"import PIL.Image; p = PIL.Image.open('" + picture + "'); print(" + expression +
                 ", end='')\"");
  }
};

TEST_F(Visual, OneFrameIsASquareOnATransparentGround) {
  shell("animaudit render puppet.riv --animation wave --frames 30 --size 100 --out a.png");
  EXPECT_EQ(seen_in("a.png", "p.size, p.getbbox(), p.getpixel((78, 25))"),
            "(100, 100) (35, 21, 81, 65) (51, 102, 204, 255)");
}

TEST_F(Visual, InputsDriveTheMachine) {
  shell("animaudit render puppet.riv --input wave=true@10 --frames 9 --size 100 --out before.png");
  shell("animaudit render puppet.riv --input wave@10 --frames 40 --size 100 --out after.png");
  EXPECT_EQ(seen_in("before.png", "p.getbbox()[1]"), "35");
  EXPECT_EQ(seen_in("after.png", "p.getbbox()[1]"), "21");
  EXPECT_THAT(refusal({"render", "puppet.riv", "--input", "wove", "--out", "a.png"}), HasSubstr("did you mean 'wave'"));
}

TEST_F(Visual, SeveralFramesAreAStripAndAGifIsTheWholeAnimation) {
  shell("animaudit render puppet.riv --frames 0,10,20 --out strip.png");
  shell("animaudit render puppet.riv --animation wave --size 100 --out a.gif");
  EXPECT_EQ(seen_in("strip.png", "p.width // 256"), "3");
  EXPECT_EQ(seen_in("a.gif", "p.n_frames, p.seek(15) or p.convert('RGBA').getchannel('A').getbbox()"),
            "30 (35, 21, 81, 65)");
}

TEST_F(Visual, WithoutABrowserItCannotRunAndSaysHowToGetOne) {
  EXPECT_THAT(shell("a=$(command -v animaudit); PATH=/nowhere $a check --render 2>&1 || echo \" $?\""),
              testing::AllOf(HasSubstr("apt-get install chromium"), HasSubstr(" 2")));
  configure("[visual]\nbrowser = '/bin/false'");
  EXPECT_THAT(refusal({"check"}), HasSubstr("/bin/false did not start"));
  EXPECT_EQ(audit({"check", "--no-render"}).status, 0);
}

TEST_F(Visual, ACachedResultKeepsItsPictureAndNeedsNoBrowser) {
  write("puppet.riv", Puppet{.opacity = 0}.riv());
  write("out/browser", "#!/bin/sh\nexec chromium \"$@\"");
  configure("cache = 'out/cache'\n[visual]\nbrowser = 'out/browser'");
  shell("chmod +x out/browser && animaudit check --pictures out/first");
  write("out/browser", "#!/bin/sh\nexit 1");
  const Audit again =
      audit({"check", "--pictures", "out/second", "--report", "markdown=r.md", "--report", "html=r.html"});
  const std::string picture = again.at("/findings/0/picture");
  EXPECT_EQ(shell("diff -r out/first out/second"), "");
  EXPECT_EQ(seen_in(picture, "p.format"), "PNG");
  EXPECT_THAT(read("r.md"), HasSubstr("](" + picture + ")"));
  EXPECT_THAT(read("r.html"), HasSubstr("\"iVBORw0KGgo"));
}

TEST_F(Visual, TheBrowserLeavesNothingBehindAndDiesWithTheRun) {
  const std::string browsers = "grep -ls \"user-data-dir=$PWD/[t]mp\" /proc/[0-9]*/cmdline";
  EXPECT_EQ(shell("mkdir tmp && TMPDIR=$PWD/tmp animaudit check --render puppet.riv >/dev/null && ls tmp"), "");
  shell("TMPDIR=$PWD/tmp animaudit check --render puppet.riv >/dev/null & until " + browsers +
        "; do sleep 0.05; done; kill -9 $!");
  // A process has no command line while it starts another program, so one empty look proves nothing.
  EXPECT_EQ(shell("quiet=0; for i in $(seq 600); do if [ -z \"$(" + browsers +
                  ")\" ]; then quiet=$((quiet + 1)); else quiet=0; fi; [ $quiet -lt 10 ] || break; sleep 0.1; done; " +
                  browsers + " || true"),
            "");
}

TEST_F(Visual, AFileThatTrapsTheRuntimeCostsOneFinding) {
  write("endless.riv", pet_with([](rive::File& file) {
          add_components(file,
                         {{Type::NestedArtboard, {{Key::Component_parentId, 0}, {Key::NestedArtboard_artboardId, 0}}}});
        }));
  write("puppet.riv", Puppet{.opacity = 0}.riv());
  configure("[visual]\ntimeout = 20");
  const Audit found = audit({"check", "--select", "visual", "--jobs", "1"});
  EXPECT_EQ(found.only("visual.crash").path, "endless.riv");
  EXPECT_EQ(found.only("visual.blank").path, "puppet.riv");
}

TEST_F(Visual, GoldenPicturesSurviveABlessingWithoutDrawing) {
  bless();
  EXPECT_THAT(audit({"check", "--render"}).only("golden.pixels").message, HasSubstr("has no pictures"));
  shell("animaudit bless --render && animaudit bless");
  EXPECT_THAT(audit({"check", "--render"}).findings, IsEmpty());
  write("puppet.riv", Puppet{.arm_colour = 0xFFCC6633}.riv());
  EXPECT_THAT(audit({"check", "--render"}).rules(), Contains("golden.pixels"));
  EXPECT_THAT(audit().rules(), Not(Contains("golden.pixels")));
  EXPECT_THAT(run({"bless"}).err, HasSubstr("loses its pictures"));
}

TEST_F(Visual, AShiftOfLessThanAPixelIsNoChange) {
  write("moved.riv", Puppet{.arm_x = 68.4}.riv());
  EXPECT_THAT(audit({"diff", "--render", "puppet.riv", "moved.riv"}).of("golden.pixels"), IsEmpty());
}

TEST_F(Visual, AReleaseMayNotFlash) {
  write("puppet.riv", Puppet{.flash_every = 6, .body_size = 60}.riv());
  const Audit found = audit({"check", "--render", "--profile", "release"});
  EXPECT_THAT(found.rules(), ElementsAre("visual.flash"));
  EXPECT_EQ(found.status, 1);
  EXPECT_NEAR(found.only("visual.flash").measured, 36, 3);
}

TEST_F(Visual, ABundleIsPlayedWithoutBeingDeclared) {
  shell("cp -r '" + in_checkout("fixtures/demo/gestures") + "' gestures");
  configure("rules.visual.unseen.min_share = 100");
  const Audit found = audit({"check", "--render", "--select", "visual.unseen,visual.clipped", "gestures/out/chick"});
  EXPECT_THAT(found.of("visual.clipped"), IsEmpty());
  EXPECT_THAT(found.messages("visual.unseen"), Contains(testing::StartsWith("celebrating looks like")));
}

}  // namespace
}  // namespace animaudit::test
