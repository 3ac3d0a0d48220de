#include "oracles/formats/gltf/asset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "oracles/formats/gltf/reading.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/skin/character_asset.hpp"

namespace animaudit::gltf {
namespace {

using io::Field;

struct Chunks {
  std::string_view json;
  std::string_view binary;
  std::vector<std::string_view> others;  ///< with their types
};

Chunks chunks_of(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return {bytes};
  const auto word = [&](std::size_t at) {
    if (at + 4 > bytes.size()) throw DataError("the GLB ends inside a header", faults::syntax);
    std::size_t value = 0;
    for (std::size_t i = 0; i < 4; ++i) value |= std::size_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
    return value;
  };
  if (word(4) != 2) throw DataError(fmt::format("the GLB has version {}, and only 2 is read", word(4)), faults::syntax);
  if (word(8) > bytes.size())
    throw DataError(fmt::format("the GLB is cut short: it declares {} bytes, and has {}", word(8), bytes.size()),
                    faults::syntax);
  bytes = bytes.substr(0, word(8));
  Chunks chunks;
  for (std::size_t at = 12; at < bytes.size(); at += 8 + word(at)) {
    if (at + 8 + word(at) > bytes.size())
      throw DataError(fmt::format("the chunk at byte {} runs past the end of the GLB", at), faults::syntax);
    if (at == 12 && bytes.substr(at + 4, 4) == "JSON") {
      chunks.json = bytes.substr(at + 8, word(at));
    } else if (chunks.binary.empty() && bytes.substr(at + 4, 3) == "BIN") {
      chunks.binary = bytes.substr(at + 8, word(at));
    } else {
      chunks.others.push_back(bytes.substr(at + 4, 4 + word(at)));
    }
  }
  if (chunks.json.empty()) throw DataError("the GLB does not begin with a JSON chunk", faults::syntax);
  chunks.json = chunks.json.substr(0, chunks.json.find_last_not_of('\0') + 1);
  return chunks;
}

std::pair<skin::Character, Residue> read_character(Accessors& data, const Field& root,
                                                   std::vector<Diagnostic>& faults) {
  Reading reading(data, root, faults);
  reading.character.has_looks = data.options().is_compared;
  for (std::size_t i = 0; i < data.list("bufferViews").size(); ++i)
    reading.attempt("buffers", [&] { data.stored_bytes(i); });
  for (std::size_t i = 0; i < data.list("accessors").size(); ++i)
    reading.attempt("accessors", [&] { data.check_accessor(i); });
  read_nodes(reading);
  read_skins(reading);
  read_meshes(reading);
  reading.character.has_undecoded_mesh = reading.undecoded > 0;
  read_vrm(reading);
  read_animations(reading);
  const bool is_sound = std::ranges::none_of(
      faults, [](const Diagnostic& each) { return each.kind == faults::syntax || each.kind == faults::hierarchy; });
  if (is_sound)
    check_humanoid(reading, !io::field(io::field(root.json(), "extensions"), "VRMC_vrm_animation").is_null());
  if (reading.character.has_looks) reading.attempt("the file", [&] { read_residue(reading); });
  return {std::move(reading.character), std::move(reading.residue)};
}

std::unique_ptr<Asset> read_gltf(const io::Source& source, const std::string& path, const LoadOptions& options) {
  const std::string bytes = io::read_file(source, path, options.limits);
  Faults faults;
  std::optional<skin::Character> character;
  Residue residue;
  try {
    const Chunks chunks = chunks_of(bytes);
    const io::JsonFile file(path, std::string(chunks.json));
    if (const Field version = file.root()["asset"]["version"]; !version.text().starts_with("2."))
      version.fail("is not 2.x, the only version that is read");
    Accessors data(source, path, options, file.root(), chunks.binary);
    std::tie(character, residue) = read_character(data, file.root(), faults.all);
    for (const std::string_view chunk : chunks.others) residue.add_bytes("a further chunk of the GLB", chunk);
  } catch (const DataError& error) {
    faults.all.push_back({.message = error.what(), .kind = error.kind});
  } catch (const io::BadFile& error) {
    faults.all.push_back({error.pointer, error.what(), {bytes.starts_with("glTF") ? 0 : error.line}, faults::syntax});
  }
  if (faults.has(faults::syntax) || faults.has(faults::accessor) || faults.has(faults::hierarchy)) character.reset();
  auto import = character ? skin::import_of(source, path, *character, {}, options) : std::nullopt;
  return std::make_unique<skin::CharacterAsset<Faults>>(std::move(faults), std::move(character), std::move(residue),
                                                        options, std::move(import));
}

/// Only the JSON of a GLB is read.
bool names_other_files(const io::Source& source, const std::string& path) {
  constexpr std::size_t header_size = 20;
  std::size_t length = std::min(source.stat(path).size, io::Limits{}.file_bytes);
  if (const std::string head = io::peek(source, path, header_size);
      head.size() == header_size && head.starts_with("glTF")) {
    std::uint32_t json_size = 0;
    std::memcpy(&json_size, &head[12], sizeof json_size);
    length = std::min(length, header_size + json_size);
  }
  const std::string json = unicode::to_plain_utf8(io::peek(source, path, length));
  for (std::size_t at = 0; (at = json.find("\"uri\"", at)) != std::string::npos; at += 5)
    if (json.compare(json.find('"', at + 5) + 1, 5, "data:") != 0) return true;
  return false;
}

}  // namespace

const Format format{.kind = "gltf",
                    .extensions = {".gltf", ".glb", ".vrm", ".vrma"},
                    .recognises = [](std::string_view head) { return head.starts_with("glTF\2"); },
                    .read = read_gltf,
                    .missing_views = skin::CharacterViews::missing,
                    .restore = skin::read_snapshot,
                    .names_its_clips = true,
                    .other_files = OtherFiles{names_other_files, true}};

}  // namespace animaudit::gltf
