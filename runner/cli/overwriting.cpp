#include "runner/cli/overwriting.hpp"

#include "oracles/io/coding.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/project/tree.hpp"
#include "runner/workspace/discovery.hpp"

namespace animaudit::runner {
namespace {

const Format* format_in_a_search(const Workspace& workspace, const std::string& path) {
  return format_of_file(workspace.source(), path, false, [&] { return workspace.load_options(path); });
}

/// An earlier report may mention landmarks, and is still no take.
bool holds_asset(const Workspace& workspace, const std::string& path) {
  if (format_in_a_search(workspace, path) != nullptr) return true;
  const Format* format = identify(workspace, path).format;
  return format != nullptr &&
         !is_damaged(LoadedFile(workspace.source(), path, *format, workspace.load_options(path)).views());
}

bool is_named_by_asset_in(const Workspace& workspace, const std::string& folder, const std::string& name) {
  constexpr std::uint64_t most_read = 16 * io::mebibyte;
  for (const io::Entry& entry : project::entries_of(workspace.source(), folder)) {
    const std::string neighbour = path::join(folder, entry.name);
    const Format* format = entry.type == io::EntryType::file ? format_in_a_search(workspace, neighbour) : nullptr;
    if (format == nullptr || !format->has_content_elsewhere()) continue;
    const std::string bytes = io::peek(workspace.source(), neighbour, std::min(most_read, entry.size));
    if (bytes.find(name) != std::string::npos || bytes.find(io::percent_encoded_path(name)) != std::string::npos)
      return true;
  }
  return false;
}

}  // namespace

bool is_asset_or_part_of_one(const Workspace& workspace, const std::string& path) {
  if (workspace.source().stat(path).type != io::EntryType::file) return false;
  const std::string name(path::file_name(path));
  const std::string folder = path::parent(path);
  return holds_asset(workspace, path) || is_named_by_asset_in(workspace, folder, name) ||
         is_named_by_asset_in(workspace, path::join(folder, ".."), name);
}

}  // namespace animaudit::runner
