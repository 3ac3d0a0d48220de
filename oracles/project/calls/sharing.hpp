#pragma once

// Tells whether every file that a view can show needs a name, or the code may keep the name to some of them.

#include "oracles/project/calls/tracer.hpp"

namespace animaudit::project {

/// Whether `call` is made with `name` whichever of `subjects` is in hand. That holds for a light and a dark file, for
/// what each caller of a view asks for and for the elements of a list, unless a test around the call may tell them
/// apart.
bool is_needed_by_each(const Subjects& subjects, const code::Value& name, const Match& call, code::Program& program);

}  // namespace animaudit::project
