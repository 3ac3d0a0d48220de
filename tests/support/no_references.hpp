#pragma once

#include "checks/context.hpp"

namespace animaudit::test {

/// For running the engine on an asset that was built in memory and names no other.
struct NoReferences : checks::References {
  Views views_of(const std::string& /*path*/) override { return {}; }
  const io::Source& source() const override { return disk; }

  io::DiskSource disk;
};

}  // namespace animaudit::test
