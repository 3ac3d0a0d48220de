#pragma once

// `animaudit init`: begins or adds to a project.

#include <string>

namespace animaudit::runner {

struct InitOptions {
  bool force = false;
  bool git = false;
  bool ci = false;
  std::string contract_from;
  std::string contract_for;
  std::string gestures_from;
};

int init(const InitOptions& options);

/// Plain `init`: looks at the working directory, and offers the configuration and the CI job that suit it.
int init_project(bool force, bool writes_job);
/// `init --git`: lets `git diff` show what changed in binary assets.
int init_git();
/// `init --gestures`: writes a gesture project for some art.
int init_gestures(const std::string& art_file, bool force);

}  // namespace animaudit::runner
