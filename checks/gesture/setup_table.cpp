#include "checks/gesture/setup_table.hpp"

#include <span>

#include "oracles/gesture/setup.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::checks {

void read_gesture_table(const Setting& table, const std::string& root, FormatOptions& options) {
  require_keys(table, {"files", "inputs", "layout"});
  const auto items = [&](std::string_view key, const std::vector<std::string>& known) -> std::span<const Setting> {
    const Setting* inner = table.find(key);
    if (inner == nullptr) return {};
    require_keys(*inner, known);
    return inner->items;
  };
  auto setup = std::make_shared<gesture::Setup>();
  for (const Setting& file : items("files", {"schema", "curves", "specs", "metadata", "starter"}))
    setup->files[file.key] = text_of(file);
  for (const Setting& input : items("inputs", {"manifest", "defaults", "disambiguation", "video", "mocap", "wired"}))
    setup->inputs[input.key] = path::join(root, text_of(input));
  for (const Setting& file : items("layout", {"schema", "curves", "specs", "metadata", "manifest", "defaults",
                                              "disambiguation", "video", "mocap"})) {
    require_table(file);
    for (const Setting& field : file.items) {
      if (field.type != Setting::Type::text) throw SettingError(field.line, "a JSON Pointer must be a string");
      if (const auto fault = io::fault_in_layout(field.key, field.text)) throw SettingError(field.line, *fault);
      setup->layouts[file.key].emplace_back(field.key, field.text);
    }
  }
  options.set<gesture::Setup>(std::move(setup));
}

}  // namespace animaudit::checks
