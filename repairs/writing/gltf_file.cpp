#include "repairs/writing/gltf_file.hpp"

#include <algorithm>
#include <bit>

#include "oracles/io/coding.hpp"
#include "oracles/io/input.hpp"
#include "repairs/writing/json_text.hpp"

namespace animaudit::repairs {
namespace {

constexpr int float_type = 5126;
constexpr std::size_t word_size = 4;

std::string little_endian(std::uint64_t bits, std::size_t size = word_size) {
  std::string bytes;
  for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>((bits >> (8 * i)) & 0xFFU);
  return bytes;
}

std::string encoded(const Json& accessor, std::span<const float> values) {
  // By component type: its size, and the number that stands for 1.
  static const std::map<int, std::pair<std::size_t, double>> whole_types{
      {5120, {1, 127}}, {5121, {1, 255}}, {5122, {2, 32767}}, {5123, {2, 65535}}};
  const auto whole = whole_types.find(accessor.at("componentType").get<int>());
  const double unit = whole != whole_types.end() && accessor.value("normalized", false) ? whole->second.second : 1;
  std::string bytes;
  for (const float value : values)
    bytes += whole == whole_types.end()
                 ? little_endian(std::bit_cast<std::uint32_t>(value))
                 : little_endian(static_cast<std::uint64_t>(std::llround(value * unit)), whole->second.first);
  return bytes;
}

/// The validator holds them to the data, where there are any.
void update_bounds(Json& accessor, std::span<const float> values) {
  if (!accessor.contains("min") && !accessor.contains("max")) return;
  const std::size_t width = values.size() / accessor.at("count").get<std::size_t>();
  std::vector<float> least(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(width));
  std::vector<float> most = least;
  for (std::size_t i = 0; i < values.size(); ++i) {
    least[i % width] = std::min(least[i % width], values[i]);
    most[i % width] = std::max(most[i % width], values[i]);
  }
  accessor["min"] = least;
  accessor["max"] = most;
  if (accessor.at("componentType") == float_type) return;
  accessor.erase("min");
  accessor.erase("max");
}

void pad(std::string& bytes, char filler) {
  bytes.resize((bytes.size() + word_size - 1) / word_size * word_size, filler);
}

std::string chunk(std::string_view type, std::string data, char filler) {
  pad(data, filler);
  return little_endian(data.size()).append(type).append(data);
}

}  // namespace

GltfFile::GltfFile(const Job& job) : job_(job), bytes_(io::read_file(job.source, job.path)) {
  json = file_.root().json();
  if (has_own_binary()) binary_ = chunks_.binary;
}

bool GltfFile::has_own_binary() const {
  const Json& buffers = io::field(file_.root().json(), "buffers");
  return !chunks_.binary.empty() && !buffers.empty() && !buffers[0].contains("uri");
}

void GltfFile::rewrite(std::size_t accessor, std::span<const float> values) {
  Json& entry = json["accessors"].at(accessor);
  if (!entry.contains("bufferView") || entry.contains("sparse") || !has_own_binary()) return relocate(accessor, values);
  const Json& view = json["bufferViews"].at(entry["bufferView"].get<std::size_t>());
  if (view.at("buffer") != 0 || view.contains("extensions")) return relocate(accessor, values);
  const std::string bytes = encoded(entry, values);
  const auto count = entry.at("count").get<std::size_t>();
  const std::size_t size = bytes.size() / count;
  const std::size_t first = view.value("byteOffset", std::size_t{0}) + entry.value("byteOffset", std::size_t{0});
  const std::size_t stride = view.value("byteStride", size);
  for (std::size_t i = 0; i < count; ++i) binary_.replace(first + i * stride, size, bytes, i * size, size);
  update_bounds(entry, values);
}

void GltfFile::relocate(std::size_t accessor, std::span<const float> values) {
  const std::string bytes = encoded(json["accessors"].at(accessor), values);
  pad(binary_, 0);
  json["bufferViews"].push_back({{"buffer", has_own_binary() ? 0 : list("buffers").size()},
                                 {"byteOffset", binary_.size()},
                                 {"byteLength", bytes.size()}});
  binary_ += bytes;
  const std::size_t view = json["bufferViews"].size() - 1;
  if (has_own_binary()) json["buffers"][0]["byteLength"] = binary_.size();
  Json& entry = json["accessors"][accessor];
  entry["bufferView"] = view;
  entry.erase("byteOffset");
  entry.erase("sparse");
  update_bounds(entry, values);
}

std::size_t GltfFile::add_accessor(std::span<const float> values, std::size_t width, std::string_view type) {
  Json accessor{{"componentType", float_type}, {"count", values.size() / width}, {"type", type}};
  if (width == 1) accessor["min"] = nullptr;  // the times of keys must have bounds
  json["accessors"].push_back(std::move(accessor));
  relocate(json["accessors"].size() - 1, values);
  return json["accessors"].size() - 1;
}

Edit GltfFile::finish() && {
  if (!has_own_binary() && !binary_.empty())
    json["buffers"].push_back(
        {{"byteLength", binary_.size()}, {"uri", "data:application/octet-stream;base64," + io::base64(binary_)}});
  std::string text = json == file_.root().json() ? std::string(chunks_.json) : text_like(json, chunks_.json);
  if (!bytes_.starts_with("glTF")) return {{{job_.path, std::move(text)}}};

  std::string body = chunk("JSON", std::move(text), ' ');
  if (!chunks_.binary.empty())
    body += chunk({"BIN\0", word_size}, has_own_binary() ? binary_ : std::string(chunks_.binary), 0);
  for (const std::string_view other : chunks_.others) body += little_endian(other.size() - word_size).append(other);
  constexpr std::size_t header_size = 3 * word_size;
  return {{{job_.path, bytes_.substr(0, 2 * word_size) + little_endian(header_size + body.size()) + body}}};
}

}  // namespace animaudit::repairs
