#pragma once

// How one motion differs from another.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "oracles/model/motion/clip.hpp"

namespace animaudit::motion {

/// One way in which two skeletons or timelines differ.
struct StructureChange {
  std::string subject;  ///< a joint, or what changed when it is no single joint
  std::string description;
  std::size_t line = 0;             ///< in the new file
  std::optional<double> size;       ///< of a moved offset, in S
  std::vector<std::string> joints;  ///< all that were added, removed, renamed or moved
  /// Among other changes, where it has no size. One that leaves the motion as it plays ranks below any change of pose.
  double rank = HUGE_VAL;
};

/// Joints added, removed, renamed, reordered or given another parent.
std::vector<StructureChange> topology_changes(const Clip& before, const Clip& after);
/// Offsets and End Sites of like-named joints that moved by over `tolerance` S. An End Site of no length counts as
/// absent. The new ones are first divided by `unit`.
std::vector<StructureChange> offset_changes(const Clip& before, const Clip& after, double tolerance, double unit = 1);
/// Frame count and frame time.
std::vector<StructureChange> timing_changes(const Clip& before, const Clip& after);
/// Allows for a frame time that was written with few digits, such as 0.0333 for 30 fps.
bool is_same_frame_time(double a, double b);

/// The ratio of the second length to the first, if nearly all pairs share one that is not 1. Else 1.
double common_ratio(const std::vector<std::pair<double, double>>& lengths);
/// That of the like-named bones.
double unit_between(const Clip& before, const Clip& after);

struct PoseTolerance {
  double turn;  ///< degrees, of a local rotation
  double move;  ///< S, of a world position
};

struct PoseError {
  std::size_t joint = 0;  ///< in the new clip
  std::size_t frame = 0;
  double size = 0;
};

struct PoseComparison {
  PoseError turn;  ///< the largest, in degrees
  PoseError move;  ///< the largest, in S
  std::size_t turned_joints = 0;
  std::vector<FrameRange> changed;  ///< the frames past either tolerance
};

/// Joint by joint and frame by frame. Nothing unless both have the same joints and frame count.
std::optional<PoseComparison> compare_poses(const Clip& before, const Clip& after, PoseTolerance tolerance);

/// The same, and for clips of another length, rate, unit or set of joints too: the joints that both have, at each new
/// frame within the old clip's time. At another rate a joint may differ by as much as its curve bends within a frame.
std::optional<PoseComparison> compare_by_time(const Clip& before, const Clip& after, PoseTolerance tolerance);

/// What `compare_by_time` finds for one joint of `after`, by frame: its turn in degrees, or else its move in S.
std::vector<double> differences_of(const Clip& before, const Clip& after, std::size_t joint, bool is_turn);

/// For each joint of `from`, the like-named joint of `to`. Repeated names pair off in order.
std::vector<std::optional<std::size_t>> match_by_name(const std::vector<Joint>& from, const std::vector<Joint>& to);

}  // namespace animaudit::motion
