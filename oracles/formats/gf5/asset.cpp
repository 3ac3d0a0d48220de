#include "oracles/formats/gf5/asset.hpp"

#include "oracles/asset/field_table.hpp"
#include "oracles/io/fields.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/motion/families.hpp"
#include "oracles/model/skin/character_asset.hpp"

namespace animaudit::embedded {
std::string_view gf5_fields();
}

namespace animaudit::gf5 {
namespace {

using namespace skin;

/// A SMPL point (x, y, z) is (-x, z, y) there.
constexpr Quat gf5_frame{0, 0, std::numbers::sqrt2 / 2, std::numbers::sqrt2 / 2};

Vec3 read_vec3(const io::Field& field) {
  const auto [x, y, z] = field.tuple<3>();
  return {x, y, z};
}

void append_floats(std::vector<float>& values, std::initializer_list<double> more) {
  for (const double value : more) values.push_back(static_cast<float>(value));
}

std::size_t node_named(const Character& character, const io::Field& name) {
  const auto found = std::find_if(character.nodes.begin(), character.nodes.end(),
                                  [&](const Node& node) { return node.name == name.text(); });
  if (found == character.nodes.end()) name.fail("names no joint");
  return static_cast<std::size_t>(found - character.nodes.begin());
}

Character read_block_character(const io::Field& root) {
  Character character{.skins = {{}}, .basis = gf5_frame};
  const std::vector<io::Field> joints = root["skeleton"]["joints"].items();
  for (const io::Field& joint : joints)
    character.nodes.push_back(
        {{.name = joint["name"].text(),
          .parent = joint["parent"].number() == -1 ? motion::no_parent
                                                   : static_cast<int>(joint["parent"].count(0, joints.size() - 1)),
          .rest = {read_vec3(joint["translation"])},
          .place = joint.place()}});
  if (!character.sort_nodes().empty()) root["skeleton"]["joints"].fail("has a joint that is its own ancestor");
  const Pose rest = pose_at(character, nullptr, 0);
  for (std::size_t j = 0; j < joints.size(); ++j) {
    character.skins[0].joints.push_back(j);
    character.skins[0].inverse_binds.push_back(rest.world[j].inverse());
  }
  for (const io::Field& part : root["rigid_parts"].items()) {
    const std::size_t joint = node_named(character, part["joint"]);
    Surface& surface = character.surfaces.emplace_back(
        Surface{.name = part["name"].text(), .node = joint, .primitive = character.surfaces.size(), .influences = 1});
    if (part.has("color")) {
      // The file has sRGB bytes, and a Material is linear.
      constexpr double gamma = 2.2;
      const Vec3 colour = read_vec3(part["color"]) * (1.0 / 255);
      for (std::size_t channel = 0; channel < 3; ++channel)
        surface.material.colour[channel] = std::pow(std::clamp(colour[channel], 0.0, 1.0), gamma);
    }
    for (const io::Field& vertex : part["vertices"].items()) {
      const Vec3 point = rest.world[joint] * read_vec3(vertex);
      append_floats(surface.positions, {point.x, point.y, point.z});
    }
    if (surface.positions.empty()) part["vertices"].fail("is empty");
    surface.joints.assign(surface.vertex_count(), static_cast<float>(joint));
    surface.weights.assign(surface.vertex_count(), 1);
    for (const io::Field& face : part["faces"].items()) {
      if (face.items().size() != 3) face.fail("must be a triangle");
      for (const io::Field& corner : face.items())
        surface.triangles.push_back(static_cast<std::uint32_t>(corner.count(0, surface.vertex_count() - 1)));
    }
  }
  return character;
}

Quat read_rotation_matrix(const io::Field& rows) {
  if (rows.items().size() != 3) rows.fail("must be a 3 x 3 matrix");
  Affine matrix;
  for (std::size_t i = 0; i < 9; ++i) matrix.axes[i % 3][i / 3] = read_vec3(rows.items()[i / 3])[i % 3];
  const Trs trs = matrix.decomposed();
  if (!(length(trs.scale - Vec3{1, 1, 1}) < 0.01) || std::abs(matrix.determinant() - 1) > 0.01)
    rows.fail("is no rotation");
  return trs.rotation;
}

/// The file has no skeleton, so it plays on a stand-in for SMPL's.
Character read_keyframed_motion(const io::Field& root) {
  Character character{.basis = gf5_frame, .bones_are_assumed = true};
  for (const motion::Joint& joint : motion::known_skeleton("smpl-24"))
    character.nodes.push_back({{joint.name, joint.parent, {rotate(gf5_frame, joint.rest.translation)}}});
  character.sort_nodes();
  Animation& animation = character.animations.emplace_back(Animation{root.find("name") ? root["name"].text() : "",
                                                                     {{0, Channel::Path::translation}},
                                                                     root["duration_sec"].non_negative()});
  for (const io::Field& name : root["joint_order"].items()) {
    animation.channels.push_back({node_named(character, name)});
    character.nodes[animation.channels.back().node].place = name.place();
  }
  // Each keyframe holds a key of every channel.
  for (Channel& channel : animation.channels) channel.place = root["keyframes"].place();
  for (const io::Field& key : root["keyframes"].items()) {
    const auto time = static_cast<float>(key["time_sec"].non_negative());
    if (!animation.channels[0].times.empty() && time <= animation.channels[0].times.back())
      key["time_sec"].fail("must be later than the key before");
    const std::vector<io::Field> matrices = key["local_rotation_matrices"].items();
    if (matrices.size() + 1 != animation.channels.size())
      key["local_rotation_matrices"].fail("must have one matrix for each joint of joint_order");
    for (Channel& channel : animation.channels) channel.times.push_back(time);
    const Vec3 offset = read_vec3(key["root_offset"]);
    append_floats(animation.channels[0].values, {offset.x, offset.y, offset.z});
    for (std::size_t j = 0; j < matrices.size(); ++j) {
      const Quat q = read_rotation_matrix(matrices[j]);
      append_floats(animation.channels[j + 1].values, {q.x, q.y, q.z, q.w});
    }
  }
  if (animation.channels[0].times.empty()) root["keyframes"].fail("is empty");
  return character;
}

std::unique_ptr<Asset> read_gf5(const io::Source& source, const std::string& path, const LoadOptions& options) {
  try {
    const io::JsonFile file(path, io::read_file(source, path, options.limits));
    static const FieldTable table(embedded::gf5_fields());
    const bool is_character = file.root().has("asset_format");
    Residue residue;
    table.add_rest(is_character ? "character" : "motion", file.root().json(), residue, "the file:");
    return std::make_unique<CharacterAsset<Syntax>>(
        Syntax{}, is_character ? read_block_character(file.root()) : read_keyframed_motion(file.root()),
        std::move(residue), options);
  } catch (const io::BadFile& fault) {
    return std::make_unique<CharacterAsset<Syntax>>(Syntax{{{{.message = fault.what(), .place = {fault.line}}}}},
                                                    std::nullopt, Residue{}, options);
  }
}

bool is_gf5(std::string_view text) {
  return text.find("\"gf5_rigid_character\"") != std::string_view::npos ||
         text.find("\"gf5_keyframed_motion\"") != std::string_view::npos;
}

/// The key that tells it may come last. A file that cannot be read is taken for one, so that it gets a finding.
bool claims(const io::Source& source, const std::string& path, bool /*is_named*/, const LoadOptions& /*options*/) try {
  return is_gf5(unicode::to_plain_utf8(io::read_file(source, path)));
} catch (const io::ReadError&) {
  return true;
}

}  // namespace

const Format format{.kind = "gf5",
                    .recognises = is_gf5,
                    .read = read_gf5,
                    .missing_views = skin::CharacterViews::missing,
                    .restore = skin::read_snapshot,
                    .names_its_clips = true,
                    .shared = SharedEndings{{".asset.json", ".motion.json"}, claims}};

}  // namespace animaudit::gf5
