#pragma once

// `animaudit rules`: lists the rules.

#include <string>

namespace animaudit::runner {

struct RulesOptions {
  std::string format = "text";
  bool json = false;
};

int rules(const RulesOptions& options);

}  // namespace animaudit::runner
