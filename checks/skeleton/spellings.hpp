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
    bool has_clips = false;
    bool has_skin = false;

    /// A game binds its clips to another file's bones.
    bool only_has_clips() const { return has_clips && !has_skin; }
    /// It is there only for other files to be bound to.
    bool is_bare_rig() const { return !has_clips && !has_skin; }
  };

  /// A BVH that has the hierarchy of the others in its folder, and other names. Both lists are in the same order.
  struct Stray {
    std::string path;
    std::string usual_path;
    std::vector<std::string> joints;
    std::vector<std::string> usual_joints;
  };

  std::vector<File> files;
  std::vector<Stray> strays;
};

}  // namespace animaudit::checks
