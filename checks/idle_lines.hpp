#pragma once

// Reports the lines of a baseline or a configuration that accept nothing.

#include "checks/context.hpp"
#include "checks/project.hpp"

namespace animaudit::checks {

template <class Lines>
void check_lines(const Lines& idle, Context& context) {
  for (const IdleLines::Line& line : idle.lines)
    context.report({.message = line.complaint, .subject = line.subject, .line = line.number, .path = idle.file});
}

}  // namespace animaudit::checks
