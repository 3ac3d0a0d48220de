#include "checks/context.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/asset/format.hpp"

namespace animaudit::checks {

const Setting* find_setting(const OptionValues& values, const Option& option) {
  const auto last =
      std::find_if(values.rbegin(), values.rend(), [&](const Setting* s) { return s->key == option.key; });
  return last != values.rend() ? *last : nullptr;
}

double number_of(const OptionValues& values, const Option& option) {
  const Setting* value = find_setting(values, option);
  return value != nullptr ? value->number : option.fallback.value();
}

OptionValues Context::settings(const Option& option) const {
  OptionValues all = values_;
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

void Context::report(Finding finding, const std::string& title, std::size_t frame_count,
                     const std::function<double(std::size_t frame)>& value) {
  constexpr std::size_t most_series = 48;
  if (wants_evidence() && !evidence_.contains(title) && evidence_.size() < most_series) {
    Evidence evidence{title, std::vector<float>(frame_count)};
    for (std::size_t frame = 0; frame < frame_count; ++frame) evidence.series[frame] = static_cast<float>(value(frame));
    evidence_[title] = std::make_shared<const Evidence>(std::move(evidence));
  }
  if (evidence_.contains(title)) finding.evidence = evidence_[title];
  report(std::move(finding));
}

void Context::qualify(const std::string& reason) {
  if (!qualified_) qualified_ = reason;
  if (qualified_->find(reason) == std::string::npos) *qualified_ += "; " + reason;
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
