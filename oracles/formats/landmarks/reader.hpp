#pragma once

#include "oracles/formats/landmarks/take.hpp"
#include "oracles/io/fields.hpp"

// Telling and reading landmarks in any layout.
namespace animaudit::landmarks {

/// Whether files with this one's extension can hold landmarks.
bool has_landmark_extension(std::string_view path);

/// By its content. A search passes over a file with one frame, which is a picture's landmarks, unless it was named.
bool is_take_file(const io::Source& source, const std::string& path, bool is_named, const io::Limits& limits);

/// A file or a folder. Throws io::BadFile if it is damaged, and io::ReadError if it is unreadable or is no take.
Take read_take(const io::Source& source, const std::string& path, const Settings& settings, const io::Limits& limits);

}  // namespace animaudit::landmarks
