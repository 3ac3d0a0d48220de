#pragma once

// The rule on what belongs to the project and is not on the disk.

#include <cstdint>
#include <string>
#include <vector>

#include "checks/rule.hpp"

namespace animaudit::checks {

struct AbsentFiles {
  enum class Cause : std::uint8_t { link, submodule, sparse, golden, pointer };
  struct File {
    std::string path;
    Cause cause = Cause::link;
    bool is_animation = false;  ///< by its name
    bool has_changed = false;   ///< under `--since` or `--changed`
  };
  std::vector<File> files;
};

}  // namespace animaudit::checks
