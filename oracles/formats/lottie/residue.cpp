#include "oracles/formats/lottie/residue.hpp"

#include <fmt/core.h>

#include <set>

#include "oracles/asset/companions.hpp"
#include "oracles/formats/lottie/schema.hpp"
#include "oracles/io/image.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::embedded {
std::string_view lottie_fields();
}

namespace animaudit::lottie {
namespace {

void add_manifest(const Document& document, const Json& manifest, Residue& residue) {
  field_table().add_rest("manifest", manifest, residue, "the manifest:");
  const bool has_several = document.animations.size() > 1;
  if (has_several) residue.add("the manifest: the default animation", document.default_animation().name);
  for (const Json& listed : items(manifest, "animations"))
    field_table().add_rest(
        "listed", listed, residue,
        has_several ? fmt::format("the manifest, on {}:", text::quoted(word(listed, "id"))) : "the manifest:");
}

}  // namespace

const FieldTable& field_table() {
  static const FieldTable table(embedded::lottie_fields());
  return table;
}

Residue residue_of(const Document& document, const io::Source& source, const std::string& path,
                   const LoadOptions& options) {
  Residue residue;
  for (const auto& [name, json] : document.other_json) {
    if (name == manifest_name) {
      add_manifest(document, *json, residue);
    } else {
      residue.add(name + ":", *json);
    }
  }
  std::set<std::string_view> images;
  for (const Animation& animation : document.animations) {
    for (const Image& image : animation.images) {
      images.insert(path::file_name(image.file));
      if (!image.is_external()) continue;
      std::optional<std::string> bytes = read_companion(source, path, image.folder + image.file, options);
      if (!bytes) bytes = read_companion(source, path, image.file, options);
      if (bytes)
        residue.add(fmt::format("the image {} beside it", text::quoted(image.file)), io::decode_image(*bytes).digest);
    }
    for (const Json& font : items(field(*animation.json, "fonts"), "list"))
      if (const auto bytes = read_companion(source, path, word(font, "fPath"), options))
        residue.add_bytes(fmt::format("the font {} beside it", text::quoted(word(font, "fPath"))), *bytes);
  }
  for (const auto& [name, bytes] : document.media)
    if (!images.contains(name)) residue.add_bytes("the member " + text::quoted(name), bytes);
  return residue;
}

}  // namespace animaudit::lottie
