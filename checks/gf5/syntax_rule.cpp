// The rule on what the reader of GF5 files finds.

#include "checks/rules.hpp"
#include "oracles/formats/gf5/asset.hpp"

namespace animaudit::checks {
namespace {

void check_gf5(const gf5::Syntax& syntax, Context& context) {
  if (!syntax.error.empty()) context.report({.message = syntax.error, .line = syntax.line});
}

}  // namespace

const Rule gf5_syntax{.id = "gf5.syntax",
                      .explains_damage = true,
                      .summary = "A GF5 character or motion is malformed.",
                      .why =
                          "GF5 is a course with its own JSON formats for block characters and keyframed motions. Its "
                          "viewer cannot load such a file.",
                      .fix = "Mend the field that is named.",
                      .checks = {on<check_gf5>()}};

}  // namespace animaudit::checks
