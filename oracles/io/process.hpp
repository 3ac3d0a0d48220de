#pragma once

// Finds this program and runs others.

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

namespace animaudit::process {

/// This program's own file, where the system tells.
std::optional<std::string> program_path();

/// The file of a program that is named, or is on the PATH.
std::optional<std::string> find(const std::string& program);

/// Runs a program from the PATH to its end, with no shell and no input. `settings` are NAME=VALUE, and are added to its
/// environment. Gives its exit status, or nothing if it cannot be started.
std::optional<int> run(const std::string& program, const std::vector<std::string>& arguments,
                       const std::vector<std::string>& settings, std::FILE* out, std::FILE* err);

}  // namespace animaudit::process
