#include "oracles/formats/rive/document.hpp"

#include "oracles/formats/rive/media.hpp"
#include "oracles/formats/rive/writer.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/image_size.hpp"

namespace animaudit::rive {
namespace {

constexpr std::string_view digest_mark = "sha256:";

std::string digest_of(std::string_view bytes) {
  const bool is_digest = bytes.starts_with(digest_mark) && bytes.size() == digest_mark.size() + 64;
  return is_digest || bytes.empty() ? std::string(bytes) : std::string(digest_mark) + io::sha256(bytes);
}

}  // namespace

Document::Document(Reading reading)
    : file(std::move(reading.file)), scene(load(file)), shared_names(std::make_shared<const Names>(names_of(scene))) {
  if (reading.refusal) {
    verdict.all.push_back(std::move(*reading.refusal));
    return;
  }
  for (const Diagnostic& problem : scene.problems)
    if (problem.kind == faults::refused) verdict.all.push_back(problem);
}

std::size_t Document::keyframe_count() const {
  std::size_t count = 0;
  for (const Artboard& artboard : scene.artboards)
    for (const Animation& animation : artboard.animations)
      for (const Track& track : animation.tracks) count += track.keyframes.size();
  return count;
}

double Document::image_bytes() const {
  double total = 0;
  for (const FileAsset& asset : scene.assets) {
    if (!asset.object->is(Type::ImageAsset)) continue;
    const auto measured = io::image_size(asset.bytes);
    const double declared =
        4 * asset.object->number(Key::DrawableAsset_width) * asset.object->number(Key::DrawableAsset_height);
    total += measured ? measured->decoded_bytes() : declared > 0 ? declared : 0;
  }
  return total;
}

std::string digest_of(const FileAsset& asset) { return digest_of(asset.bytes); }

std::string without_media(const File& file) {
  std::string bytes;
  append_header(bytes, file);
  for (const Object& object : file.objects) {
    if (object.is(Type::FileAssetContents)) {
      append_object(
          bytes, {object.type, {{Key::FileAssetContents_bytes, digest_of(object.text(Key::FileAssetContents_bytes))}}});
    } else {
      append_object(bytes, object);
    }
  }
  return bytes;
}

}  // namespace animaudit::rive
