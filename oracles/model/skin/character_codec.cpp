#include "oracles/model/skin/character_codec.hpp"

#include <algorithm>
#include <bit>

#include "oracles/asset/numbers.hpp"
#include "oracles/io/cbor.hpp"
#include "oracles/io/json_whole.hpp"
#include "oracles/io/varint.hpp"

// The bytes are a block of CBOR, which can hold names in any encoding, and then the arrays that it names by number.
namespace animaudit::skin {
namespace {

Json stored_affine(const Affine& affine) {
  Json numbers = Json::array();
  for (std::size_t i = 0; i < 12; ++i) numbers.push_back(i < 9 ? affine.axes[i / 3][i % 3] : affine.origin[i % 3]);
  return numbers;
}

Json stored_quat(Quat q) { return Json::array({q.w, q.x, q.y, q.z}); }
Json stored_vec3(Vec3 v) { return Json::array({v.x, v.y, v.z}); }
Quat restored_quat(const Json& json) {
  return {json.at(0).get<double>(), json.at(1).get<double>(), json.at(2).get<double>(), json.at(3).get<double>()};
}
Vec3 restored_vec3(const Json& json, std::size_t first = 0) {
  return {json.at(first).get<double>(), json.at(first + 1).get<double>(), json.at(first + 2).get<double>()};
}
Affine restored_affine(const Json& json) {
  return {{restored_vec3(json), restored_vec3(json, 3), restored_vec3(json, 6)}, restored_vec3(json, 9)};
}

class CharacterWriter {
 public:
  std::string write(const Character& character) && {
    Json index{{"basis", stored_quat(character.basis)},
               {"bones_are_assumed", character.bones_are_assumed},
               {"goes_by_file_name", character.goes_by_file_name},
               {"properties", character.properties}};
    for (const char* list : {"nodes", "skins", "surfaces", "rigid_meshes", "props", "animations"})
      index[list] = Json::array();
    for (const Node& node : character.nodes)
      index["nodes"].push_back({{"name", node.name},
                                {"parent", node.parent},
                                {"translation", stored_vec3(node.rest.translation)},
                                {"rotation", stored_quat(node.rest.rotation)},
                                {"scale", stored_vec3(node.rest.scale)},
                                {"role", node.role},
                                {"is_in_scene", node.is_in_scene},
                                {"morph_names", node.morph_names},
                                {"morph_weights", node.morph_weights},
                                {"properties", node.properties}});
    for (const Skin& skin : character.skins) {
      Json& entry = index["skins"].emplace_back(Json{{"joints", skin.joints}, {"binds", Json::array()}});
      for (const Affine& bind : skin.inverse_binds) entry["binds"].push_back(stored_affine(bind));
    }
    for (const Surface& surface : character.surfaces) index["surfaces"].push_back(store(surface));
    for (const Surface& surface : character.rigid_meshes) index["rigid_meshes"].push_back(store(surface));
    for (const Prop& prop : character.props)
      index["props"].push_back(
          {{"node", prop.node}, {"mesh", prop.mesh}, {"placement", stored_affine(prop.placement)}});
    for (const Animation& animation : character.animations) index["animations"].push_back(store(animation));

    if (character.has_looks) index["looks"] = store_looks(character);
    const std::string values = numbers_.write(index);
    std::string packed;
    Json::to_cbor(index, packed);
    std::string bytes;
    io::append_block(bytes, packed);
    return bytes + values;
  }

 private:
  /// Channels mostly share their times, so an array that is already there is not stored again.
  std::size_t store(const std::vector<float>& values) {
    const std::string_view bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
    const auto [entry, is_new] = known_.emplace(bytes, numbers_.arrays.size());
    if (is_new) numbers_.arrays.push_back({.make_values = [&values] { return values; }});
    return entry->second;
  }

  Json store(const Surface& surface) {
    Json morphs = Json::array();
    for (const std::vector<float>& morph : surface.morphs) morphs.push_back(store(morph));
    Numbers::Array& corners = numbers_.arrays.emplace_back();
    for (const std::uint32_t corner : surface.triangles) corners.values.push_back(std::bit_cast<float>(corner));
    const std::size_t triangles = numbers_.arrays.size() - 1;
    return {{"name", surface.name},
            {"node", surface.node},
            {"primitive", surface.primitive},
            {"skin", surface.skin},
            {"positions", store(surface.positions)},
            {"triangles", triangles},
            {"influences", surface.influences},
            {"joints", store(surface.joints)},
            {"weights", store(surface.weights)},
            {"morphs", morphs},
            {"morphs_follow_pose", surface.morphs_follow_pose},
            {"colour", surface.material.colour},
            {"is_textured", surface.material.is_textured},
            {"material", surface.material.name},
            {"image", surface.material.image},
            {"finish", surface.material.finish},
            {"glow", surface.material.glow ? Json(*surface.material.glow) : Json()}};
  }

  Json store(const Attribute& attribute) {
    return Json::array(
        {static_cast<int>(attribute.kind), attribute.width, store(attribute.values), attribute.is_spare});
  }

  Json store(const Look& look) {
    Json shaders = Json::array();
    for (const Look::Shader& shader : look.shaders)
      shaders.push_back(Json::array({shader.name, shader.settings.stored()}));
    Json inputs = Json::object();
    for (const auto& [name, input] : look.inputs)
      inputs[name] =
          Json::array({store(input.factor), input.texture.stored(), store(input.coordinates), store(input.plain)});
    Json attributes = Json::object();
    for (const auto& [name, attribute] : look.attributes) attributes[name] = store(attribute);
    return {{"is_by_corner", look.is_by_corner},
            {"shaders", shaders},
            {"shader_of_element", store(look.shader_of_element)},
            {"inputs", inputs},
            {"attributes", attributes}};
  }

  Json store_looks(const Character& character) {
    Json looks{{"nodes", Json::array()}, {"surfaces", Json::array()}};
    for (const Node& node : character.nodes) looks["nodes"].push_back(node.residue.stored());
    for (const std::vector<Surface>* list : {&character.surfaces, &character.rigid_meshes})
      for (const Surface& surface : *list) looks["surfaces"].push_back(store(surface.look));
    return looks;
  }

  Json store(const Channel& channel) {
    return Json::array({channel.node, static_cast<int>(channel.path), static_cast<int>(channel.interpolation),
                        store(channel.times), store(channel.values)});
  }

  Json store(const Animation& animation) {
    Json entry{{"name", animation.name},
               {"duration", animation.duration},
               {"channels", Json::array()},
               {"properties", Json::object()}};
    for (const Channel& channel : animation.channels) entry["channels"].push_back(store(channel));
    for (const auto& [name, channel] : animation.properties) entry["properties"][name] = store(channel);
    return entry;
  }

  Numbers numbers_;
  std::map<std::string_view, std::size_t> known_;
};

class CharacterReader {
 public:
  explicit CharacterReader(std::string_view bytes)
      : index_(io::parse_cbor(io::take_block(bytes))), numbers_(Numbers::read(index_, bytes)) {}

  Character read() && {
    character_.basis = restored_quat(index_.at("basis"));
    character_.bones_are_assumed = index_.at("bones_are_assumed").get<bool>();
    character_.goes_by_file_name = index_.at("goes_by_file_name").get<bool>();
    index_.at("properties").get_to(character_.properties);
    for (const Json& entry : index_.at("nodes")) character_.nodes.push_back(node(entry));
    demand(character_.sort_nodes().empty(), "its nodes form no tree");
    for (const Json& entry : index_.at("skins")) {
      Skin& skin = character_.skins.emplace_back();
      for (const Json& joint : entry.at("joints")) skin.joints.push_back(below(joint, character_.nodes.size()));
      for (const Json& bind : entry.at("binds")) skin.inverse_binds.push_back(restored_affine(bind));
      demand(skin.joints.size() == skin.inverse_binds.size(), "its bind matrices do not fit its joints");
    }
    for (const Json& entry : index_.at("surfaces")) character_.surfaces.push_back(surface(entry, true));
    for (const Json& entry : index_.at("rigid_meshes")) character_.rigid_meshes.push_back(surface(entry, false));
    for (const Json& entry : index_.at("props"))
      character_.props.push_back({below(entry.at("node"), character_.nodes.size()),
                                  below(entry.at("mesh"), character_.rigid_meshes.size()),
                                  restored_affine(entry.at("placement"))});
    for (const Json& entry : index_.at("animations")) character_.animations.push_back(animation(entry));
    if (index_.contains("looks")) read_looks(index_["looks"]);
    return std::move(character_);
  }

 private:
  static void demand(bool holds, const char* otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
  }
  static std::size_t below(const Json& number, std::size_t count) {
    demand(io::whole_in(number) < count, "it names a part that it does not have");
    return io::whole_in(number);
  }
  const std::vector<float>& array(const Json& number) const {
    return numbers_.arrays[below(number, numbers_.arrays.size())].values;
  }

  static Node node(const Json& entry) {
    Node node{{.name = entry.at("name").get<std::string>(),
               .parent = io::whole_in<int>(entry.at("parent")),
               .rest = {restored_vec3(entry.at("translation")), restored_quat(entry.at("rotation")),
                        restored_vec3(entry.at("scale"))},
               .role = entry.at("role").get<std::string>()},
              entry.at("is_in_scene").get<bool>()};
    entry.at("morph_names").get_to(node.morph_names);
    entry.at("morph_weights").get_to(node.morph_weights);
    entry.at("properties").get_to(node.properties);
    return node;
  }

  Surface surface(const Json& entry, bool is_skinned) const {
    Surface surface{
        .name = entry.at("name").get<std::string>(),
        .node = is_skinned ? below(entry.at("node"), character_.nodes.size()) : 0,
        .primitive = io::whole_in(entry.at("primitive")),
        .skin = is_skinned ? below(entry.at("skin"), character_.skins.size()) : 0,
        .positions = array(entry.at("positions")),
        .influences = io::whole_in<std::uint16_t>(entry.at("influences")),
        .joints = array(entry.at("joints")),
        .weights = array(entry.at("weights")),
        .morphs_follow_pose = is_skinned && entry.at("morphs_follow_pose").get<bool>(),
        .material = {
            entry.at("colour").get<std::array<double, 4>>(), entry.at("is_textured").get<bool>(), entry.at("material"),
            entry.at("image"), entry.at("finish"),
            entry.at("glow").is_null() ? std::nullopt : std::optional(entry["glow"].get<std::array<double, 3>>())}};
    for (const float corner : array(entry.at("triangles")))
      surface.triangles.push_back(std::bit_cast<std::uint32_t>(corner));
    for (const Json& morph : entry.at("morphs")) {
      const std::vector<float>& moves = surface.morphs.emplace_back(array(morph));
      demand(moves.empty() || moves.size() == surface.positions.size(), "a morph target does not fit its mesh");
    }
    demand(std::all_of(surface.triangles.begin(), surface.triangles.end(),
                       [&](std::uint32_t corner) { return corner < surface.vertex_count(); }),
           "its triangles do not fit its vertices");
    demand(
        surface.has_whole_weights() && !(surface.morphs_follow_pose && character_.skins[surface.skin].joints.empty()),
        "its weights do not fit its vertices and joints");
    return surface;
  }

  Attribute attribute(const Json& entry, std::size_t elements) const {
    Attribute attribute{static_cast<Attribute::Kind>(below(entry.at(0), 3)), io::whole_in<std::uint16_t>(entry.at(1)),
                        array(entry.at(2)), entry.at(3).get<bool>()};
    demand((attribute.values.size() == attribute.width || attribute.values.size() == attribute.width * elements) &&
               (attribute.kind != Attribute::Kind::direction || attribute.width >= 3),
           "an attribute does not fit its mesh");
    return attribute;
  }

  Look look(const Json& entry, const Surface& surface) const {
    Look look{entry.at("is_by_corner").get<bool>(), {}, array(entry.at("shader_of_element"))};
    const std::size_t elements = look.is_by_corner ? surface.triangles.size() : surface.vertex_count();
    for (const Json& shader : entry.at("shaders"))
      look.shaders.push_back({shader.at(0), Residue::restore(shader.at(1))});
    const auto is_shader = [&](float each) { return each >= 0 && each < static_cast<float>(look.shaders.size()); };
    demand(!look.shaders.empty() && (look.shader_of_element.empty() || look.shader_of_element.size() == elements) &&
               std::all_of(look.shader_of_element.begin(), look.shader_of_element.end(), is_shader),
           "its materials do not fit its mesh");
    for (const auto& item : entry.at("inputs").items()) {
      const Json& input = item.value();
      look.inputs[item.key()] = {array(input.at(0)), Residue::restore(input.at(1)), attribute(input.at(2), elements),
                                 attribute(input.at(3), elements)};
    }
    for (const auto& item : entry.at("attributes").items()) {
      look.attributes[item.key()] = attribute(item.value(), elements);
      demand(!item.key().starts_with(normals_name) || look.attributes[item.key()].width >= 3,
             "its normals are no directions");
    }
    return look;
  }

  void read_looks(const Json& looks) {
    character_.has_looks = true;
    for (std::size_t i = 0; i < character_.nodes.size(); ++i)
      character_.nodes[i].residue = Residue::restore(looks.at("nodes").at(i));
    std::size_t position = 0;
    for (std::vector<Surface>* list : {&character_.surfaces, &character_.rigid_meshes})
      for (Surface& surface : *list) surface.look = look(looks.at("surfaces").at(position++), surface);
  }

  Channel channel(const Json& entry, bool has_node) const {
    Channel channel{has_node ? below(entry.at(0), character_.nodes.size()) : 0,
                    static_cast<Channel::Path>(below(entry.at(1), Channel::path_names.size())),
                    static_cast<Channel::Interpolation>(below(entry.at(2), 3)), array(entry.at(3)), array(entry.at(4))};
    const auto is_out_of_order = [](float a, float b) { return !(a < b); };
    demand(!channel.times.empty() && std::isfinite(channel.times.front()) && std::isfinite(channel.times.back()) &&
               std::adjacent_find(channel.times.begin(), channel.times.end(), is_out_of_order) == channel.times.end(),
           "its key times are not valid");
    const std::size_t due = channel.path == Channel::Path::rotation  ? 4
                            : channel.path == Channel::Path::weights ? std::max<std::size_t>(channel.width(), 1)
                                                                     : 3;
    demand(channel.width() == due, "its keys do not fit their times");
    return channel;
  }

  Animation animation(const Json& entry) const {
    Animation animation{.name = entry.at("name").get<std::string>(), .duration = entry.at("duration").get<double>()};
    demand(animation.duration >= 0 && std::isfinite(animation.duration), "the length of a clip is not valid");
    for (const Json& each : entry.at("channels")) animation.channels.push_back(channel(each, true));
    for (const auto& item : entry.at("properties").items())
      animation.properties.emplace(item.key(), channel(item.value(), false));
    return animation;
  }

  Json index_;
  Numbers numbers_;
  Character character_;
};

}  // namespace

std::string encode_character(const Character& character) { return CharacterWriter().write(character); }
Character decode_character(std::string_view bytes) { return CharacterReader(bytes).read(); }

}  // namespace animaudit::skin
