#pragma once

// `animaudit inspect`: shows what an asset holds.

#include "runner/cli/shared_options.hpp"
#include "runner/workspace/request.hpp"

namespace animaudit::runner {

struct InspectOptions {
  Request request;
  CharacterOptions character;
  bool json = false;
  bool force = false;
  bool deformation = false;
  std::string round_trip;
  std::string animation;
  std::size_t steps = 25;
};

int inspect(const InspectOptions& options);

}  // namespace animaudit::runner
