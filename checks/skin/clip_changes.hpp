#pragma once

// How the clips and the rest pose of one character differ from another's.

#include "checks/context.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::checks {

void report_clip_list_changes(const skin::ClipNames& before, const skin::ClipNames& after, Context& context);
/// Length, rate, and what it drives.
void report_clip_structure(const skin::KeyedClip& before, const skin::KeyedClip& after, Context& context);
void report_clip_poses(const skin::KeyedClip& before, const skin::KeyedClip& after, Context& context);
void report_rest_pose(const skin::Character& before, const skin::Character& after, Context& context);

}  // namespace animaudit::checks
