#pragma once

#include <filesystem>

#include "tests/support/rive_project.hpp"

namespace animaudit::test {

inline std::string lfs_pointer_text() {
  return "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') + "\nsize 1234\n";
}

/// What a command needs to find the built program, and to use git without the developer's own settings.
inline Names in_plain_environment(const Project& project, const Names& command) {
  const char* inherited = std::getenv("PATH");
  Names whole{"env",
              "PATH=" + std::filesystem::path(program_path()).parent_path().string() + ":" +
                  (inherited != nullptr ? inherited : ""),
              "HOME=" + project.path(".git/home"),
              "FIXTURES=" + in_checkout("fixtures"),
              "GIT_AUTHOR_NAME=test",
              "GIT_AUTHOR_EMAIL=test@example.org",
              "GIT_COMMITTER_NAME=test",
              "GIT_COMMITTER_EMAIL=test@example.org"};
  whole.insert(whole.end(), command.begin(), command.end());
  return whole;
}

/// A project in a real git repository, on the branch `main`.
class Repository : public Project {
 public:
  Repository() { shell("git init -q -b main"); }

  Finished attempt(const std::string& script) const {
    return run_process(in_plain_environment(*this, {"bash", "-ec", script}), root());
  }
  /// Its standard output. Throws unless it succeeds.
  std::string shell(const std::string& script) const {
    const Finished done = attempt(script);
    if (done.status != 0) throw std::runtime_error(script + " failed: " + done.out + done.err);
    return done.out;
  }
  void commit() const { shell("git add -A && git commit -qm change"); }
  void use_lfs() const { shell("git lfs install --local && git lfs track '*.bvh' '*.riv' '*.glb' '*.npz'"); }
  /// The demo's assets, at the root.
  void copy_demo() const { shell(R"(cp -r "$FIXTURES/demo/." .)"); }
};

/// The wave, with its head turned for one frame.
inline motion::Motion popping(double degrees, std::size_t frame = 20) {
  motion::Motion clip = fixtures::wave();
  fixtures::turn(clip, "Head", {frame, frame}, degrees);
  return clip;
}

}  // namespace animaudit::test
