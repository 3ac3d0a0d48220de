#pragma once

#include <map>
#include <set>
#include <stdexcept>

#include "oracles/formats/gltf/asset.hpp"
#include "oracles/io/fields.hpp"

// The buffers and buffer views of a glTF.
namespace animaudit::gltf {

inline constexpr std::size_t largest_count = std::size_t{1} << 40U;

class DataError : public std::runtime_error {
 public:
  explicit DataError(const std::string& message, std::string_view of = faults::accessor)
      : std::runtime_error(message), kind(of) {}

  std::string_view kind;
};

struct Elements {
  std::size_t width = 0;
  std::vector<float> values;  ///< normalised where the accessor says so
  double step = 0;            ///< between two such values

  std::size_t count() const { return values.size() / width; }
};

/// Everything here throws DataError, io::BadFile, or io::ReadError at a limit.
class Buffers {
 public:
  Buffers(const io::Source& source, const std::string& path, const LoadOptions& options, io::Field root,
          std::string_view binary_chunk);

  /// A top-level list, which may be absent.
  const std::vector<io::Field>& list(const std::string& name);
  /// The position in that list that a field names.
  std::size_t index(const io::Field& field, const std::string& name);

  /// That of one of its items.
  std::size_t index_of(const io::Field& item, const std::string& name) {
    return static_cast<std::size_t>(&item - list(name).data());
  }
  /// What an image or an extension keeps at an address. Nothing if that is a URL or is absent.
  std::optional<std::string> bytes_at(const std::string& uri) const;
  std::vector<std::size_t> unread_views();

  /// By attribute name, and the triangles.
  std::pair<std::map<std::string, Elements>, std::vector<std::uint32_t>> read_draco(const io::Field& primitive,
                                                                                    const io::Field& extension);
  /// Counts values against the limit, before they are allocated.
  void spend(double values);

  std::string_view view_bytes(std::size_t view);
  /// Still packed, if meshopt packed it. This holds a view to its bounds without decoding it.
  std::string_view stored_bytes(std::size_t view);
  const LoadOptions& options() const { return options_; }

 private:
  std::string_view buffer(std::size_t position);
  std::string load_buffer(const io::Field& entry, std::size_t position) const;
  std::string_view slice(const io::Field& view, const std::string& name);

  const io::Source& source_;
  const std::string& path_;
  const LoadOptions& options_;
  io::Field root_;
  std::string_view binary_chunk_;
  std::map<std::string, std::vector<io::Field>> lists_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> inflated_;
  std::set<std::size_t> read_views_;
  double spent_ = 0;
};

/// The members of `extensions`.
std::optional<io::Field> extension_of(const io::Field& field, std::initializer_list<std::string_view> names);
std::size_t count_or(const io::Field& field, std::string_view key, std::size_t otherwise);

}  // namespace animaudit::gltf
