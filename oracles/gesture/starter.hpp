#pragma once

#include "oracles/gesture/files.hpp"

// The files that a new gesture project begins with.
namespace animaudit::gesture {

Json starter_defaults(const std::vector<std::string>& gestures);
/// MoCap of quiet breathing.
Json starter_idle();
Json to_json(const Manifest& manifest);

/// The gesture that each recording in the project's `video` and `mocap` is named after.
std::vector<std::string> recorded_gestures(const io::Source& source, const std::string& project);

}  // namespace animaudit::gesture
