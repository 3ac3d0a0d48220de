#include "oracles/io/path.hpp"

#include "oracles/io/platform.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::path {
namespace {

std::string tidy(const std::filesystem::path& path) {
  std::string text = platform::portable_path(path.lexically_normal());
  if (text.size() > 1 && text.back() == '/') text.pop_back();
  return text.empty() ? "." : text;
}

/// Whether it is names alone, with nothing to resolve and no drive.
bool is_plain(std::string_view path) {
  return !path.empty() && path.front() != '.' && path.back() != '/' && path.find("/.") == std::string_view::npos &&
         path.find("//") == std::string_view::npos && path.find_first_of(":\\") == std::string_view::npos;
}

}  // namespace

std::string join(std::string_view folder, std::string_view name) {
  // Nearly every call is of this kind, and the library takes microseconds for it.
  if (is_plain(name) && name.front() != '/' && (folder == "." || is_plain(folder)))
    return folder == "." ? std::string(name) : std::string(folder).append("/").append(name);
  if (name == "." && is_plain(folder)) return std::string(folder);
  if (const std::size_t slash = folder.rfind('/'); name == ".." && is_plain(folder) && slash > 0)
    return slash == std::string_view::npos ? "." : std::string(folder.substr(0, slash));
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

bool has_any_within(const std::set<std::string>& paths, const std::string& folder) {
  const auto next = paths.lower_bound(folder + '/');
  return paths.contains(folder) || (next != paths.end() && next->starts_with(folder + '/'));
}

std::string relative(std::string_view path, std::string_view base) {
  const auto way = platform::native_path(path).lexically_relative(platform::native_path(base));
  return way.empty() ? std::string(path) : tidy(way);  // empty between two drives
}

}  // namespace animaudit::path
