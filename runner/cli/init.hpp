#pragma once

// `animaudit init`: begins or adds to a project.

#include <string>

namespace animaudit::runner {

struct InitOptions {
  bool force = false;
  bool git = false;
  bool ci = false;
  std::string contract_from;
  std::string contract_for;
  std::string gestures_from;
};

int init(const InitOptions& options);

}  // namespace animaudit::runner
