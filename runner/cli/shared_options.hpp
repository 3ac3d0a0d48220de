#pragma once

// The groups of flags that several commands have.

#include <string>
#include <vector>

namespace animaudit::runner {

struct OutputOptions {
  std::string format = "text";
  std::vector<std::string> reports;
  std::string colour = "auto";
  bool junit_files = false;
  std::string pictures;
};

/// What is played on a character, and its shape.
struct CharacterOptions {
  std::string motion;
  std::string motion_clip;
  std::vector<std::string> joint_map;
  std::vector<double> betas;
};

}  // namespace animaudit::runner
