#pragma once

// Rules on what the reader of glTF finds.

#include "checks/context.hpp"
#include "oracles/formats/gltf/asset.hpp"

namespace animaudit::checks {

template <gltf::Fault::Kind Wanted>
void check_gltf(const gltf::Faults& faults, Context& context) {
  for (const gltf::Fault& fault : faults.all) {
    if (fault.kind == Wanted)
      context.report({.message = fault.message,
                      .subject = fault.subject,
                      .line = fault.line,
                      .parts = fault.count > 0 ? Parts{{"keys", {static_cast<double>(fault.count)}}} : Parts{}});
    if (fault.kind == gltf::Fault::Kind::undecoded && Wanted == gltf::Fault::Kind::accessor)
      context.report({.message = fault.message, .subject = fault.subject, .severity = Severity::warning});
    if (fault.kind == gltf::Fault::Kind::syntax && Wanted != gltf::Fault::Kind::syntax)
      context.skip("the file has a syntax error");
  }
}

}  // namespace animaudit::checks
