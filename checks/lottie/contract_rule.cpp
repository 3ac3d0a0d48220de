// The rule that a Lottie file has the names that a user declares.

#include "checks/app/look_up.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

constexpr Option markers{
    .key = "markers", .type = OptionType::texts, .doc = "The markers that it must have.", .is_contract = true};
constexpr Option key_paths{.key = "key_paths",
                           .type = OptionType::texts,
                           .doc = "The key paths that must lead somewhere, with a slash between keys.",
                           .is_contract = true};

void check_contract(const lottie::Document& document, Context& context) {
  if (context.setting(markers) == nullptr && context.setting(key_paths) == nullptr)
    return context.skip("no contract is declared for it");
  const FileSummary file{.animations = document.animations};
  for (const auto& [option, kind] :
       {std::pair(&markers, project::kinds::marker), std::pair(&key_paths, project::kinds::key_path)}) {
    for (const Setting* list : context.settings(*option)) {
      for (const Setting& name : list->items) {
        const std::vector<std::string_view> keys = text::split(name.text, '/');
        if (const auto miss = look_up(file, {}, {.kind = kind, .name = name.text, .steps = {keys.begin(), keys.end()}}))
          context.report({.message = "it " + miss->lacks, .subject = name.text});
      }
    }
  }
}

}  // namespace

const Rule lottie_contract{
    .id = "lottie.contract",
    .summary = "A Lottie file lacks a marker or a key path that its contract declares.",
    .why = "Code that works a name out at run time depends on it, and no analysis can see that.",
    .fix = "Mend the name in the editor, or change the contract along with the app.",
    .details = "A file may have more than its contract names. Every contract that matches a file applies.",
    .example =
        "[[override]]\npaths = [\"star.json\"]\n\n[override.rules.lottie.contract]\nmarkers = [\"intro\"]\nkey_paths = "
        "[\"Star/**\"]\n",
    .options = {&markers, &key_paths},
    .checks = {on<check_contract>()}};

}  // namespace animaudit::checks
