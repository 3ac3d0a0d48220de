#pragma once

// One module of an Android or Kotlin Multiplatform build.

#include "oracles/project/project.hpp"

namespace animaudit::project::gradle {

inline constexpr Platform android{.id = "android",
                                  .name = "Android",
                                  .code_family = "jvm",
                                  .rule_family = "android",
                                  .is_module = true,
                                  .reports_constants_at_call = true};

/// Its `files` are its assets and its raw resources, of every source set but the tests.
std::unique_ptr<Project> open_module(const Tree& tree, const std::string& root);

}  // namespace animaudit::project::gradle
