#include "checks/context.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "oracles/asset/format.hpp"

namespace animaudit::checks {

const Setting* find_setting(const Tuned& tuned, const Option& option) {
  const auto last = std::find_if(tuned.rbegin(), tuned.rend(), [&](const Setting* s) { return s->key == option.key; });
  return last != tuned.rend() ? *last : nullptr;
}

double number_of(const Tuned& tuned, const Option& option) {
  const Setting* value = find_setting(tuned, option);
  return value != nullptr ? value->number : option.fallback.value();
}

Tuned Context::settings(const Option& option) const {
  Tuned all = tuned_;
  std::erase_if(all, [&](const Setting* each) { return each->key != option.key; });
  return all;
}

bool Context::flag(const Option& option) const {
  const Setting* value = setting(option);
  return value != nullptr ? value->flag : option.fallback.value_or(0) != 0;
}

std::vector<std::string> Context::texts(const Option& option) const {
  const Setting* value = setting(option);
  return value != nullptr ? value->texts() : std::vector<std::string>{};
}

void Context::cannot_evaluate(const std::string& reason, std::string subject) {
  report({.message = fmt::format("the declared contract cannot be checked: {}", reason),
          .subject = std::move(subject),
          .severity = Severity::error});
}

const void* Context::reference(const Option& option, std::type_index type) {
  const std::string& path = setting(option)->text;
  const Views views = references_.views_of(path);
  std::string why_not = "is the wrong kind of asset";
  for (const View& view : views) {
    if (view.type != type) continue;
    if (view.data != nullptr) return view.data;
    why_not = fmt::format("is not usable: {}", view.why_not);
  }
  if (const auto* state = find_view<FileState>(views); state != nullptr && state->failure)
    why_not = state->failure->what();
  cannot_evaluate(fmt::format("{} {} {}", option.key, path, why_not));
  return nullptr;
}

}  // namespace animaudit::checks
