#pragma once

// The options of the tensor format.

#include <atomic>
#include <map>
#include <memory>
#include <optional>

#include "oracles/io/array.hpp"
#include "oracles/model/motion/motion.hpp"

namespace animaudit::tensor {

using npy::Array;
using npy::Arrays;
using npy::Shape;
using npy::SyntaxError;

/// What the configuration, or a layout of the table, says of a tensor file.
struct Hints {
  std::string form = "auto";
  std::map<std::string, std::string> keys;  ///< our name for an array, to the file's
  std::optional<double> fps;
  std::vector<motion::Joint> skeleton;
  bool is_scalar_last = false;
  std::optional<double> layout_fps;  ///< for a file that stores no rate
  motion::World world;
  std::string translation;  ///< "smpl", "smplx" or "pelvis"; empty if the shapes must tell
  bool is_pickled = false;
  bool is_npz = false;
};

/// The shape that every SMPL body is given.
struct BodyShape {
  std::vector<double> betas;
  /// Set, from any thread, once a body has taken it.
  std::shared_ptr<std::atomic<bool>> was_taken = std::make_shared<std::atomic<bool>>();
};

}  // namespace animaudit::tensor
