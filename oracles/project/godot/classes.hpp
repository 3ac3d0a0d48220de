#pragma once

// The properties and the methods of Godot's own nodes.

#include <optional>
#include <string>
#include <vector>

namespace animaudit::godot {

struct NodeClass {
  /// With those of its bases.
  std::vector<std::string> properties;
  std::vector<std::string> methods;
};

/// Null for a class that the table lacks, such as an extension's.
const NodeClass* class_named(bool is_godot_3, const std::string& name);

}  // namespace animaudit::godot
