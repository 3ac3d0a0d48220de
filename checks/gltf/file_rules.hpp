#pragma once

// Rules on what the reader of glTF finds.

#include "checks/context.hpp"
#include "oracles/formats/gltf/asset.hpp"

namespace animaudit::checks {

template <const std::string_view& Wanted>
void check_gltf(const gltf::Faults& faults, Context& context) {
  for (const Diagnostic& fault : faults.all) {
    if (fault.kind == Wanted)
      context.report({.message = fault.message,
                      .subject = fault.subject,
                      .line = fault.place.line,
                      .parts = fault.count > 0 ? Parts{{"keys", {static_cast<double>(fault.count)}}} : Parts{}});
    if (fault.kind == gltf::faults::undecoded && Wanted == gltf::faults::accessor)
      context.report({.message = fault.message, .subject = fault.subject, .severity = Severity::warning});
    if (fault.kind == gltf::faults::syntax && Wanted != gltf::faults::syntax)
      context.skip("the file has a syntax error");
  }
}

}  // namespace animaudit::checks
