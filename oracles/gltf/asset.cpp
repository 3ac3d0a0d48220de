#include "oracles/gltf/asset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "oracles/gltf/accessors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/skin/character_asset.hpp"

namespace animaudit::gltf {
namespace {

using io::Field;
using skin::Channel;
using Kind = Fault::Kind;

/// The validator's, which admits rotations that were quantised to bytes.
constexpr double unit_slack = 0.00769;

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

Chunks chunks_of(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return {bytes};
  const auto word = [&](std::size_t at) {
    if (at + 4 > bytes.size()) throw DataError("the GLB ends inside a header", Kind::syntax);
    std::size_t value = 0;
    for (std::size_t i = 0; i < 4; ++i) value |= std::size_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
    return value;
  };
  if (word(4) != 2) throw DataError(fmt::format("the GLB has version {}, and only 2 is read", word(4)), Kind::syntax);
  if (word(8) > bytes.size())
    throw DataError(fmt::format("the GLB is cut short: it declares {} bytes, and has {}", word(8), bytes.size()),
                    Kind::syntax);
  bytes = bytes.substr(0, word(8));
  Chunks chunks;
  for (std::size_t at = 12; at < bytes.size(); at += 8 + word(at)) {
    if (at + 8 + word(at) > bytes.size())
      throw DataError(fmt::format("the chunk at byte {} runs past the end of the GLB", at), Kind::syntax);
    if (at == 12 && bytes.substr(at + 4, 4) == "JSON") chunks.json = bytes.substr(at + 8, word(at));
    if (chunks.binary.empty() && bytes.substr(at + 4, 3) == "BIN") chunks.binary = bytes.substr(at + 8, word(at));
  }
  if (chunks.json.empty()) throw DataError("the GLB does not begin with a JSON chunk", Kind::syntax);
  chunks.json = chunks.json.substr(0, chunks.json.find_last_not_of('\0') + 1);
  return chunks;
}

std::string name_in(const Field& field) {
  return field.has("name") && field["name"].json().is_string() ? field["name"].json().get<std::string>() : "";
}

template <class Numbers>
skin::Affine affine_at(const Numbers& m, std::size_t first) {
  const auto column = [&](std::size_t c) {
    return skin::Vec3{m[first + 4 * c], m[first + 4 * c + 1], m[first + 4 * c + 2]};
  };
  return {{column(0), column(1), column(2)}, column(3)};
}

std::vector<std::uint32_t> as_triangles(std::vector<std::uint32_t> indices, std::size_t mode) {
  enum Mode : std::uint8_t { list = 4, strip, fan };
  if (mode == list) return indices;
  std::vector<std::uint32_t> triangles;
  for (std::size_t i = 0; mode > list && i + 2 < indices.size(); ++i)
    triangles.insert(triangles.end(), {indices[mode == fan ? 0 : i], indices[i + 1 + (mode == strip ? i % 2 : 0)],
                                       indices[i + 2 - (mode == strip ? i % 2 : 0)]});
  return triangles;
}

class Reader {
 public:
  Reader(Accessors& data, std::vector<Fault>& faults) : data_(data), faults_(faults) {}

  /// One fault costs only the item that has it, so that the others are reported too.
  template <class Read>
  void attempt(const std::string& subject, Read read) {
    try {
      read();
    } catch (const DataError& error) {
      if (error.kind == Kind::undecoded) ++undecoded_;
      add(error.kind, subject,
          error.kind == Kind::undecoded ? fmt::format("{} was not checked in full: {}", subject, error.what())
                                        : error.what());
    } catch (const io::BadFile& error) {
      add(Kind::syntax, error.pointer, error.what());
    }
  }

  skin::Character run() && {
    for (std::size_t i = 0; i < data_.list("bufferViews").size(); ++i) attempt("buffers", [&] { data_.check_view(i); });
    for (std::size_t i = 0; i < data_.list("accessors").size(); ++i)
      attempt("accessors", [&] { data_.check_accessor(i); });
    const std::vector<Field>& nodes = data_.list("nodes");
    character_.nodes.resize(nodes.size());
    character_.skins.resize(data_.list("skins").size());
    for (std::size_t i = 0; i < nodes.size(); ++i) attempt("nodes", [&] { read_node(nodes[i], i); });
    if (const std::vector<std::size_t> lost = character_.sort_nodes(); !lost.empty())
      add(Kind::hierarchy, character_.label(lost.front()),
          fmt::format("the node {} is its own ancestor, or hangs under one that is", character_.label(lost.front())));
    undecoded_ = 0;
    for (std::size_t i = 0; i < character_.skins.size(); ++i)
      attempt("skins", [&] { read_skin(data_.list("skins")[i], character_.skins[i]); });
    for (std::size_t i = 0; i < nodes.size(); ++i)
      attempt("the mesh of " + character_.label(i), [&] { read_surfaces(nodes[i], i); });
    character_.has_undecoded_mesh = undecoded_ > 0;
    for (const Field& animation : data_.list("animations")) {
      undecoded_ = 0;
      attempt("animations", [&] { read_animation(animation); });
      if (undecoded_ > 0) character_.animations.back().is_decoded = false;
    }
    return std::move(character_);
  }

 private:
  void add(Kind kind, const std::string& subject, const std::string& message, std::size_t count = 0) {
    if (said_.insert(message).second) faults_.push_back({kind, subject, message, 0, count});
  }

  void read_node(const Field& entry, std::size_t position) {
    skin::Node& node = character_.nodes[position];
    node.name = name_in(entry);
    for (const Field& child : entry.find("children") ? entry["children"].items() : std::vector<Field>{})
      if (const int other =
              std::exchange(character_.nodes[data_.index(child, "nodes")].parent, static_cast<int>(position));
          other != motion::no_parent)
        add(Kind::hierarchy, "#" + child.json().dump(),
            fmt::format("node {} is a child of both node {} and node {}", child.number(), other, position));
    if (const auto matrix = entry.find("matrix")) node.rest = affine_at(matrix->tuple<16>(), 0).decomposed();
    for (const auto& [key, part] :
         {std::pair("translation", &node.rest.translation), std::pair("scale", &node.rest.scale)})
      for (std::size_t axis = 0; axis < 3 && entry.has(key); ++axis) (*part)[axis] = entry[key].tuple<3>()[axis];
    if (!entry.has("rotation")) return;
    const auto [x, y, z, w] = entry["rotation"].tuple<4>();
    const double size = length(skin::Quat{w, x, y, z});
    if (std::abs(size - 1) > unit_slack)
      add(Kind::unit_rotation, character_.label(position),
          fmt::format("the rest rotation of {} has length {}", character_.label(position), text::figure(size)));
    if (size > 0) node.rest.rotation = motion::normalised({w, x, y, z});
  }

  void read_skin(const Field& entry, skin::Skin& skin) {
    for (const Field& joint : entry["joints"].items()) {
      skin.joints.push_back(data_.index(joint, "nodes"));
      skin.inverse_binds.emplace_back();
    }
    if (!entry.has("inverseBindMatrices")) return;
    const Elements matrices = data_.read(entry["inverseBindMatrices"]);
    const std::string subject = "skin " + entry.key();
    if (matrices.width != 16)
      return add(Kind::bind_matrix, subject, fmt::format("the bind matrices of {} are not 4 x 4", subject));
    if (matrices.count() < skin.joints.size())
      return add(Kind::bind_matrix, subject,
                 fmt::format("{} has {} joints and {} bind matrices", subject, skin.joints.size(), matrices.count()));
    for (std::size_t j = 0; j < skin.joints.size(); ++j) {
      const float* m = &matrices.values[16 * j];
      const std::string joint = character_.label(skin.joints[j]);
      if (!(std::abs(m[3]) + std::abs(m[7]) + std::abs(m[11]) + std::abs(m[15] - 1) < 1e-4F))
        add(Kind::bind_matrix, joint,
            fmt::format("the bind matrix of {} has the bottom row {} {} {} {}, and not 0 0 0 1; it may be row-major",
                        joint, m[3], m[7], m[11], m[15]));
      skin.inverse_binds[j] = affine_at(m, 0);
      if (skin.inverse_binds[j].is_singular())
        add(Kind::bind_matrix, joint, fmt::format("the bind matrix of {} is singular or not finite", joint));
    }
  }

  void read_surfaces(const Field& node, std::size_t position) {
    if (!node.has("mesh")) return;
    const Field& mesh = data_.list("meshes")[data_.index(node["mesh"], "meshes")];
    if (!node.has("skin")) return;
    const std::vector<Field> primitives = mesh["primitives"].items();
    for (std::size_t p = 0; p < primitives.size(); ++p) {
      skin::Surface surface{.name = character_.label(position) + (p > 0 ? fmt::format("/{}", p) : ""),
                            .node = position,
                            .primitive = p,
                            .skin = data_.index(node["skin"], "skins")};
      if (const auto weights = node.find("weights") ? node.find("weights") : mesh.find("weights"))
        surface.morph_weights = weights->numbers();
      read_primitive(primitives[p], surface);
      character_.surfaces.push_back(std::move(surface));
    }
  }

  void read_primitive(const Field& primitive, skin::Surface& surface) {
    const Field attributes = primitive["attributes"];
    std::map<std::string, Elements> unpacked;
    const auto draco = extension_of(primitive, {"KHR_draco_mesh_compression"});
    if (draco) std::tie(unpacked, surface.triangles) = data_.read_draco(primitive, *draco);
    std::optional<std::size_t> vertices;
    const auto read = [&](const Field& from, const std::string& name, std::size_t width) {
      if (!from.has(name) && !unpacked.contains(name))
        throw DataError(fmt::format("the skinned mesh {} has no {}", surface.name, name));
      Elements elements =
          unpacked.contains(name) && &from == &attributes ? std::move(unpacked[name]) : data_.read(from[name], width);
      if (elements.width != width || elements.count() != vertices.value_or(elements.count()))
        throw DataError(fmt::format("the {} of {} does not have one element for each vertex", name, surface.name));
      vertices = elements.count();
      return elements;
    };
    std::vector<std::pair<Elements, Elements>> sets;
    while (sets.empty() || attributes.has(fmt::format("JOINTS_{}", sets.size())) ||
           attributes.has(fmt::format("WEIGHTS_{}", sets.size())))
      sets.emplace_back(read(attributes, fmt::format("JOINTS_{}", sets.size()), 4),
                        read(attributes, fmt::format("WEIGHTS_{}", sets.size()), 4));
    surface.positions =
        attributes.has("POSITION") ? read(attributes, "POSITION", 3).values : std::vector<float>(3 * *vertices);
    if (!std::all_of(surface.positions.begin(), surface.positions.end(),
                     [](float value) { return std::abs(value) < 1e15F; }))
      throw DataError(fmt::format("a vertex of {} is at NaN or infinity", surface.name));
    surface.influences = 4 * sets.size();
    surface.weight_step = sets.front().second.step;
    for (std::size_t i = 0; i < *vertices * surface.influences; ++i) {
      const auto& [joints, weights] = sets[i / 4 % sets.size()];
      const float joint = joints.values[i / surface.influences * 4 + i % 4];
      surface.joints.push_back(joint >= 0 ? joint : 1e9F);
      surface.weights.push_back(weights.values[i / surface.influences * 4 + i % 4]);
    }
    for (const Field& target : primitive.find("targets") ? primitive["targets"].items() : std::vector<Field>{})
      surface.morphs.push_back(target.has("POSITION") ? read(target, "POSITION", 3).values : std::vector<float>{});
    if (!draco) {
      std::vector<std::uint32_t> indices =
          primitive.has("indices") ? data_.read_indices(primitive["indices"]) : std::vector<std::uint32_t>(*vertices);
      if (!primitive.has("indices")) std::iota(indices.begin(), indices.end(), 0U);
      surface.triangles = as_triangles(std::move(indices), count_or(primitive, "mode", 4));
    }
    for (const std::uint32_t corner : surface.triangles)
      if (corner >= *vertices)
        throw DataError(
            fmt::format("{} has a triangle on vertex {}, and {} vertices", surface.name, corner, *vertices));
  }

  void read_animation(const Field& entry) {
    skin::Animation& animation = character_.animations.emplace_back(skin::Animation{name_in(entry)});
    const std::string name = animation.name.empty() ? "#" + entry.key() : animation.name;
    const std::vector<Field> samplers = entry["samplers"].items();
    std::map<double, std::vector<float>> times;
    for (const Field& sampler : samplers) {
      if (times.contains(sampler["input"].number())) continue;
      attempt("the animation " + name, [&] {
        check_times(times[sampler["input"].number()] = data_.read(sampler["input"], 1).values, name, animation);
      });
    }
    for (const Field& channel : entry["channels"].items()) {
      attempt("the animation " + name, [&] {
        if (samplers.empty()) entry["samplers"].fail("is empty");
        const Field& sampler = samplers[channel["sampler"].count(0, samplers.size() - 1)];
        if (const auto& keys = times[sampler["input"].number()]; !keys.empty())
          read_channel(channel["target"], sampler, keys, name, animation);
      });
    }
  }

  void check_times(const std::vector<float>& times, const std::string& name, skin::Animation& animation) {
    std::vector<std::size_t> wrong;
    for (std::size_t i = 0; i < times.size(); ++i) {
      if (times[i] < 0 || !std::isfinite(times[i]) || (i > 0 && times[i] <= times[i - 1])) wrong.push_back(i);
      if (wrong.empty()) animation.duration = std::max<double>(animation.duration, times[i]);
    }
    if (wrong.empty()) return;
    animation.is_playable = false;
    const std::size_t i = wrong.front();
    add(Kind::key_times, name,
        fmt::format("in the animation {}, key {} is at {} s{}", name, i, times[i],
                    i > 0 ? fmt::format(", after one at {} s", times[i - 1]) : ""),
        wrong.size());
  }

  void read_channel(const Field& target, const Field& sampler, const std::vector<float>& times, const std::string& name,
                    skin::Animation& animation) {
    static const std::vector<std::string> paths{"translation", "rotation", "scale", "weights"};
    static const std::vector<std::string> kinds{"STEP", "LINEAR", "CUBICSPLINE"};
    const auto path = std::find(paths.begin(), paths.end(), target["path"].text());
    if (!target.has("node") || path == paths.end()) return;
    const auto kind = std::find(kinds.begin(), kinds.end(),
                                sampler.has("interpolation") ? sampler["interpolation"].one_of(kinds) : "LINEAR");
    Channel channel{data_.index(target["node"], "nodes"), static_cast<Channel::Path>(path - paths.begin()),
                    static_cast<Channel::Interpolation>(kind - kinds.begin()), times};
    const std::size_t width = channel.path == Channel::Path::rotation  ? 4
                              : channel.path == Channel::Path::weights ? 1
                                                                       : 3;
    const std::size_t per_key = channel.interpolation == Channel::Interpolation::cubic ? 3 : 1;
    data_.spend(static_cast<double>(times.size()));
    channel.values = data_.read(sampler["output"], width).values;
    const std::size_t due = times.size() * per_key * width;
    const std::string joint = character_.label(channel.node);
    if (width == 1 ? channel.values.size() % due != 0 : channel.values.size() != due)
      throw DataError(fmt::format("in the animation {}, the {} of {} has {} values for {} keys", name, *path, joint,
                                  channel.values.size() / width, times.size()));
    for (std::size_t key = 0; width == 4 && key < times.size(); ++key) {
      const float* q = &channel.values[4 * (key * per_key + per_key / 2)];
      const double size = length(skin::Quat{q[3], q[0], q[1], q[2]});
      if (!(std::abs(size - 1) > unit_slack)) continue;
      add(Kind::unit_rotation, fmt::format("{}/{}", name, joint),
          fmt::format("in the animation {}, the rotation of {} has length {} at key {}", name, joint,
                      text::figure(size), key));
      break;
    }
    animation.channels.push_back(std::move(channel));
  }

  Accessors& data_;
  std::vector<Fault>& faults_;
  std::set<std::string> said_;
  std::size_t undecoded_ = 0;
  skin::Character character_;
};

std::unique_ptr<Asset> read_gltf(const io::Source& source, const std::string& path, const LoadOptions& options) {
  const std::string bytes = io::read_file(source, path, options.limits);
  Faults faults;
  std::optional<skin::Character> character;
  try {
    const Chunks chunks = chunks_of(bytes);
    const io::JsonFile file(path, std::string(chunks.json));
    if (const Field version = file.root()["asset"]["version"]; !version.text().starts_with("2."))
      version.fail("is not 2.x, the only version that is read");
    Accessors data(source, path, options, file.root(), chunks.binary);
    character = Reader(data, faults.all).run();
  } catch (const DataError& error) {
    faults.all.push_back({error.kind, "", error.what()});
  } catch (const io::BadFile& error) {
    faults.all.push_back({Kind::syntax, error.pointer, error.what(), bytes.starts_with("glTF") ? 0 : error.line});
  }
  if (std::any_of(faults.all.begin(), faults.all.end(),
                  [](const Fault& fault) { return fault.kind <= Kind::hierarchy; }))
    character.reset();
  return std::make_unique<skin::CharacterAsset<Faults>>(std::move(faults), std::move(character), options);
}

/// Only the JSON of a GLB is read.
bool names_other_files(const io::Source& source, const std::string& path) {
  constexpr std::size_t header_size = 20;
  std::size_t length = std::min(source.stat(path).size, io::Limits{}.file_bytes);
  if (const std::string head = io::peek(source, path, header_size);
      head.size() == header_size && head.starts_with("glTF")) {
    std::uint32_t json_size = 0;
    std::memcpy(&json_size, &head[12], sizeof json_size);
    length = std::min(length, header_size + json_size);
  }
  const std::string json = unicode::to_plain_utf8(io::peek(source, path, length));
  for (std::size_t at = 0; (at = json.find("\"uri\"", at)) != std::string::npos; at += 5)
    if (json.compare(json.find('"', at + 5) + 1, 5, "data:") != 0) return true;
  return false;
}

}  // namespace

const Format format{.kind = "gltf",
                    .extensions = {".gltf", ".glb"},
                    .recognises = [](std::string_view head) { return head.starts_with("glTF\2"); },
                    .read = read_gltf,
                    .missing_views = skin::CharacterViews::missing,
                    .restore = skin::read_snapshot,
                    .looks_around = names_other_files,
                    .names_its_clips = true,
                    .has_parts_elsewhere = true};

}  // namespace animaudit::gltf
