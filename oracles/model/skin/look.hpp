#pragma once

// How a surface is shaded: its materials, and what its vertices hold beside their places and weights.

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "oracles/asset/residue.hpp"
#include "oracles/io/image.hpp"

namespace animaudit::skin {

/// A few numbers for each element of a surface, or one set for all of them.
struct Attribute {
  enum class Kind : std::uint8_t { amount, direction, coordinates };
  Kind kind = Kind::amount;
  std::size_t width = 0;
  std::vector<float> values;
  /// Nothing in the file draws with it, so packers drop it. A game's own shader may still want it.
  bool is_spare = false;

  std::span<const float> at(std::size_t element) const {
    return std::span(values).subspan(values.size() == width ? 0 : element * width, width);
  }
  bool operator==(const Attribute&) const = default;
};

/// One input of a material, such as its base colour: a factor, times a texture if it has one.
struct MaterialInput {
  std::vector<float> factor;
  Residue texture;
  Attribute coordinates;
  /// The product, if no triangle shows more than one colour of the texture. Packers trade such a texture for a factor
  /// and back.
  Attribute plain;

  bool operator==(const MaterialInput&) const = default;
};

struct Look {
  struct Shader {
    std::string name;
    Residue settings;
    /// Its colour texture, under LoadOptions::is_shown. It has no pixels if the image is absent or cannot be decoded.
    std::shared_ptr<const io::DecodedImage> picture;

    bool operator==(const Shader& other) const { return name == other.name && settings == other.settings; }
  };

  /// The elements are the corners of the triangles. Otherwise they are the vertices.
  bool is_by_corner = false;
  std::vector<Shader> shaders{1};
  std::vector<float> shader_of_element;  ///< empty if all have the first
  std::map<std::string, MaterialInput> inputs;
  std::map<std::string, Attribute> attributes;  ///< by what a person calls them
  /// Where the elements lie on their shaders' pictures, with V counted from the top. Under LoadOptions::is_shown.
  Attribute picture_coordinates;

  const Shader& shader_at(std::size_t element) const {
    return shaders[shader_of_element.empty() ? 0 : static_cast<std::size_t>(shader_of_element[element])];
  }
  bool operator==(const Look&) const = default;
};

/// The attribute whose absence means that the surface is shaded flat. Those of morph targets begin with this too.
inline constexpr const char* normals_name = "normals";

}  // namespace animaudit::skin
