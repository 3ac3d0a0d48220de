#pragma once

// `animaudit explain`: says what a rule measures.

#include <string>

namespace animaudit::runner {

struct ExplainOptions {
  std::string rule;
};

int explain(const ExplainOptions& options);

}  // namespace animaudit::runner
