#pragma once

// What an FBX holds, in its own units and axes.

#include <set>

#include "oracles/formats/fbx/takes.hpp"
#include "oracles/model/skin/character.hpp"

namespace animaudit::fbx {

/// A node as the file has it. Baking makes a joint of it.
struct Model {
  enum class Inherit : std::uint8_t { without_shear, whole, without_scale };

  const Object* object = nullptr;
  int parent = motion::no_parent;
  Inherit inherit = Inherit::whole;

  bool is_bone() const {
    return object->subclass == "LimbNode" || object->subclass == "Limb" || object->subclass == "Root";
  }
};

/// One slider of a blend shape, which passes through one morph target or, with in-betweens, several.
struct Slider {
  const Object* owner = nullptr;
  std::string_view property;
  double percent_at_rest = 0;
  /// The percentage at which each target is full, ascending, with its number in the surface.
  std::vector<std::pair<double, std::size_t>> stops;

  void set_weights(double percent, std::vector<double>& weights) const;
};

struct Mesh {
  /// With the geometric transform applied. It has influences only if it is skinned, and those sum to 1.
  skin::Surface surface;
  const Object* geometry = nullptr;
  skin::Affine placement;  ///< the geometric transform
  skin::Skin skin;
  std::vector<std::string> target_names;
  std::vector<Slider> sliders;
  std::size_t unweighted = 0;  ///< vertices of its faces, which follow the mesh's own node
  bool has_own_joint = false;  ///< the skin's last joint is the mesh's node, for the vertices without weight
  bool uses_dual_quaternions = false;
  std::set<std::string> stray_users;  ///< the bones and shapes that name a vertex which it lacks
  bool has_open_polygon = false;
};

class Scene {
 public:
  /// `bytes` outlives this. Throws SyntaxError and io::ReadError.
  Scene(std::string_view bytes, const io::Limits& limits);

  Document document;
  std::vector<Model> nodes;
  std::vector<std::size_t> order;  ///< parents first
  std::map<const Object*, std::size_t> node_of;
  std::vector<Mesh> meshes;
  std::vector<Take> takes;
};

/// Nothing for a node without one. Throws SyntaxError and io::ReadError.
std::optional<Mesh> read_mesh(const Scene& scene, std::size_t node);

}  // namespace animaudit::fbx
