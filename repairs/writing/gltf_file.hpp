#pragma once

// Edits the accessors of a glTF, and keeps all else that it has.

#include "oracles/formats/gltf/accessors.hpp"
#include "oracles/formats/gltf/chunks.hpp"
#include "oracles/io/json.hpp"
#include "repairs/repair.hpp"

namespace animaudit::repairs {

/// Data in a GLB is changed where it lies. Any other is added to the file itself, so that no second file changes and
/// none that shares a buffer is harmed. Everything here throws Refusal, or what reading does.
class GltfFile {
 public:
  explicit GltfFile(const Job& job);
  GltfFile(const GltfFile&) = delete;
  GltfFile& operator=(const GltfFile&) = delete;

  /// One of its top-level lists, as it was read.
  const std::vector<io::Field>& list(const std::string& name) { return data_.list(name); }
  gltf::Elements read(const io::Field& accessor) { return data_.read(accessor); }

  /// With as many values as it had, and of the same type.
  void rewrite(std::size_t accessor, std::span<const float> values);
  /// The same, into a view of its own.
  void relocate(std::size_t accessor, std::span<const float> values);
  /// Of floats. `type` is such as "VEC3".
  std::size_t add_accessor(std::span<const float> values, std::size_t width, std::string_view type);

  Edit finish() &&;

  Json json;

 private:
  bool has_own_binary() const;

  const Job& job_;
  std::string bytes_;
  gltf::Chunks chunks_ = gltf::chunks_of(bytes_);
  io::JsonFile file_{job_.path, std::string(chunks_.json)};
  gltf::Accessors data_{job_.source, job_.path, job_.options, file_.root(), chunks_.binary};
  /// The GLB's, or else what goes into a new buffer.
  std::string binary_;
};

}  // namespace animaudit::repairs
