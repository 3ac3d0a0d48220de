#pragma once

#include <string>
#include <string_view>

namespace animaudit::io {

/// Replaces the file in one step, making its folders: a reader sees the old bytes or the new. Throws UserError.
void write_atomically(const std::string& path, std::string_view bytes);
/// Removes a file, then each folder above it that this leaves empty, up to `keep`. Throws UserError.
void remove_file(const std::string& path, const std::string& keep);
/// Whether both paths lead to one file, through any kind of link.
bool is_same_file(const std::string& a, const std::string& b);

}  // namespace animaudit::io
