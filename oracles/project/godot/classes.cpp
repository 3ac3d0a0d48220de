#include "oracles/project/godot/classes.hpp"

#include <map>

#include "oracles/io/table.hpp"

namespace animaudit::embedded {
std::string_view godot_classes();
}  // namespace animaudit::embedded

namespace animaudit::godot {
namespace {

using ClassKey = std::pair<bool, std::string>;

std::map<ClassKey, NodeClass> read_classes() {
  const io::Table table(embedded::godot_classes());
  std::map<ClassKey, const io::Table::Row*> rows;
  for (const auto& row : table) rows[{row["version"] == "3", std::string(row["class"])}] = &row;
  std::map<ClassKey, NodeClass> classes;
  for (const auto& [key, own] : rows) {
    NodeClass& made = classes[key];
    for (auto row = rows.find(key); row != rows.end();
         row = rows.find({key.first, std::string((*row->second)["base"])})) {
      for (const std::string_view name : text::split((*row->second)["properties"], ' '))
        made.properties.emplace_back(name);
      for (const std::string_view name : text::split((*row->second)["methods"], ' ')) made.methods.emplace_back(name);
    }
  }
  return classes;
}

}  // namespace

const NodeClass* class_named(bool is_godot_3, const std::string& name) {
  static const std::map<ClassKey, NodeClass> classes = read_classes();
  const auto found = classes.find({is_godot_3, name});
  return found != classes.end() ? &found->second : nullptr;
}

}  // namespace animaudit::godot
