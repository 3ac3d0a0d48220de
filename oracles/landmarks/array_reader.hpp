#pragma once

#include "oracles/landmarks/detections.hpp"
#include "oracles/tensor/array.hpp"

// Landmarks in numpy's files: RTMLib's arrays stacked over time, and MediaPipe's.
namespace animaudit::landmarks {

/// By the arrays' names and shapes alone, so their data may be absent.
bool may_hold_landmarks(const tensor::Arrays& arrays);
/// Whether they have keypoints that were saved as a pickle.
bool holds_pickled_landmarks(const tensor::Arrays& arrays);

/// Throws io::ReadError.
Detections read_array_take(const tensor::Arrays& arrays);

}  // namespace animaudit::landmarks
