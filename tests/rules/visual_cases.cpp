#include "tests/rules/cases.hpp"
#include "tests/support/lottie.hpp"
#include "tests/support/puppet.hpp"

// The visual family, and golden.pixels.
namespace animaudit::test {
namespace {

Audit audit_puppet(const Project& project, const Puppet& puppet, const std::string& more_settings = "") {
  project.configure("[visual]\ncharacters = ['puppet.riv']\n" + more_settings);
  project.write("puppet.riv", puppet.riv());
  return project.audit();
}

Audit visual_blank(const Project& project, bool fails) { return audit_puppet(project, {.opacity = fails ? 0 : 0.05}); }

Audit visual_flash(const Project& project, bool fails) {
  return audit_puppet(project, {.flash_every = fails ? 6 : 10, .body_size = 60});
}

Audit visual_detached(const Project& project, bool fails) {
  return audit_puppet(project, {.reach = fails ? 9.0 : 5.0});
}

Audit visual_clipped(const Project& project, bool fails) {
  return audit_puppet(project, {.reach = fails ? 26.0 : 22.0});
}

Audit visual_unseen(const Project& project, bool fails) {
  return audit_puppet(project, {.reach = fails ? 4.0 : 10.0, .lift = 4, .arm_x = 50});
}

Audit visual_jump(const Project& project, bool fails) {
  return audit_puppet(project, {.blend_milliseconds = fails ? 0 : 200, .lift_at_the_start = 15});
}

Audit visual_crash(const Project& project, bool fails) {
  return audit_puppet(project, {}, fails ? "timeout = 0.0001" : "");
}

Audit visual_undrawn(const Project& project, bool fails) {
  project.write("star.json", fails ? star_with_image() : fixtures::star_lottie());
  return project.audit({"check", "--render"});
}

Audit golden_pixels(const Project& project, bool fails) {
  project.write("old.riv", Puppet{}.riv());
  project.write("new.riv", Puppet{.arm_colour = fails ? 0xFF336699 : 0xFF3366C8}.riv());
  return project.audit({"diff", "--render", "old.riv", "new.riv"});
}

}  // namespace

RuleCases visual_cases() {
  return {{"visual.blank", visual_blank},     {"visual.flash", visual_flash},     {"visual.detached", visual_detached},
          {"visual.clipped", visual_clipped}, {"visual.unseen", visual_unseen},   {"visual.jump", visual_jump},
          {"visual.crash", visual_crash},     {"visual.undrawn", visual_undrawn}, {"golden.pixels", golden_pixels}};
}

}  // namespace animaudit::test
