#include "checks/budget.hpp"

#include <fmt/core.h>

#include "oracles/io/limits.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {

void hold_to_budget(std::uint64_t file_bytes, double image_bytes, std::size_t keyframes, Context& context) {
  bool is_declared = false;
  const auto hold = [&](const Option& option, double measured, std::string_view wording) {
    if (context.setting(option) == nullptr) return;
    is_declared = true;
    const double limit = context.number(option);
    if (measured > limit)
      context.report({.message = fmt::format(fmt::runtime(wording), text::figure(measured, 4), limit),
                      .subject = std::string(option.key),
                      .measured = measured,
                      .limit = limit,
                      .unit = std::string(option.unit)});
  };
  hold(max_file_size, static_cast<double>(file_bytes) / 1024, "the file has {} KiB (budget {} KiB)");
  hold(max_image_memory, image_bytes / io::mebibyte, "its images take {} MiB once decoded (budget {} MiB)");
  hold(max_keyframes, static_cast<double>(keyframes), "it has {} keyframes (budget {})");
  if (!is_declared) context.skip("no budget is declared");
}

}  // namespace animaudit::checks
