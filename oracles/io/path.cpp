#include "oracles/io/path.hpp"

#include <algorithm>

#include "oracles/io/platform.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::path {
namespace {

std::string tidy(const std::filesystem::path& path) {
  std::string text = platform::portable_path(path.lexically_normal());
  if (text.size() > 1 && text.back() == '/') text.pop_back();
  return text.empty() ? "." : text;
}

/// The wildcard that `pattern` starts with, or nothing.
std::string_view leading_wildcard(std::string_view pattern) {
  for (const std::string_view wildcard : {"**/", "**", "*", "?"})
    if (pattern.starts_with(wildcard)) return wildcard;
  return {};
}

bool match_from(std::string_view pattern, std::string_view text, std::vector<std::string_view>& captures) {
  for (; !pattern.empty() && leading_wildcard(pattern).empty(); pattern.remove_prefix(1), text.remove_prefix(1))
    if (text.empty() || text::to_lower(pattern.front()) != text::to_lower(text.front())) return false;
  if (pattern.empty()) return text.empty();

  const std::string_view wildcard = leading_wildcard(pattern);
  const std::size_t reach = wildcard.size() > 1 ? text.size() : std::min(text.find('/'), text.size());
  for (std::size_t length = 0; length <= reach; ++length) {
    if (wildcard == "?" && length != 1) continue;
    if (wildcard == "**/" && length > 0 && text[length - 1] != '/') continue;
    captures.push_back(text.substr(0, length));
    if (match_from(pattern.substr(wildcard.size()), text.substr(length), captures)) return true;
    captures.pop_back();
  }
  return false;
}

bool fits(std::string_view pattern, std::string_view text) {
  std::vector<std::string_view> captures;
  return match_from(pattern, text, captures);
}

}  // namespace

std::string join(std::string_view folder, std::string_view name) {
  return tidy(platform::native_path(folder) / platform::native_path(name));
}

std::string parent(std::string_view path) { return join(path, ".."); }

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view stem(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.rfind('.'));
}

std::string extension(std::string_view path) { return text::to_lower(file_name(path).substr(stem(path).size())); }

bool is_within(std::string_view path, std::string_view folder) {
  if (folder == ".") return path != ".." && !path.starts_with("../") && !path.starts_with('/');
  if (!path.starts_with(folder)) return false;
  const std::string_view rest = path.substr(folder.size());
  return rest.empty() || folder.ends_with('/') || (rest.front() == '/' && is_within(rest.substr(1), "."));
}

std::string relative(std::string_view path, std::string_view base) {
  const auto way = platform::native_path(path).lexically_relative(platform::native_path(base));
  return way.empty() ? std::string(path) : tidy(way);  // empty between two drives
}

std::optional<std::vector<std::string>> match(std::string_view pattern, std::string_view text) {
  std::vector<std::string_view> captures;
  if (!match_from(pattern, text, captures)) return std::nullopt;
  return std::vector<std::string>(captures.begin(), captures.end());
}

std::string fill(std::string_view pattern, const std::vector<std::string>& captures) {
  std::string filled;
  for (auto capture = captures.begin(); !pattern.empty();) {
    const std::string_view wildcard = leading_wildcard(pattern);
    filled += wildcard.empty() || capture == captures.end() ? pattern.substr(0, 1) : std::string_view(*capture++);
    pattern.remove_prefix(std::max<std::size_t>(1, wildcard.size()));
  }
  return filled;
}

std::vector<std::string> wildcards(std::string_view pattern) {
  std::vector<std::string> found;
  while (!pattern.empty()) {
    const std::string_view wildcard = leading_wildcard(pattern);
    if (!wildcard.empty()) found.emplace_back(wildcard);
    pattern.remove_prefix(std::max<std::size_t>(1, wildcard.size()));
  }
  return found;
}

bool covers(std::string_view pattern, std::string_view path) {
  if (pattern.ends_with('/')) pattern.remove_suffix(1);
  if (pattern == ".") return true;
  const bool anchored = pattern.find('/') != std::string_view::npos;
  if (pattern.starts_with("./")) pattern.remove_prefix(1);
  if (pattern.starts_with('/')) pattern.remove_prefix(1);
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = path.find('/', end + 1);
    const std::string_view ancestor = path.substr(0, end);
    if (fits(pattern, anchored ? ancestor : file_name(ancestor))) return true;
  }
  return false;
}

bool name_matches(std::string_view pattern, std::string_view name) {
  const auto without_slashes = [](std::string_view text) {
    std::string flat(text);
    std::replace(flat.begin(), flat.end(), '/', '\0');
    return flat;
  };
  return fits(without_slashes(pattern), without_slashes(name));
}

}  // namespace animaudit::path
