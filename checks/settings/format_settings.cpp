#include "checks/settings/format_settings.hpp"

#include <array>

#include "checks/gesture/setup_table.hpp"
#include "checks/landmarks/setup_rules.hpp"
#include "checks/landmarks/take_rules.hpp"
#include "checks/tensor/tensor_rules.hpp"
#include "checks/visual/settings_table.hpp"
#include "oracles/formats/landmarks/settings.hpp"
#include "oracles/formats/tensor/hints.hpp"

namespace animaudit::checks {

std::span<const FormatTable> format_tables() {
  static constexpr std::array tables{FormatTable{"gesture", read_gesture_table},
                                     FormatTable{"visual", read_visual_table}};
  return tables;
}

void add_rule_options(const Policy& policy, const std::string& path, FormatOptions& options) {
  mark_character(policy, path, options);
  options.set(std::make_shared<const tensor::Hints>(tensor_hints_for(policy, path)));
  options.set(std::make_shared<const landmarks::ConfiguredSettings>(
      landmarks::ConfiguredSettings{[&policy](const std::string& file) { return take_settings_for(policy, file); },
                                    options.get<tensor::Hints>().form != "auto"}));
}

}  // namespace animaudit::checks
