#pragma once

// Follows the numbers by which one part of a glTF names another, since a packer numbers everything anew.

#include "oracles/asset/field_table.hpp"
#include "oracles/formats/gltf/accessors.hpp"
#include "oracles/io/image.hpp"
#include "oracles/model/skin/character.hpp"

namespace animaudit::gltf {

const FieldTable& field_table();

/// A number that names nothing is left as it is, since materials and extensions are not ours to judge.
class References {
 public:
  References(Accessors& data, const skin::Character& character) : data_(data), character_(character) {}

  /// Null if the list has no such item.
  const io::Field* item(const std::string& list, const Json& position);

  /// Adds what the table leaves of `object`, with each reference in it followed.
  void add_rest(std::string_view owner, const Json& object, Residue& residue, const std::string& place = {});

  /// The image and the sampler behind a material's use of a texture, and the rest of that use.
  Json texture_of(const Json& use);
  /// Its first image. Null if it has none.
  const io::DecodedImage* pixels_of(const Json& use);
  /// The same, to outlive the reading. It has no pixels if none of the texture's images can be decoded.
  std::shared_ptr<const io::DecodedImage> picture_of(const Json& use);

  /// For a file with an extension that we cannot follow: the images and the views that nothing has read.
  void add_unread(Residue& residue);

 private:
  Json follow(const std::string& key, const Json& value);
  FieldTable::Resolver resolver();
  std::vector<const io::DecodedImage*> images_of(const Json& use);
  const io::DecodedImage& image(const io::Field& entry);

  Accessors& data_;
  const skin::Character& character_;
  std::map<std::string, io::DecodedImage> images_;  ///< by position
  std::map<const io::DecodedImage*, std::shared_ptr<const io::DecodedImage>> pictures_;
  std::size_t kept_bytes_ = 0;
  bool is_in_material_ = false;
};

}  // namespace animaudit::gltf
