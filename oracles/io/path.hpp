#pragma once

// Paths are strings with forward slashes. These functions work on the text and never touch the disk.

#include <set>
#include <string>
#include <string_view>

namespace animaudit::path {

/// `name` under `folder`, with `.` and `..` resolved. The empty path is ".".
std::string join(std::string_view folder, std::string_view name);
std::string parent(std::string_view path);
std::string_view file_name(std::string_view path);
std::string_view stem(std::string_view path);
/// In lower case and with its dot, or empty.
std::string extension(std::string_view path);
/// Whether `path` is `folder` or lies under it.
bool is_within(std::string_view path, std::string_view folder);
/// Whether `paths` has `folder` itself, or a path that begins with it and a slash.
bool has_any_within(const std::set<std::string>& paths, const std::string& folder);
/// The way from `base` to `path`; both absolute, or both relative to one folder.
std::string relative(std::string_view path, std::string_view base);

}  // namespace animaudit::path
