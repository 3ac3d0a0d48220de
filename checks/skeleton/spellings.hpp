#pragma once

// How the characters of a run spell their bones.

#include <set>
#include <string>
#include <vector>

namespace animaudit::checks {

struct BoneSpellings {
  struct File {
    std::string path;
    std::set<std::string> bones;
    /// It has clips and no skin to play them on, so a game binds them to another file's bones.
    bool only_has_clips = false;
  };

  std::vector<File> files;
};

}  // namespace animaudit::checks
