#pragma once

// Measures what a corrective layer did to a motion.

#include "checks/context.hpp"
#include "oracles/model/motion/capsules.hpp"
#include "oracles/model/motion/roughness.hpp"

namespace animaudit::checks {

extern const Option capsule_table;
extern const Option collision_mesh;
extern const Option dead_band;

/// One motion with corrections off and on, measured once for all the rules of the contract.
struct Correction {
  Correction(const motion::Clip& without, const motion::Clip& with, Context& context);

  /// Null, with an error reported, if the two sides are not the same motion.
  static const Correction* of(const motion::Clip& off, const motion::Clip& on, Context& context);

  /// Joints go by their position in `on`, and lengths are in the S of `off`.
  motion::Path path_off(std::size_t joint) const { return motion::path_of(off, twins[joint]); }
  motion::Path path_on(std::size_t joint) const { return motion::path_of(on, joint, off.size()); }
  motion::Path path(std::size_t joint) const { return motion::difference(path_on(joint), path_off(joint)); }

  /// Jitter and penetration, off and on, as a clause.
  std::string figures() const;

  const motion::Clip& off;
  const motion::Clip& on;
  std::string mismatch;
  std::vector<std::size_t> twins;
  double band = 0;  ///< S a frame squared
  /// Each pair is off, then on.
  std::vector<std::array<std::size_t, 2>> reversals;
  std::array<std::vector<motion::Capsule>, 2> capsules;
  std::optional<std::array<motion::Penetration, 2>> penetration;
  bool is_by_mesh = false;  ///< then a depth is a percentage of its triangles
  std::optional<double> tolerance;
  std::string shape_fault;  ///< why declared capsules or a mesh cannot be used
};

/// Those that the configuration gives the clip. Throws std::invalid_argument if it lacks one of their joints.
std::vector<motion::Capsule> configured_capsules(const motion::Clip& clip, const Context& context);

}  // namespace animaudit::checks
