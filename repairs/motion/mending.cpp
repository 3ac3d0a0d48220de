#include "repairs/motion/mending.hpp"

#include <algorithm>
#include <cmath>

namespace animaudit::repairs {

std::size_t Mending::frames_in(double seconds) const {
  return static_cast<std::size_t>(std::clamp(std::round(seconds / result.after.frame_time()), 1.0,
                                             static_cast<double>(result.after.frame_count())));
}

FrameRange Mending::widened(FrameRange frames, std::size_t by) const {
  return {frames.first - std::min(frames.first, by), std::min(frames.last + by, last_frame())};
}

std::vector<std::size_t> Mending::joints_of(const checks::Finding& finding) const {
  std::vector<std::size_t> joints;
  for (std::size_t joint = 0; joint < motion().joints().size(); ++joint)
    if (const std::string& name = motion().joints()[joint].name;
        name == finding.subject || finding.parts.contains(name))
      joints.push_back(joint);
  return joints;
}

void mend_each(const Mending& mending, std::span<Target* const> targets, MendFinding mend) {
  for (Target* target : targets) {
    try {
      target->stretch = mend(mending, *target);
    } catch (const Refusal& refusal) {
      target->refusal = refusal.what();
    }
  }
}

Edit mend_clips(const Job& job, std::span<Target> targets, MendClip mend) {
  if (job.kind == "fbx") refuse_to_write(job, "FBX");
  std::map<std::string, std::vector<Target*>> by_name;
  for (Target& target : targets) by_name[target.finding->clip].push_back(&target);
  std::vector<MendedClip> clips;
  for (const auto& [name, own] : by_name) {
    const auto* before = find_view<motion::Motion>(job.views, name);
    if (before == nullptr || !motion::is_valid_frame_time(before->frame_time()) ||
        !motion::misplaced_joints(before->joints()).empty())
      throw Refusal("the clip's frame time or its skeleton must be mended first");
    mend({job, clips.emplace_back(MendedClip{name, before, before->copy()}), find_view<motion::Clip>(job.views, name)},
         own);
  }
  if (std::ranges::any_of(targets, [](const Target& target) { return !target.refusal.empty(); })) return {};
  return job.kind == "bvh"    ? write_bvh_rows(job, clips.front())
         : job.kind == "gltf" ? write_gltf_keys(job, clips)
                              : write_array_columns(job, clips);
}

bool is_on_frames(const checks::Finding& finding, std::string_view kind) {
  return finding.frames && (kind == "bvh" || kind == "gltf" || kind == "tensor" || kind == "fbx");
}

}  // namespace animaudit::repairs
