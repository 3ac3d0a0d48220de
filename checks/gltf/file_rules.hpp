#pragma once

// Rules on what the reader of glTF finds.

#include "checks/context.hpp"
#include "oracles/gltf/asset.hpp"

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

extern const Rule gltf_syntax;
extern const Rule gltf_accessor;
extern const Rule gltf_hierarchy;
extern const Rule gltf_key_times;
extern const Rule gltf_unit_rotation;

}  // namespace animaudit::checks
