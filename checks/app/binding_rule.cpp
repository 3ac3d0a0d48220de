// The rule that a property which code sets reaches the drawing.

#include <fmt/core.h>

#include <algorithm>

#include "checks/app/verdict.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

void check_bindings(const Apps& apps, Context& context) {
  bool uses_a_property = false;
  std::set<std::pair<std::string, std::string>> said;
  for_each_use(apps, [&](const project::App&, const project::Use& use, const Verdict& verdict) {
    if (use.kind != project::kinds::property || verdict.state != Verdict::State::holds) return;
    uses_a_property = true;
    const std::string name = use.name.substr(use.name.rfind('/') + 1);
    for (const std::string& path : verdict.files) {
      const rive::Bindings& bindings = *apps.files.at(path).bindings;
      const auto dead = std::find_if(bindings.dead.begin(), bindings.dead.end(),
                                     [&](const auto& each) { return each.type == use.type; });
      if (dead == bindings.dead.end() || bindings.read.contains(name) || !said.emplace(path, name).second) continue;
      context.report({.message = fmt::format("{}:{} uses the {} property {}, which nothing in the file reads, and the "
                                             "bind of {} has lost its property",
                                             use.path, use.line, use.type, text::quoted(name), dead->target),
                      .subject = name,
                      .offset = dead->offset,
                      .path = path});
    }
  });
  if (!uses_a_property) context.skip("no code uses a property of a view model");
}

}  // namespace

const Rule app_dead_binding{
    .id = "app.dead-binding",
    .summary = "Code uses a property of a Rive view model whose bind is broken.",
    .why = "The call succeeds and the picture never changes, so nothing tells the team.",
    .fix = "Bind the property again in the editor, and export the file.",
    .details =
        "A broken bind no longer says which property it had. So this is reported when code uses a property that no "
        "bind reads, and the file has a broken bind that takes a property of that type.",
    .checks = {on_project<check_bindings>()}};

}  // namespace animaudit::checks
