#include "oracles/project/unity/assets.hpp"

#include <re2/re2.h>

#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/tree.hpp"

namespace animaudit::unity {
namespace {

std::string guid_in_meta(const io::Source& source, const std::string& meta) {
  constexpr std::size_t head_size = 256;
  static const RE2 line(R"(guid: *"?([0-9a-f]{32}))", RE2::Latin1);
  std::string guid;
  if (!RE2::PartialMatch(io::peek(source, meta, head_size), line, &guid))
    RE2::PartialMatch(io::text_if_any(source, meta), line, &guid);
  return guid;
}

/// A `.meta` without its file is no asset. But large art is often kept outside git, while its `.meta` is in it.
bool is_often_left_out(const std::string& path) {
  static const std::set<std::string> own{".anim", ".controller", ".overridecontroller", ".playable", ".cs"};
  return !own.contains(path::extension(path));
}

}  // namespace

Assets::Assets(const io::Source& source, const std::string& root) {
  std::set<std::string> present;
  const project::Tree whole{.source = source};
  for (const char* folder : {"Assets", "Packages"}) {
    whole.walk(path::join(root, folder), [&](const std::string& path, const io::Entry& entry) {
      if (path.ends_with(".meta")) {
        if (const std::string owner = path.substr(0, path.rfind('.'));
            present.contains(owner) || is_often_left_out(owner))
          paths_[guid_in_meta(source, path)] = owner;
      } else {
        present.insert(path);
        if (entry.type == io::EntryType::file) files_[path::extension(path)].push_back(path);
      }
      return !entry.name.ends_with('~');
    });
  }
  paths_.erase("");
}

std::optional<std::string> Assets::path_of(const std::string& guid) const {
  const auto found = paths_.find(guid);
  return found != paths_.end() ? std::optional(found->second) : std::nullopt;
}

const std::vector<std::string>& Assets::with_extension(const std::string& extension) const {
  static const std::vector<std::string> none;
  const auto found = files_.find(extension);
  return found != files_.end() ? found->second : none;
}

std::set<std::string> guids_in(std::string_view text) {
  constexpr std::string_view label = "guid: ";
  constexpr std::size_t guid_size = 32;
  std::set<std::string> guids;
  for (std::size_t at = text.find(label); at != std::string_view::npos; at = text.find(label, at + 1))
    guids.emplace(text.substr(at + label.size(), guid_size));
  return guids;
}

}  // namespace animaudit::unity
