#include "oracles/model/engine/value.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/errors.hpp"

namespace animaudit::engine {

const Value& Value::operator[](std::string_view name) const {
  static const Value nothing;
  const auto found = std::ranges::find(items, name, &Value::key);
  return kind == Kind::map && found != items.end() ? *found : nothing;
}

void limit_depth(std::size_t depth, std::size_t line) {
  if (depth > deepest_value)
    throw io::ReadError(io::Fault::limit, fmt::format("nests values more than {} deep", deepest_value), line);
}

}  // namespace animaudit::engine
