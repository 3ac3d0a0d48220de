#pragma once

// How one character differs from another, for goldens and diffs.

#include "checks/context.hpp"
#include "oracles/skin/views.hpp"

namespace animaudit::checks {

void report_clip_list_changes(const skin::ClipNames& before, const skin::ClipNames& after, Context& context);
void report_mesh_changes(const skin::Character& before, const skin::Character& after, Context& context);
/// Both skins are put on the new side's poses, so that only the skin's own part of a change is measured.
void report_skin_changes(const skin::Character& before, const skin::Character& after, Context& context);

}  // namespace animaudit::checks
