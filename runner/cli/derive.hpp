#pragma once

// `animaudit derive`: runs the reference gesture pipeline.

#include "runner/workspace/request.hpp"

namespace animaudit::runner {

struct DeriveOptions {
  /// Its one path is the project.
  Request request;
  std::string out;
  bool dashboard = false;
  bool sheet = false;
};

int derive(const DeriveOptions& options);

}  // namespace animaudit::runner
