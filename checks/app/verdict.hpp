#pragma once

// What became of one use in an app's code. The rules and the coverage all go by this.

#include "checks/app/summaries.hpp"

namespace animaudit::checks {

struct Verdict {
  enum class State : std::uint8_t {
    none,  ///< it names nothing, or its fault is reported where another name is written
    holds,
    fails,
    unchecked
  };

  State state = State::none;
  std::string message;             ///< the fault, or why it is not checked
  std::vector<std::string> files;  ///< that it was held to
};

Verdict verdict_on(const Apps& apps, const project::App& app, const project::Use& use);

/// Visits the uses of the audited apps, and those of the projects beside them that lead to an audited file.
void for_each_use(const Apps& apps,
                  const std::function<void(const project::App&, const project::Use&, const Verdict&)>& visit);

}  // namespace animaudit::checks
