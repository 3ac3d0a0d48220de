#pragma once

// Tells which release builds of a module have a file.

#include "oracles/project/project.hpp"

namespace animaudit::project::gradle {

/// Says in `location` which builds lack a file, given its copies and the source file that names it.
void note_builds_without(const io::Source& source, const std::string& named_in, Location& location);

/// Leaves those of a file's copies that lie in modules which the app at `module` is built from. If that would be none,
/// it says why in `location`. A library may be built into any app, so for one it does nothing.
void keep_copies_in_app(const io::Source& source, const std::string& module, Location& location);

/// Empty unless all the module's flavours are of one dimension.
std::set<std::string> flavours_of(const io::Source& source, const std::string& module);

/// Whether the module has a script, and none of the scripts beside that declares a flavour.
bool has_no_flavours(const io::Source& source, const std::string& module);

/// Whether the module's script adds folders of its own to what ships, so that a file may be where it was not looked
/// for.
bool adds_folders(const io::Source& source, const std::string& module);

}  // namespace animaudit::project::gradle
