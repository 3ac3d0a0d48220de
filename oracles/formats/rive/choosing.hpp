#pragma once

// Finds the artboard, animation or machine that a user names.

#include <fmt/core.h>

#include <cmath>

#include "oracles/formats/rive/scene.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::rive {

/// By name, or "#3" by position; the first if `wanted` is empty, and null if there is then none. Throws UserError.
template <class Named>
const Named* choose(const std::vector<Named>& parts, const std::string& wanted, std::string_view kind) {
  if (wanted.empty()) return at(parts, 0);
  const double position = wanted.starts_with('#') ? io::parse_number(wanted.substr(1)).value_or(-1) : -1;
  if (position >= 0 && position < static_cast<double>(parts.size()) && position == std::floor(position))
    return &parts[static_cast<std::size_t>(position)];
  if (const Named* found = find_named(parts, wanted)) return found;
  std::vector<std::string> names;
  names.reserve(parts.size());
  for (const Named& part : parts) names.emplace_back(part.name());
  const std::string help = text::suggestion(wanted, names);
  for (std::string& name : names) name = text::quoted(name);
  throw UserError(fmt::format("there is no {} {}{}", kind, text::quoted(wanted),
                              !help.empty()   ? help
                              : names.empty() ? ", nor any other"
                                              : "; there are " + text::listing(names, 10)));
}

}  // namespace animaudit::rive
