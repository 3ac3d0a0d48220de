#pragma once

// Paths are strings with forward slashes. These functions work on the text and never touch the disk.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
/// The way from `base` to `path`; both absolute, or both relative to one folder.
std::string relative(std::string_view path, std::string_view base);

/// What each wildcard stood for, if the whole of `text` fits. `*` and `?` stay within one name, `**/` is any number of
/// folders, and letter case is ignored.
std::optional<std::vector<std::string>> match(std::string_view pattern, std::string_view text);
/// The pattern with its wildcards replaced by `captures`, in order.
std::string fill(std::string_view pattern, const std::vector<std::string>& captures);
/// The wildcards of a pattern, in order.
std::vector<std::string> wildcards(std::string_view pattern);
/// As in .gitignore: a pattern covers what lies under a folder that it matches, and one without a slash applies at
/// any depth.
bool covers(std::string_view pattern, std::string_view path);
/// For names that are no paths: `*` also stands for slashes.
bool name_matches(std::string_view pattern, std::string_view name);

}  // namespace animaudit::path
