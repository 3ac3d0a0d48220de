#include "oracles/formats/rive/writer.hpp"

#include <algorithm>

#include "oracles/io/varint.hpp"

namespace animaudit::rive {
namespace {

void append_word(std::string& bytes, std::uint32_t word) {
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
}

void append_property(std::string& bytes, const Property& property) {
  io::append_varint(bytes, static_cast<std::uint32_t>(property.key));
  if (property.is_text()) {
    io::append_varint(bytes, property.bytes.view().size());
    bytes += property.bytes.view();
  } else if (property.wire == Wire::real || property.wire == Wire::colour) {
    append_word(bytes, property.bits);
  } else if (property.wire == Wire::boolean) {
    bytes += static_cast<char>(property.bits);
  } else {
    io::append_varint(bytes, property.bits);
  }
}

}  // namespace

void append_header(std::string& bytes, const File& file) {
  if (!file.verbatim_header.empty()) {
    bytes += file.verbatim_header;
    return;
  }
  bytes += magic;
  for (const std::uint32_t field : {file.major, file.minor, file.id}) io::append_varint(bytes, field);
  std::vector<std::uint32_t> words((file.contents.size() + 3) / 4);
  for (std::size_t i = 0; i < file.contents.size(); ++i) {
    const auto& [key, wire] = file.contents[i];
    io::append_varint(bytes, static_cast<std::uint32_t>(key));
    const auto code = std::find(listed_wires.begin(), listed_wires.end(), wire) - listed_wires.begin();
    words[i / 4] |= static_cast<std::uint32_t>(code) << (2 * (i % 4));
  }
  bytes += '\0';
  for (const std::uint32_t word : words) append_word(bytes, word);
}

void append_object(std::string& bytes, const Object& object) {
  if (!object.verbatim.view().empty()) {
    bytes += object.verbatim.view();
    return;
  }
  io::append_varint(bytes, static_cast<std::uint32_t>(object.type));
  for (const Property& property : object.properties) append_property(bytes, property);
  bytes += '\0';
}

std::string write(const File& file) {
  std::string bytes;
  append_header(bytes, file);
  for (const Object& object : file.objects) append_object(bytes, object);
  return bytes;
}

}  // namespace animaudit::rive
