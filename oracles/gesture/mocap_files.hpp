#pragma once

#include "oracles/gesture/babel.hpp"
#include "oracles/gesture/sources.hpp"

// The files that serve as MoCap: our JSON, BVH and AMASS. Everything here throws io::BadFile.
namespace animaudit::gesture {

/// Where SMPL's joints have the parts that we measure.
inline constexpr std::array<std::pair<landmarks::Part, std::size_t>, 8> smpl_joints{{{landmarks::left_shoulder, 16},
                                                                                     {landmarks::right_shoulder, 17},
                                                                                     {landmarks::left_elbow, 18},
                                                                                     {landmarks::right_elbow, 19},
                                                                                     {landmarks::left_wrist, 20},
                                                                                     {landmarks::right_wrist, 21},
                                                                                     {landmarks::neck, 12},
                                                                                     {landmarks::head, 15}}};

Recording read_mocap(const io::Field& root, const SourceSettings& settings);
Recording read_bvh_mocap(std::string_view bytes, const SourceSettings& settings, const io::Limits& limits);
/// Each label's `clip` is a path here. Clips at another rate are resampled to that of the first.
Recording read_amass_mocap(const io::Source& source, const std::vector<Label>& segments, SourceSettings settings,
                           const io::Limits& limits);

}  // namespace animaudit::gesture
