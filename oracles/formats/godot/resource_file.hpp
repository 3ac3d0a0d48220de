#pragma once

// Reads Godot's scenes, resources and `.import` files, of Godot 3 and 4.

#include <map>
#include <optional>

#include "oracles/io/limits.hpp"
#include "oracles/io/source.hpp"
#include "oracles/model/engine/value.hpp"

namespace animaudit::godot {

using engine::Value;

/// `[tag attributes]`, and the properties below it. Both are maps.
struct Section {
  std::string tag;
  Value attributes{.kind = Value::Kind::map};
  Value properties{.kind = Value::Kind::map};

  const std::string& type() const { return attributes["type"].text; }
};

/// A binary file has the sections that it would have as text.
struct ResourceFile {
  explicit ResourceFile(std::vector<Section> all);

  /// What `SubResource(ID)` or `ExtResource(ID)` stands for. Null for any other value, or for an id that is not there.
  const Section* find(const Value& link) const;
  /// Of a resource, with its type. Null for a scene.
  const Section* main() const;

  std::vector<Section> sections;

 private:
  std::map<std::pair<std::string, std::string>, std::size_t> by_id_;
};

bool is_godot_3(const ResourceFile& file);
bool is_link(const Value& value);
/// The text of a string or of a `NodePath`.
const std::string& text_of(const Value& value);

bool is_binary(std::string_view head);
/// Throws io::ReadError.
ResourceFile read_resource(std::string bytes, const io::Limits& limits);
std::vector<Section> read_text_sections(std::string_view text);
std::vector<Section> read_binary_sections(std::string_view bytes, const io::Limits& limits);

struct BinaryHeader {
  std::string type;  ///< of its main resource
  std::string uid;
};
/// Reads only the start of the file. Nothing if it is not in the binary form. Throws io::ReadError.
std::optional<BinaryHeader> binary_header(const io::Source& source, const std::string& path);

}  // namespace animaudit::godot
