#pragma once

// A Rive file, read and assembled.

#include "oracles/formats/rive/names.hpp"
#include "oracles/formats/rive/reader.hpp"

namespace animaudit::rive {

/// The view of every .riv that has bytes: whether the official web runtime loads it.
struct Verdict : Diagnostics {};

/// A file with everything that follows from it. It is the view of a file that loads.
class Document {
 public:
  /// Throws io::ReadError at a limit.
  explicit Document(std::string bytes, const io::Limits& limits = {}) : Document(read(std::move(bytes), limits)) {}
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  bool loads() const { return verdict.all.empty(); }
  std::size_t keyframe_count() const;
  /// What the images take once decoded, at four bytes a pixel.
  double image_bytes() const;

  File file;
  Verdict verdict;
  Scene scene;
  std::shared_ptr<const Names> shared_names;  ///< for what outlives the document
  const Names& names = *shared_names;
  std::size_t size = file.store->bytes().size();

 private:
  explicit Document(Reading reading);
};

/// An embedded asset's digest. A snapshot holds that in place of the bytes.
std::string digest_of(const FileAsset& asset);
/// The file with each embedded asset replaced by its digest.
std::string without_media(const File& file);

}  // namespace animaudit::rive
