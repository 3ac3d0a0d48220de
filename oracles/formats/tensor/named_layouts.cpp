#include "oracles/formats/tensor/named_layouts.hpp"

#include "oracles/io/number.hpp"
#include "oracles/io/table.hpp"

namespace animaudit::embedded {
std::string_view tensor_layouts();
}  // namespace animaudit::embedded

namespace animaudit::tensor {
namespace {

struct NamedLayout {
  Hints hints;
  std::vector<std::string> needed;
};

NamedLayout layout_of(const io::Table::Row& row) {
  NamedLayout layout{{.form = std::string(row["form"]),
                      .is_scalar_last = row["quaternions"] == "xyzw",
                      .layout_fps = io::parse_number(row["fps"]),
                      .world = {.floor = floor_named(row["floor"])}}};
  if (row["up"] != "-") layout.hints.world.up_axis = std::string_view("xyz").find(row["up"]);
  if (row["translation"] != "-") layout.hints.translation = row["translation"];
  for (std::string_view pair : text::split(row["keys"], ' ')) {
    const bool is_optional = pair.ends_with('?');
    pair.remove_suffix(is_optional ? 1 : 0);
    const std::vector<std::string_view> names = text::split(pair, '=');
    layout.hints.keys.emplace(names.front(), names.back());
    if (!is_optional) layout.needed.emplace_back(names.back());
  }
  return layout;
}

const std::vector<NamedLayout>& named_layouts() {
  static const auto all = [] {
    std::vector<NamedLayout> layouts;
    for (const auto& row : io::Table(embedded::tensor_layouts())) layouts.push_back(layout_of(row));
    return layouts;
  }();
  return all;
}

}  // namespace

motion::World::Floor floor_named(std::string_view word) {
  using enum motion::World::Floor;
  return word == "zero" ? at_zero : word == "anywhere" ? anywhere : word == "camera" ? none : unsaid;
}

std::optional<Hints> hints_of_layout(const Group& group, const Hints& configured) {
  for (const auto& [row, needed] : named_layouts()) {
    if (!std::all_of(needed.begin(), needed.end(), [&](const std::string& key) { return group.find(key) != nullptr; }))
      continue;
    Hints hints = configured;
    hints.form = row.form;
    hints.keys.insert(row.keys.begin(), row.keys.end());
    hints.is_scalar_last |= row.is_scalar_last;
    hints.layout_fps = row.layout_fps;
    hints.world.up_axis = row.world.up_axis;
    if (hints.world.floor == motion::World::Floor::unsaid) hints.world.floor = row.world.floor;
    if (hints.translation.empty()) hints.translation = row.translation;
    return hints;
  }
  return std::nullopt;
}

}  // namespace animaudit::tensor
