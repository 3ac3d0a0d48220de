#include "oracles/archives.hpp"

#include <algorithm>

#include "oracles/formats.hpp"
#include "oracles/formats/lottie/container.hpp"
#include "oracles/io/archive.hpp"
#include "oracles/io/compression.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/text.hpp"

namespace animaudit {
namespace {

constexpr std::string_view unpack_it = "unpack it and check that, or add it to `exclude`";
constexpr Foreign with_animation{"the animation files in an archive", unpack_it};
constexpr Foreign unseen{"this archive to its end, and it may hold animation", unpack_it};
constexpr Foreign damaged_zip{"an archive that is damaged or cut short", "restore it, or add it to `exclude`"};
constexpr std::size_t member_head = 4096;

bool is_animation(std::string_view name, std::string_view head) {
  if (name.find("__MACOSX") != std::string_view::npos) return false;
  return is_named_as_animation(name) || (name.ends_with(".json") && lottie::is_lottie_json(head));
}

std::optional<Foreign> look_into_zip(const io::Source& source, const std::string& path) try {
  const auto archive = std::make_shared<io::Archive>(source, path);
  for (const auto& [name, member] : archive->members()) {
    std::string head(name.ends_with(".json") ? member_head : 0, '\0');
    if (!head.empty()) head.resize(archive->open(name)->read(head));
    if (is_animation(name, head)) return with_animation;
  }
  return std::nullopt;
} catch (const io::ReadError&) {
  return io::peek(source, path, 2) == "PK" ? std::optional(damaged_zip) : std::nullopt;
}

/// A tar has no list of its members, so each run could afford only the start of a large one.
std::optional<Foreign> look_into_tar(const io::Source& source, const std::string& path) {
  constexpr std::size_t most_read = 64 * io::mebibyte;
  constexpr std::size_t block = 512;
  constexpr std::size_t longest_name = 100;
  constexpr std::size_t mark_offset = 257;
  std::string bytes = io::peek(source, path, std::min<std::uint64_t>(most_read, source.stat(path).size));
  const bool is_read_whole = bytes.size() < most_read;
  if (bytes.starts_with(io::gzip_magic)) bytes = io::gunzip_start(bytes, most_read);
  const std::string_view tar = bytes;
  for (std::size_t at = 0; at + block <= tar.size(); at += block) {
    if (!tar.substr(at + mark_offset).starts_with("ustar")) continue;
    std::string_view name = tar.substr(at, longest_name);
    name = name.substr(0, name.find('\0'));
    const std::string_view head = tar.substr(at + block, member_head);
    // A Unity package keeps each asset's name in a file beside it.
    if (name.ends_with("/pathname")) name = head.substr(0, head.find_first_of(std::string_view("\0\n", 2)));
    if (is_animation(name, head)) return with_animation;
  }
  return is_read_whole && tar.size() < most_read ? std::nullopt : std::optional(unseen);
}

}  // namespace

std::optional<Foreign> archived_animation(const io::Source& source, const std::string& path) {
  const std::string name = text::to_lower(path);
  const auto ends_in = [&](std::initializer_list<std::string_view> endings) {
    return std::any_of(endings.begin(), endings.end(), [&](std::string_view ending) { return name.ends_with(ending); });
  };
  if (ends_in({".zip", ".apkm", ".apks", ".appx", ".ipa", ".jar", ".msix", ".nupkg", ".war", ".whl", ".xapk"}))
    return look_into_zip(source, path);
  if (ends_in({".tar", ".tar.gz", ".tgz", ".unitypackage"})) return look_into_tar(source, path);
  return ends_in({".7z", ".rar", ".tar.xz", ".tar.bz2", ".tar.zst"}) ? std::optional(unseen) : std::nullopt;
}

}  // namespace animaudit
