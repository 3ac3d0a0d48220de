#pragma once

// Turns what a reader found wrong into findings.

#include "checks/context.hpp"
#include "oracles/asset/diagnostic.hpp"

namespace animaudit::checks {

inline Finding finding_from(const Diagnostic& diagnostic) {
  return {.message = diagnostic.message,
          .subject = diagnostic.subject,
          .line = diagnostic.place.line,
          .offset = diagnostic.place.offset,
          .path = diagnostic.path};
}

/// For a rule that reports every diagnostic of a format's view as it stands.
template <class FormatDiagnostics>
void report_diagnostics(const FormatDiagnostics& diagnostics, Context& context) {
  for (const Diagnostic& diagnostic : diagnostics.all) context.report(finding_from(diagnostic));
}

}  // namespace animaudit::checks
