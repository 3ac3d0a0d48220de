#pragma once

#include "oracles/formats/landmarks/detections.hpp"
#include "oracles/io/fields.hpp"

// Landmarks in JSON: ours, and those of MMPose, AlphaPose, MediaPipe, YOLO, OpenPose and scripts built on them.
namespace animaudit::landmarks {

enum class Likeness : std::uint8_t { none, possible, certain };

/// By the first bytes of a file.
Likeness json_likeness(std::string_view head);

/// Python writes NaN, which is no JSON. Here it is a point that was not detected.
std::string with_null_for_nan(std::string bytes);

/// These throw io::BadFile and io::ReadError.
Detections read_json(const io::Field& root);
/// The people in a file that holds one frame.
std::vector<Person> read_json_frame(const io::Field& root, Detections& detections);

}  // namespace animaudit::landmarks
