#include "oracles/io/path.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "oracles/io/platform.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::path {
namespace {

/// The "/" that begins an absolute path, or on Windows its "C:/" or "//server/share/". Empty for a relative one.
std::string_view root_of(std::string_view path) {
  if (platform::is_windows && path.size() > 1 && path[1] == ':' && (path.size() == 2 || path[2] == '/'))
    return path.substr(0, 3);
  if (platform::is_windows && path.starts_with("//")) {
    const std::size_t share = path.find('/', 2);
    const std::size_t end = share == std::string_view::npos ? share : path.find('/', share + 1);
    return end == std::string_view::npos ? path : path.substr(0, end + 1);
  }
  return path.substr(0, path.starts_with('/') ? 1 : 0);
}

/// A path as its root and its names, with `.` and `..` resolved.
struct Parts {
  explicit Parts(std::string_view path) { follow(path); }

  void follow(std::string_view path) {
    const std::string_view new_root = root_of(path);
    if (!new_root.empty()) names.clear();
    // On Windows, a path that begins with one slash stays on its drive.
    if (!new_root.empty() && (root.empty() || new_root != "/")) root = new_root;
    if (!root.empty() && root.back() != '/') root += '/';
    for (const std::string_view name : text::split(path.substr(new_root.size()), '/')) {
      if (name == ".." && !names.empty() && names.back() != "..") {
        names.pop_back();
      } else if (!name.empty() && name != "." && (name != ".." || root.empty())) {
        names.push_back(name);
      }
    }
  }

  std::string whole() const {
    std::string path = root;
    for (const std::string_view name : names) path.append(name) += '/';
    if (!names.empty()) path.pop_back();
    return path.empty() ? "." : path;
  }

  std::string root;
  std::vector<std::string_view> names;
};

/// Whether it is names alone, with nothing to resolve and no drive.
bool is_plain(std::string_view path) {
  if (path.empty() || path.front() == '.' || path.back() == '/') return false;
  char before = '\0';
  return std::ranges::none_of(path, [&](char each) {
    return (std::exchange(before, each) == '/' && (each == '.' || each == '/')) || each == ':' || each == '\\';
  });
}

}  // namespace

std::string join(std::string_view folder, std::string_view name) {
  // Nearly every call is of this kind, and needs no list of names.
  if (is_plain(name) && name.front() != '/' && (folder == "." || is_plain(folder)))
    return folder == "." ? std::string(name) : std::string(folder).append("/").append(name);
  if (name == "." && is_plain(folder)) return std::string(folder);
  if (const std::size_t slash = folder.rfind('/'); name == ".." && is_plain(folder) && slash > 0)
    return slash == std::string_view::npos ? "." : std::string(folder.substr(0, slash));
  Parts parts(folder);
  parts.follow(name);
  return parts.whole();
}

std::string parent(std::string_view path) { return join(path, ".."); }

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view stem(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.rfind('.'));
}

std::string extension(std::string_view path) { return text::to_lower(file_name(path).substr(stem(path).size())); }

bool is_within(std::string_view path, std::string_view folder) {
  if (folder == ".") return path != ".." && !path.starts_with("../") && root_of(path).empty();
  if (!path.starts_with(folder)) return false;
  const std::string_view rest = path.substr(folder.size());
  return rest.empty() || folder.ends_with('/') || (rest.front() == '/' && is_within(rest.substr(1), "."));
}

bool has_any_within(const std::set<std::string>& paths, const std::string& folder) {
  const auto next = paths.lower_bound(folder + '/');
  return paths.contains(folder) || (next != paths.end() && next->starts_with(folder + '/'));
}

std::string relative(std::string_view path, std::string_view base) {
  Parts way(path);
  const Parts from(base);
  const auto [down, up] = std::mismatch(way.names.begin(), way.names.end(), from.names.begin(), from.names.end());
  // No way leads between two drives, or back from a folder whose name is not known.
  if (way.root != from.root || (up != from.names.end() && *up == "..")) return std::string(path);
  way.root.clear();
  way.names.erase(way.names.begin(), down);
  way.names.insert(way.names.begin(), static_cast<std::size_t>(from.names.end() - up), "..");
  return way.whole();
}

}  // namespace animaudit::path
