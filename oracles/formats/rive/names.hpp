#pragma once

// The names in a Rive file that code can use.

#include <string>
#include <vector>

#include "oracles/formats/rive/scene.hpp"

namespace animaudit::rive {

/// A name by which code can reach something in a file.
struct Name {
  enum class Kind : std::uint8_t {
    artboard,  ///< `detail`: its view model
    animation,
    machine,
    input,         ///< `within`: its machine
    layer,         ///< `within`: its machine
    nested,        ///< a path through nested artboards; `detail`: the artboard at its end
    nested_input,  ///< `within`: the path
    text_run,      ///< `within`: the path, if it is nested
    event,
    view_model,
    property,  ///< `detail`: the view model or enum that it holds
    instance,
    enumeration,
    enum_value,
    asset  ///< by its unique name; `detail`: how it is stored
  };

  Kind kind = Kind::artboard;
  std::string owner;  ///< the artboard, view model or enum that it belongs to
  std::string within;
  std::string name;
  std::string type;
  std::string detail;
  std::size_t offset = 0;
  /// A look-up never gets this far, since an earlier artboard, machine or model has its owner's name.
  bool is_hidden = false;

  bool is_sibling_of(const Name& other) const {
    return kind == other.kind && owner == other.owner && within == other.within;
  }
  /// "Main/Brain/happy".
  std::string subject() const;
  /// " of 'Brain' in 'Main'", or nothing.
  std::string place() const;
  /// "the boolean input 'happy' of 'Brain' in 'Main'".
  std::string description() const;
};

std::string_view name_of(Name::Kind kind);

/// Every name of a file, in the file's order. It is small, and outlives the file.
struct Names {
  std::vector<Name> all;
  /// Nested artboards multiply, so paths are followed only so far.
  bool has_every_path = true;

  /// The one that a look-up finds, of the same kind, place and name as `wanted`.
  const Name* find(const Name& wanted) const;
  /// The names of that kind and place.
  std::vector<std::string> siblings(const Name& wanted) const;
  /// The first artboard.
  const Name* default_artboard() const;
};

Names names_of(const Scene& scene);

}  // namespace animaudit::rive
