#include "oracles/formats/gltf/asset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "oracles/formats/gltf/chunks.hpp"
#include "oracles/formats/gltf/reading.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/skin/character_asset.hpp"

namespace animaudit::gltf {
namespace {

using io::Field;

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
