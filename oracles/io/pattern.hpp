#pragma once

// The wildcard patterns that settings use for paths and names.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::pattern {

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

}  // namespace animaudit::pattern
