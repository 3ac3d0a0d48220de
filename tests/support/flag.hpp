#pragma once

#include <cstring>

#include "oracles/io/coding.hpp"
#include "oracles/io/json.hpp"
#include "oracles/model/picture/pictures.hpp"

namespace animaudit::test {

/// Eight pixels square, with a white one in a corner so that it is no plain colour.
inline std::string png_of(std::uint8_t red, std::uint8_t blue) {
  picture::Image image(8, 8);
  std::fill(image.cells.begin(), image.cells.end(), picture::Pixel{red, 0, blue, 255});
  image.cells.front() = {255, 255, 255, 255};
  return picture::to_png(image);
}

/// One textured triangle that slides, with a camera and a light: a glTF with most kinds of field.
struct Flag {
  std::vector<float> colours{1, 0, 0, 1, 0, 0, 1, 0, 0};
  std::vector<float> uvs{0, 0, 1, 0, 0, 1};
  std::vector<float> normals{0, 0, 1, 0, 0, 1, 0, 0, 1};
  std::string image = "data:image/png;base64," + io::base64(png_of(255, 0));

  Json json() const {
    Json file = Json::parse(R"({
      "asset": {"version": "2.0", "generator": "test"}, "scene": 0, "scenes": [{"name": "all", "nodes": [0, 1, 2]}],
      "extensionsUsed": ["KHR_lights_punctual"],
      "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "range": 5.5, "intensity": 2.5, "spot": {"outerConeAngle": 0.6}}]}},
      "nodes": [{"name": "flag", "mesh": 0, "scale": [1.5, 1.5, 1.5]}, {"name": "eye", "camera": 0, "translation": [0.5, 0.5, 3.5]},
                {"name": "lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}}],
      "cameras": [{"type": "perspective", "perspective": {"yfov": 0.7, "znear": 0.3, "zfar": 90.5, "aspectRatio": 1.5}}],
      "meshes": [{"name": "cloth", "primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1, "TEXCOORD_0": 2, "NORMAL": 3}, "material": 0, "mode": 4}]}],
      "materials": [{"name": "Skin", "alphaMode": "MASK", "alphaCutoff": 0.4, "doubleSided": true, "emissiveFactor": [0.5, 0.5, 0.5],
                     "occlusionTexture": {"index": 0, "strength": 0.8},
                     "extensions": {"KHR_materials_sheen": {"sheenRoughnessFactor": 0.6}},
                     "pbrMetallicRoughness": {"metallicFactor": 0.25, "roughnessFactor": 0.8, "baseColorFactor": [0.9, 0.9, 0.9, 0.9],
                       "baseColorTexture": {"index": 0, "texCoord": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0.5], "rotation": 0.5}}}}}],
      "textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071, "magFilter": 9728}],
      "animations": [{"name": "slide", "samplers": [{"input": 4, "output": 5, "interpolation": "LINEAR"}],
                      "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})");
    std::string buffer;
    const auto add = [&](const std::vector<float>& values, std::size_t width, const char* type) {
      file["accessors"].push_back({{"bufferView", file["bufferViews"].size()},
                                   {"componentType", 5126},
                                   {"count", values.size() / width},
                                   {"type", type}});
      file["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", 4 * values.size()}});
      buffer.append(reinterpret_cast<const char*>(values.data()), 4 * values.size());
    };
    file["bufferViews"] = Json::array();
    file["accessors"] = Json::array();
    add({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3, "VEC3");
    add(colours, 3, "VEC3");
    add(uvs, 2, "VEC2");
    add(normals, 3, "VEC3");
    add({0, 1}, 1, "SCALAR");
    add({0, 0, 0, 1, 0, 0}, 3, "VEC3");
    file["images"] = Json::array({{{"uri", image}}});
    file["buffers"] = Json::array(
        {{{"byteLength", buffer.size()}, {"uri", "data:application/octet-stream;base64," + io::base64(buffer)}}});
    return file;
  }
};

}  // namespace animaudit::test
