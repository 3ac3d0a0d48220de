#pragma once

// `animaudit sample`: prints evaluated poses.

#include "oracles/asset/asset.hpp"
#include "runner/cli/shared_options.hpp"
#include "runner/workspace/request.hpp"

namespace animaudit::runner {

struct SampleOptions {
  Request request;
  CharacterOptions character;
  SampleRequest sample;
};

int sample(const SampleOptions& options);

}  // namespace animaudit::runner
