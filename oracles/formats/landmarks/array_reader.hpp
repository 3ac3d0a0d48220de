#pragma once

#include "oracles/formats/landmarks/detections.hpp"
#include "oracles/io/array.hpp"

// Landmarks in numpy's files: RTMLib's arrays stacked over time, and MediaPipe's.
namespace animaudit::landmarks {

/// By the arrays' names and shapes alone, so their data may be absent.
bool may_hold_landmarks(const npy::Arrays& arrays);
/// Whether they have keypoints that were saved as a pickle.
bool holds_pickled_landmarks(const npy::Arrays& arrays);

/// Throws io::ReadError.
Detections read_array_take(const npy::Arrays& arrays);

}  // namespace animaudit::landmarks
