#pragma once

// Reads the YAML of Unity's assets, scenes and `.meta` files.

#include <map>
#include <optional>

#include "oracles/model/engine/value.hpp"

namespace animaudit::unity {

using engine::Value;

/// Unity's numbers for the classes that we look into.
enum class Class : std::uint16_t {
  other = 0,
  game_object = 1,
  transform = 4,
  clip = 74,
  controller = 91,
  animator = 95,
  animation = 111,
  script = 114,
  blend_tree = 206,
  override_controller = 221,
  rect_transform = 224,
  prefab_instance = 1001,
  state = 1102,
  machine = 1107
};

/// `{fileID: N, guid: G}`. Without a GUID it leads into the file itself.
struct Link {
  explicit Link(const Value& value) : id(value["fileID"].text), guid(value["guid"].text) {}

  bool is_set() const { return !id.empty() && id != "0"; }
  bool is_local() const { return is_set() && guid.empty(); }

  std::string id;
  std::string guid;
};

/// One document of a file. A scene has many that nobody asks about, so each is parsed when it is first looked into.
class Object {
 public:
  /// `header` is the line `--- !u!CLASS &ID`, and `text` what follows it. Throws io::ReadError.
  Object(std::string_view header, std::string_view text, std::size_t line);

  /// Throws io::ReadError.
  const Value& fields() const;
  const Value& operator[](std::string_view name) const { return fields()[name]; }
  bool mentions(std::string_view word) const { return text_.find(word) != std::string_view::npos; }
  /// Of the link after that key, without parsing. Empty if there is none.
  std::string_view guid_under(std::string_view key) const;
  std::string_view id_under(std::string_view key) const;
  /// Its `m_Name`, for which it is parsed only if that has quotes or several lines. Throws io::ReadError.
  std::string name() const;
  std::string_view text() const { return text_; }

  Class type = Class::other;
  std::string id;
  /// It stands for a part of a prefab's instance, and has none of its own fields.
  bool is_stripped = false;

 private:
  std::string_view text_;
  std::size_t line_;
  mutable std::optional<Value> fields_;
};

class File {
 public:
  /// Throws io::ReadError.
  explicit File(std::string text);
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  const std::vector<Object>& objects() const { return objects_; }
  /// Null unless the link leads to an object of this file.
  const Object* find(const Value& link) const;
  const Object* find(const std::string& id) const;
  const Object* first(Class type) const;

 private:
  std::string text_;
  std::vector<Object> objects_;
  std::map<std::string, std::size_t> by_id_;
};

/// One plain YAML document, such as a `.meta`. Throws io::ReadError.
Value parse_yaml(std::string_view text, std::size_t first_line = 1);

}  // namespace animaudit::unity
