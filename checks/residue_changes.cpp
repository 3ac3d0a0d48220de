#include "checks/residue_changes.hpp"

#include <fmt/core.h>

#include <limits>

#include "oracles/io/text.hpp"

namespace animaudit::checks {

void report_residue_changes(const Residue& before, const Residue& after, Context& context) {
  std::map<std::string, std::vector<Residue::Change>> by_owner;
  for (Residue::Change& change : before.changes_to(after))
    by_owner[change.place.substr(0, change.place.rfind(": "))].push_back(std::move(change));
  for (const auto& [owner, changes] : by_owner) {
    std::vector<std::string> fields;
    for (const Residue::Change& change : changes)
      fields.push_back(change.place.size() > owner.size() ? change.place.substr(owner.size() + 2) : owner);
    const std::string others =
        fields.size() > 1 ? "; also changed: " + text::listing(std::span(fields).subspan(1), 3) : "";
    context.report({.message = changes.front().in_words() + others,
                    .subject = owner,
                    .weight = std::numeric_limits<double>::infinity(),
                    .parts = parts_named(fields)});
  }
}

}  // namespace animaudit::checks
