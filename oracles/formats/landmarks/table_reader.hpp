#pragma once

#include "oracles/formats/landmarks/detections.hpp"
#include "oracles/formats/landmarks/json_reader.hpp"

// Landmarks in a table: CSV, wide or long, and Sports2D's TRC. The readers throw io::BadFile and io::ReadError.
namespace animaudit::landmarks {

/// By the first bytes of a file.
Likeness csv_likeness(std::string_view head);
Detections read_csv_take(const std::string& path, std::string bytes);

/// Whether a TRC file's markers lie in a picture, as against 3D MoCap.
bool is_flat_trc(std::string_view head);
Detections read_trc(const std::string& path, std::string bytes);

}  // namespace animaudit::landmarks
