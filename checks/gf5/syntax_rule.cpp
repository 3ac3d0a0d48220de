// The rule on what the reader of GF5 files finds.

#include "checks/diagnostics.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/gf5/asset.hpp"

namespace animaudit::checks {
const Rule gf5_syntax{.id = "gf5.syntax",
                      .explains_damage = true,
                      .summary = "A GF5 character or motion is malformed.",
                      .why =
                          "GF5 is a course with its own JSON formats for block characters and keyframed motions. Its "
                          "viewer cannot load such a file.",
                      .fix = "Mend the field that is named.",
                      .checks = {on<report_diagnostics<gf5::Syntax>>()}};

}  // namespace animaudit::checks
