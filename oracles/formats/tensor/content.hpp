#pragma once

#include <array>
#include <set>

#include "oracles/asset/diagnostic.hpp"
#include "oracles/asset/numbers.hpp"
#include "oracles/formats/tensor/hints.hpp"
#include "oracles/io/array.hpp"
#include "oracles/model/motion/poses.hpp"

// What the arrays of a file mean.
namespace animaudit::motion {
class Clip;
}

namespace animaudit::tensor {

using Contacts = std::vector<std::array<double, 4>>;

/// The view of every tensor file: whether it parsed.
struct Syntax : Diagnostics {};

struct Content {
  /// "rotations", "animation-data", "amass", "hinges", "contacts", "normalization", "smpl", that of a Layout, or empty.
  std::string form;
  std::vector<Diagnostic> shape_faults;  ///< the subject of each is an array
  std::set<std::string> motion_arrays;
  std::optional<motion::Poses> poses;
  std::vector<motion::Poses> batch;       ///< in place of `poses`, where there are several clips
  std::vector<std::string> clip_names;    ///< of the batch; empty if its clips go by their positions
  std::vector<std::string> unread_clips;  ///< arrays that lie among clips, and give no body
  /// The poses leave out too much of `motion_arrays` to be compared in their place.
  bool compares_values = false;
  motion::Vec3 rest_pelvis;  ///< what was added to SMPL's translation
  std::string rate_array;
  /// What its user should know of how it was read.
  std::vector<std::string> remarks;
  bool is_declared = false;
  const Arrays* arrays = nullptr;
  const motion::Clip* clip = nullptr;  ///< null unless the poses are sound

  std::vector<double> quaternion_lengths;  ///< as stored, frame after frame
  std::optional<Contacts> contacts;
  /// The columns of a motion array that the poses leave out.
  std::vector<Numbers::Array> rests;
  std::optional<std::vector<double>> mean;
  std::optional<std::vector<double>> deviation;
};

/// Some frames of one marker.
struct Gap {
  std::size_t marker = 0;
  FrameRange frames;
};

/// The view of a sound file of markers.
struct MarkerTracks {
  std::vector<Gap> gaps;             ///< where it has no value
  std::vector<Gap> holds;            ///< where it has exactly one value, though not throughout
  std::vector<std::string> outputs;  ///< the points that are a model's angles, forces and so on
  const motion::Clip* clip = nullptr;
};

/// The view of each sound clip in an array.
struct ArrayClip {
  const Content* content = nullptr;
  const motion::Clip* clip = nullptr;
};

}  // namespace animaudit::tensor
