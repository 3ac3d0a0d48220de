#include "oracles/project/engine/engine.hpp"

#include <array>

#include "oracles/io/path.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/tree.hpp"

namespace animaudit::engine {

bool Engine::is_at(const io::Source& source, const std::string& folder) const {
  return project::has_entry(source, folder, marker) &&
         (word_in_marker.empty() ||
          io::text_if_any(source, path::join(folder, marker)).find(word_in_marker) != std::string::npos);
}

std::optional<std::string> Engine::root_above(const io::Source& source, std::string folder) const {
  for (; !is_at(source, folder); folder = path::join(folder, "..")) {
    // Where the source has no identity for a folder, the way up would never end.
    constexpr std::size_t longest_path = 4096;
    const std::string identity = source.identity(folder);
    if (path::parent(identity) == identity || project::has_entry(source, folder, ".git") ||
        folder.size() > longest_path)
      return std::nullopt;
  }
  return folder;
}

std::span<const Engine* const> engines() {
  static constexpr std::array all{&bevy_engine, &godot_engine, &three_engine, &unity_engine};
  return all;
}

}  // namespace animaudit::engine
