#pragma once

#include <map>

#include "oracles/asset/file_residue.hpp"
#include "oracles/formats/landmarks/pose.hpp"
#include "oracles/formats/landmarks/settings.hpp"
#include "oracles/model/motion/keypoints.hpp"

// One person's landmarks through one video, whatever tool saved them.
namespace animaudit::landmarks {

using motion::Keypoint;
using motion::least_confidence;

/// In the order of the take's `names`. Empty for nobody.
using Person = std::vector<Keypoint>;

/// Where a figure came from.
enum class Origin : std::uint8_t { file, settings, assumed };
std::string_view name_of(Origin origin);

/// The view of a landmark file that could be read.
struct Take {
  std::string path;
  std::string layout;  ///< such as "MMPose"
  std::vector<std::string> names;
  double fps = 0;
  Origin fps_origin = Origin::assumed;
  /// Set if the file holds shares of the image. Then `frames` has been multiplied by it.
  std::optional<ImageSize> image_size;
  Origin size_origin = Origin::assumed;
  Settings settings;

  std::vector<Person> frames;                 ///< the performer in each frame
  std::vector<std::size_t> people;            ///< how many were detected in each frame
  std::multimap<std::size_t, Person> others;  ///< all but the performer, by frame
  std::vector<std::size_t> cuts;              ///< the frames at which another recording or label begins

  FileResidue residue;  ///< such as the depths and the boxes

  /// These two follow from the rest; see `find_poses`.
  Poses poses;
  double size = unseen;  ///< L, as `body_size` gives it

  void find_poses();
  /// The point that is this part, if the model has it.
  std::optional<std::size_t> point_of(Part part) const;
  /// What the trim leaves.
  FrameRange kept() const;
  std::span<const Pose> kept_poses() const { return std::span(poses).subspan(kept().first, kept().count()); }
};

}  // namespace animaudit::landmarks
