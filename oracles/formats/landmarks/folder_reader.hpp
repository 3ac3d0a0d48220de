#pragma once

#include "oracles/formats/landmarks/detections.hpp"
#include "oracles/io/source.hpp"

// Landmarks with a file for each frame: Pose2Sim's and OpenPose's JSON, YOLO's labels, and MediaPipe's rows in .npy.
namespace animaudit::landmarks {

/// The entries that are numbered files of the commonest kind, by number.
std::vector<std::pair<std::size_t, std::string>> frame_files(const std::vector<io::Entry>& entries);

/// False for OpenPose's own models, whose folders are another kind of asset.
bool is_take_folder(const io::Source& source, const std::string& folder, const std::vector<io::Entry>& entries);

/// Throws io::BadFile and io::ReadError.
Detections read_folder(const io::Source& source, const std::string& folder, const io::Limits& limits);

}  // namespace animaudit::landmarks
