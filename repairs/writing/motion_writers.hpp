#pragma once

// Writes mended motion back into the file that it came from, and changes only what differs.

#include "oracles/model/motion/motion.hpp"
#include "repairs/repair.hpp"

namespace animaudit::repairs {

struct MendedClip {
  std::string name;
  const motion::Motion* before;
  motion::Motion after;
  /// So many frames at the start only hold the pose that follows, and may go.
  std::size_t spare_frames = 0;

  // NaN differs from everything.
  bool has_turned(std::size_t joint, std::size_t frame) const {
    return before->rotation(joint, frame) != after.rotation(joint, frame);
  }
  bool has_moved(std::size_t joint, std::size_t frame) const {
    return before->translation(joint, frame) != after.translation(joint, frame);
  }
};

// These throw Refusal.
Edit write_bvh_rows(const Job& job, const MendedClip& clip);
Edit write_gltf_keys(const Job& job, std::span<const MendedClip> clips);
Edit write_array_columns(const Job& job, std::span<const MendedClip> clips);

/// For motion in a file that cannot be written back.
[[noreturn]] void refuse_to_write(const Job& job, std::string_view what);

}  // namespace animaudit::repairs
