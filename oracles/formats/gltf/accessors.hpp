#pragma once

// Decodes the accessors of a glTF.

#include "oracles/formats/gltf/buffers.hpp"

namespace animaudit::gltf {

/// Throws as Buffers does.
class Accessors : public Buffers {
 public:
  using Buffers::Buffers;

  /// Holds an accessor to its bounds without decoding it.
  void check_accessor(std::size_t accessor);
  /// `width` is what it must have, if not 0.
  Elements read(const io::Field& reference, std::size_t width = 0);
  /// How many elements it declares.
  std::size_t count_of(const io::Field& reference);
  std::vector<std::uint32_t> read_indices(const io::Field& reference);

 private:
  struct Layout;
  Layout layout_of(std::size_t accessor);
  void spend_unbacked(std::size_t values);
  template <class Value>
  std::vector<Value> decode(std::size_t accessor, const Layout& layout);

  std::uint64_t unbacked_ = 0;
};

}  // namespace animaudit::gltf
