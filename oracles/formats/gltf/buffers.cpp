#include "oracles/formats/gltf/buffers.hpp"

#include <draco/compression/decode.h>
#include <fmt/core.h>

#include <algorithm>

#include "oracles/asset/companions.hpp"
#include "oracles/formats/gltf/meshopt.hpp"
#include "oracles/io/coding.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::gltf {
namespace {

std::string bytes_of_data_uri(const std::string& uri) {
  auto bytes = io::from_base64(uri.substr(uri.find(',') + 1));
  if (!bytes) throw DataError("a buffer's data is not Base64");
  return std::move(*bytes);
}

/// Some exporters on Windows write backslashes.
std::string path_of_uri(std::string uri) {
  std::replace(uri.begin(), uri.end(), '\\', '/');
  return io::percent_decoded(std::move(uri));
}

float largest_of(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8: return INT8_MAX;
    case draco::DT_UINT8: return UINT8_MAX;
    case draco::DT_INT16: return INT16_MAX;
    case draco::DT_UINT16: return UINT16_MAX;
    default: return 1;
  }
}

std::optional<io::Field> meshopt_of(const io::Field& view) {
  return extension_of(view, {"EXT_meshopt_compression", "KHR_meshopt_compression"});
}

}  // namespace

std::optional<io::Field> extension_of(const io::Field& field, std::initializer_list<std::string_view> names) {
  if (const auto all = field.find("extensions"))
    for (const std::string_view name : names)
      if (auto found = all->find(name)) return found;
  return std::nullopt;
}

std::size_t count_or(const io::Field& field, std::string_view key, std::size_t otherwise) {
  return field.has(key) ? field[key].count(0, largest_count) : otherwise;
}

Buffers::Buffers(const io::Source& source, const std::string& path, const LoadOptions& options, io::Field root,
                 std::string_view binary_chunk)
    : source_(source), path_(path), options_(options), root_(std::move(root)), binary_chunk_(binary_chunk) {}

const std::vector<io::Field>& Buffers::list(const std::string& name) {
  if (const auto known = lists_.find(name); known != lists_.end()) return known->second;
  return lists_[name] = root_.find(name) ? root_[name].items() : std::vector<io::Field>{};
}

std::size_t Buffers::index(const io::Field& field, const std::string& name) {
  const std::size_t position = field.count(0, largest_count);
  if (position >= list(name).size())
    field.fail(fmt::format("is {}, and there are {} {}", position, list(name).size(), name));
  return position;
}

void Buffers::spend(double values) {
  spent_ += 4 * values;
  if (spent_ > static_cast<double>(options_.limits.file_bytes))
    throw io::ReadError(io::Fault::limit, fmt::format("decodes to over {} bytes", options_.limits.file_bytes));
}

std::string Buffers::load_buffer(const io::Field& entry, std::size_t position) const {
  const std::string uri = entry["uri"].text();
  if (uri.starts_with("data:")) return bytes_of_data_uri(uri);
  const std::string name = fmt::format("buffer {}, {},", position, text::quoted(uri));
  if (uri.find(':') < uri.find('/')) throw DataError(name + " is a URL, and nothing is fetched");
  const std::string file = path::join(path::parent(path_), path_of_uri(uri));
  const std::string tree = options_.tree.empty() ? path::parent(path_) : options_.tree;
  if (!path::is_within(source_.identity(file), source_.identity(tree)))
    throw DataError(name + " lies outside the audited tree");
  try {
    return io::read_file(source_, file, options_.limits);
  } catch (const io::ReadError& error) {
    if (error.fault == io::Fault::limit) throw;
    throw DataError(fmt::format("{} {}", name, error.what()));
  }
}

std::string_view Buffers::buffer(std::size_t position) {
  const io::Field& entry = list("buffers")[position];
  if (entry.has("uri") && !buffers_.contains(position)) buffers_[position] = load_buffer(entry, position);
  const std::string_view bytes = entry.has("uri") ? std::string_view(buffers_[position])
                                 : position == 0  ? binary_chunk_
                                                  : std::string_view{};
  const std::size_t declared = entry["byteLength"].count(0, largest_count);
  if (bytes.size() < declared)
    throw DataError(fmt::format("buffer {} declares {} bytes, and has {}", position, declared, bytes.size()));
  return bytes.substr(0, declared);
}

std::string_view Buffers::slice(const io::Field& view, const std::string& name) {
  const std::string_view bytes = buffer(index(view["buffer"], "buffers"));
  const std::size_t end = count_or(view, "byteOffset", 0) + view["byteLength"].count(0, largest_count);
  if (end > bytes.size())
    throw DataError(fmt::format("buffer view {} ends at byte {}, and its buffer has {}", name, end, bytes.size()));
  return bytes.substr(0, end).substr(count_or(view, "byteOffset", 0));
}

std::string_view Buffers::stored_bytes(std::size_t view) {
  const io::Field& entry = list("bufferViews")[view];
  return slice(meshopt_of(entry).value_or(entry), entry.key());
}

std::optional<std::string> Buffers::bytes_at(const std::string& uri) const {
  if (uri.starts_with("data:")) return io::from_base64(uri.substr(uri.find(',') + 1)).value_or(uri);
  if (uri.find(':') < uri.find('/')) return std::nullopt;
  return read_companion(source_, path_, path_of_uri(uri), options_);
}

std::vector<std::size_t> Buffers::unread_views() {
  std::vector<std::size_t> views;
  for (std::size_t view = 0; view < list("bufferViews").size(); ++view)
    if (!read_views_.contains(view)) views.push_back(view);
  return views;
}

std::string_view Buffers::view_bytes(std::size_t view) {
  read_views_.insert(view);
  const io::Field& entry = list("bufferViews")[view];
  const auto packing = meshopt_of(entry);
  if (!packing) return slice(entry, entry.key());
  if (!inflated_.contains(view)) {
    spend((*packing)["count"].non_negative() * (*packing)["byteStride"].non_negative() / 4);
    inflated_[view] = inflate_meshopt(*packing, slice(*packing, entry.key()));
  }
  return inflated_[view];
}

std::pair<std::map<std::string, Elements>, std::vector<std::uint32_t>> Buffers::read_draco(const io::Field& primitive,
                                                                                           const io::Field& extension) {
  const std::string_view packed = view_bytes(index(extension["bufferView"], "bufferViews"));
  draco::DecoderBuffer input;
  input.Init(packed.data(), packed.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&input);
  if (!decoded.ok()) throw DataError("a Draco mesh is damaged: " + decoded.status().error_msg_string());
  draco::Mesh& mesh = *decoded.value();
  std::map<std::string, Elements> attributes;
  for (const io::Field& entry : extension["attributes"].members()) {
    const draco::PointAttribute* attribute =
        mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(entry.count(0, UINT32_MAX)));
    if (attribute == nullptr || attribute->num_components() < 1)
      throw DataError("a Draco mesh lacks its " + entry.key());
    const io::Field& accessor = list("accessors")[index(primitive["attributes"][entry.key()], "accessors")];
    // The accessor says whether whole numbers are scaled, whatever the stream says.
    const bool is_scaled = accessor.find("normalized") && accessor["normalized"].flag();
    const float unit = is_scaled ? 1 / largest_of(attribute->data_type()) : 1;
    mesh.attribute(mesh.GetAttributeIdByUniqueId(attribute->unique_id()))->set_normalized(false);
    // Draco quantises floats, by default to 8 bits.
    Elements& elements = attributes[entry.key()] = {attribute->num_components(), {}, 4.0 / 255};
    spend(static_cast<double>(elements.width) * mesh.num_points());
    elements.values.resize(elements.width * mesh.num_points());
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point)
      attribute->ConvertValue(attribute->mapped_index(draco::PointIndex(point)),
                              &elements.values[point * elements.width]);
    for (float& value : elements.values) value = is_scaled && unit < 1 ? std::max(value * unit, -1.0F) : value;
  }
  std::vector<std::uint32_t> triangles;
  for (std::uint32_t face = 0; face < mesh.num_faces(); ++face)
    for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(face))) triangles.push_back(corner.value());
  return {std::move(attributes), std::move(triangles)};
}

}  // namespace animaudit::gltf
