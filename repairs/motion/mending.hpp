#pragma once

// What the repairs of motion share: each changes a copy of a clip, which is then written back.

#include "oracles/model/motion/clip.hpp"
#include "repairs/writing/motion_writers.hpp"

namespace animaudit::repairs {

/// One clip, while it is mended.
struct Mending {
  const Job& job;
  MendedClip& result;
  /// As it was before this repair. Null if it is not sound.
  const motion::Clip* clip;

  motion::Motion& motion() const { return result.after; }
  std::size_t last_frame() const { return result.after.frame_count() - 1; }
  /// At least one.
  std::size_t frames_in(double seconds) const;
  /// So many frames more on each side, within the clip.
  FrameRange widened(FrameRange frames, std::size_t by) const;
  /// The joints that a finding names.
  std::vector<std::size_t> joints_of(const checks::Finding& finding) const;
};

/// Sets the stretch or the refusal of each target, all of which are of one clip.
using MendClip = void (*)(const Mending& mending, std::span<Target* const> targets);
/// Returns the frames that it changed. Throws Refusal.
using MendFinding = FrameRange (*)(const Mending& mending, const Target& target);

Edit mend_clips(const Job& job, std::span<Target> targets, MendClip mend);
void mend_each(const Mending& mending, std::span<Target* const> targets, MendFinding mend);

template <MendClip Mend>
Edit by_clip(const Job& job, std::span<Target> targets) {
  return mend_clips(job, targets, Mend);
}

template <MendFinding Mend>
Edit by_finding(const Job& job, std::span<Target> targets) {
  return mend_clips(job, targets,
                    [](const Mending& mending, std::span<Target* const> own) { mend_each(mending, own, Mend); });
}

/// Whether the finding is on frames of a skeleton's motion. Those of FBX are, so that the report can say why they stay.
bool is_on_frames(const checks::Finding& finding, std::string_view kind);

}  // namespace animaudit::repairs
