#pragma once

// What a Lottie file holds.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "oracles/asset/diagnostic.hpp"
#include "oracles/formats/lottie/container.hpp"
#include "oracles/io/image_size.hpp"
#include "oracles/io/json_fwd.hpp"

namespace animaudit::lottie {

struct Marker {
  std::string name;
  double frame = 0;
  double length = 0;
};

/// A layer, a group or a shape: one step of a key path.
struct Element {
  std::string name;
  std::vector<Element> children;
  std::optional<std::size_t> composition;  ///< whose layers are its children
};

struct Composition {
  std::string id;  ///< empty for the animation's own layers
  std::vector<Element> layers;
  bool is_shown = false;  ///< a chain of layers that are not hidden leads to it
};

struct Image {
  std::string id;
  std::string folder;
  std::string file;    ///< empty if it is embedded
  std::string digest;  ///< of its bytes; empty if the file does not hold them
  double width = 0;
  double height = 0;
  std::optional<io::ImageSize> pixels;  ///< of one that the file holds
  bool is_drawn = false;
  bool is_damaged = false;

  bool is_external() const { return digest.empty() && !is_damaged; }
  bool is_packed() const { return !digest.empty() && !file.empty(); }
};

struct Font {
  std::string name;
  std::string family;
  std::string style;
  bool is_packed = false;
  bool is_drawn = false;
};

namespace faults {
inline constexpr std::string_view fatal =
    "fatal";  ///< a player crashes or hangs on it, and does not just draw something else
}  // namespace faults

/// All but `json` is small, and is what code can name.
struct Animation {
  std::string name;    ///< empty unless the file has several
  std::string member;  ///< its path in the archive
  std::string exporter;
  double width = 0;
  double height = 0;
  double fps = 0;
  double first_frame = 0;
  double end_frame = 0;  ///< one past the last
  std::vector<Marker> markers;
  std::vector<Composition> compositions;  ///< its own comes first
  std::vector<Image> images;
  std::vector<Font> fonts;
  bool has_glyphs = false;
  std::size_t keyframes = 0;
  std::vector<Diagnostic> broken_references;
  std::shared_ptr<const Json> json;

  /// The JSON of each composition's layers, in their order.
  std::vector<const Json*> layer_lists() const;
};

struct Document {
  std::uint64_t size = 0;
  Packing packing = Packing::none;
  std::vector<Animation> animations;
  /// Of an archive. A player that does not read the manifest takes the first, or the last that is not the manifest.
  std::string first_json;
  std::string last_json;
  std::map<std::string, std::string> media;
  std::vector<std::string> media_paths;
  std::map<std::string, std::shared_ptr<const Json>> other_json;

  /// The one that a player shows unless code names another.
  const Animation& default_animation() const;
  /// The path, without its ending, at which the manifest says the first animation to play is. Empty without a manifest.
  std::string listed_member() const;
  /// Of all the images, at 4 bytes a pixel.
  double image_bytes() const;
  std::size_t keyframes() const;
};

/// The view of any Lottie file. With a fault, there is no Document.
struct Syntax : Diagnostics {};

/// The key under which a golden keeps the digest of an image, in place of its bytes.
inline constexpr const char* digest_key = "sha256";

/// Throws io::ReadError past a limit.
Document read_document(Contents contents, const io::Limits& limits, Syntax& syntax);
/// "the layer 'Logo'", or "the unnamed layer 3".
std::string title_of_layer(const Json& layer);

}  // namespace animaudit::lottie
