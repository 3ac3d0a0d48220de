#pragma once

// The objects of an FBX, with their properties and connections.

#include <deque>
#include <map>
#include <span>

#include "oracles/formats/fbx/record.hpp"
#include "oracles/io/place.hpp"
#include "oracles/model/motion/geometry.hpp"

namespace animaudit::fbx {

using motion::Vec3;

/// A record's own properties, over those of its template.
struct Properties {
  const Record* own = nullptr;
  const Record* usual = nullptr;

  /// Empty if it is absent.
  std::span<const Value> find(std::string_view name) const;
  double number(std::string_view name, double fallback = 0) const;
  Vec3 vector(std::string_view name, Vec3 fallback = {}) const;
};

struct Object {
  struct Connection {
    const Object* source = nullptr;
    std::string_view property;  ///< empty unless it is connected to one
  };

  const Record* record = nullptr;
  std::string name;
  std::string_view subclass;
  Properties properties;
  std::vector<Connection> connections;  ///< what is connected to it, in the file's order

  /// Those of its connections that are records of that name, and of that subclass if one is given.
  std::vector<const Object*> sources(std::string_view kind, std::string_view of_subclass = {}) const;
};

class Document {
 public:
  /// `bytes` outlives this. Throws SyntaxError and io::ReadError.
  Document(std::string_view bytes, const io::Limits& limits);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  bool is_version_6() const;
  const std::deque<Object>& objects() const { return objects_; }
  std::vector<const Object*> all(std::string_view kind) const;
  /// By a value that names it: its id, or in version 6 its whole name. Null if there is none.
  const Object* find(const Value& key) const;
  /// The offset of its name. That of an ASCII file counts the bytes of its text as UTF-8.
  Place place_of(const Record& record) const {
    return {.offset = static_cast<std::size_t>(record.name.data() - bytes_.data())};
  }
  /// Without its class.
  std::string plain_name(std::string_view written) const;

  File file;
  double frame_rate = 0;
  double ticks_per_second = 0;
  double metres_per_unit = 0;
  /// The file's directions that are up and ahead.
  Vec3 up;
  Vec3 ahead;

 private:
  void read_objects();
  void read_settings();

  std::string_view bytes_;
  std::deque<Object> objects_;
  std::map<std::pair<std::int64_t, std::string_view>, Object*> by_key_;
};

}  // namespace animaudit::fbx
