#pragma once

// Tells a Lottie file from other JSON and other archives, and unpacks it.

#include <cstdint>
#include <map>
#include <string>

#include "oracles/io/limits.hpp"
#include "oracles/io/source.hpp"

namespace animaudit::lottie {

enum class Packing : std::uint8_t { none, gzip, zip, dot_lottie };

struct Contents {
  Packing packing = Packing::none;
  /// The JSON of each animation, by its name in the archive. Outside an archive the name is empty.
  std::map<std::string, std::string> animations;
  std::map<std::string, std::string> media;  ///< by file name, without folders, as the players find them
  std::vector<std::string> media_paths;
  std::vector<std::string> json_order;            ///< the names of all the JSON members, as the archive has them
  std::map<std::string, std::string> other_json;  ///< such as the manifest, themes and state machines
};

inline constexpr const char* manifest_name = "manifest.json";

/// By its top-level keys, in any order. The text may be damaged, or be only the start of a file.
bool is_lottie_json(std::string_view text);
/// By content alone, in any packing.
bool is_lottie_file(const io::Source& source, const std::string& path, const io::Limits& limits = {});
/// Throws io::ReadError.
Contents unpack(std::string bytes, const io::Limits& limits);

}  // namespace animaudit::lottie
