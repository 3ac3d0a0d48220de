#pragma once

// `animaudit sample`: prints evaluated poses.

#include "oracles/asset/asset.hpp"
#include "runner/audit/request.hpp"
#include "runner/cli/shared_options.hpp"

namespace animaudit::runner {

struct SampleOptions {
  Request request;
  CharacterOptions character;
  SampleRequest sample;
};

int sample(const SampleOptions& options);

}  // namespace animaudit::runner
