#pragma once

// Optical markers, as TRC and C3D files hold them.

#include "oracles/asset/file_residue.hpp"
#include "oracles/formats/tensor/content.hpp"
#include "oracles/io/array.hpp"

namespace animaudit::tensor {

struct Markers {
  std::vector<std::string> names;
  double fps = 0;
  std::vector<motion::Vec3> points;  ///< frame after frame; NaN where a marker was not seen
  Residue settings;                  ///< such as the unit
  SeriesBuilder others;              ///< such as the analog channels
  std::vector<std::string> outputs;  ///< the points that are no places, and are among `others`
};

/// These throw SyntaxError.
Markers read_trc(std::string bytes);
Markers read_c3d(std::string_view bytes);

/// The arrays of the form `positions`, as loose points, which `hints` is set to say. Gaps are bridged, and a marker
/// that is never seen is left out; `remarks` tells of both.
Arrays to_arrays(Markers markers, Hints& hints, std::vector<std::string>& remarks, MarkerTracks& found);

}  // namespace animaudit::tensor
