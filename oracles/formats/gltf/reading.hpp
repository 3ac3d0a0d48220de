#pragma once

// What the parts of the glTF reader share.

#include <fmt/core.h>

#include <set>

#include "oracles/formats/gltf/accessors.hpp"
#include "oracles/formats/gltf/references.hpp"
#include "oracles/model/skin/character.hpp"

namespace animaudit::gltf {

/// The validator's, which admits rotations that were quantised to bytes.
inline constexpr double unit_slack = 0.00769;

/// One file on its way to being a character.
class Reading {
 public:
  Reading(Accessors& accessors, io::Field document, std::vector<Diagnostic>& faults)
      : data(accessors), root(std::move(document)), faults_(faults) {}

  /// One fault costs only the item that has it, so that the others are reported too.
  template <class Read>
  void attempt(const std::string& subject, Read read) {
    try {
      read();
    } catch (const DataError& error) {
      const bool is_undecoded = error.kind == faults::undecoded;
      undecoded += is_undecoded ? 1 : 0;
      add(error.kind, subject,
          is_undecoded ? fmt::format("{} was not checked in full: {}", subject, error.what()) : error.what());
    } catch (const io::BadFile& error) {
      add(faults::syntax, error.pointer, error.what());
    }
  }

  void add(std::string_view kind, const std::string& subject, const std::string& message, std::size_t count = 0) {
    if (said_.insert(message).second)
      faults_.push_back({.subject = subject, .message = message, .kind = kind, .count = count});
  }

  Accessors& data;
  io::Field root;
  skin::Character character;
  References references{data, character};
  std::map<const io::DecodedImage*, bool> is_one_colour;
  Residue residue;
  bool has_unread_look = false;  ///< no rule needs it, so that is no fault of the file
  std::size_t undecoded = 0;     ///< how many attempts met data that we cannot decode

 private:
  std::vector<Diagnostic>& faults_;
  std::set<std::string> said_;
};

/// Empty if it has none.
std::string name_in(const io::Field& field);
/// Of a list that may be absent.
std::vector<io::Field> items_of(const io::Field& field, std::string_view key);

/// With sorted keys and numbers of five digits, so that a tool that only writes it again changes nothing.
std::string comparable(const Json& json);
/// Materials are not ours to judge, so a malformed one is taken for the default.
skin::Material material_of(Reading& reading, const io::Field& primitive);

/// `attributes` are those of the primitive but for its positions, joints and weights.
void read_look(Reading& reading, const io::Field& primitive, std::map<std::string, Elements> attributes,
               const std::vector<std::string>& target_names, skin::Surface& surface);

// Each needs those before it.
void read_nodes(Reading& reading);
void read_skins(Reading& reading);
void read_meshes(Reading& reading);
void read_vrm(Reading& reading);
void read_animations(Reading& reading);
void check_humanoid(Reading& reading, bool is_animation);
void read_residue(Reading& reading);

}  // namespace animaudit::gltf
