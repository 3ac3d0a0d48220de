#include "oracles/formats/bvh/document.hpp"

#include <algorithm>
#include <array>

#include "oracles/io/text.hpp"

namespace animaudit::bvh {
namespace {

constexpr std::array<std::string_view, 3> quantity_names{"position", "rotation", "scale"};

}  // namespace

std::string name_of(Channel channel) {
  return std::string(1, "XYZ"[channel.axis]).append(quantity_names[static_cast<std::size_t>(channel.quantity)]);
}

std::optional<Channel> channel_named(std::string_view name) {
  const std::size_t axis = name.empty() ? 3 : std::string_view("xyz").find(text::to_lower(name.front()));
  for (std::size_t quantity = 0; axis < 3 && quantity < quantity_names.size(); ++quantity)
    if (text::equal_ignoring_case(name.substr(1), quantity_names[quantity]))
      return Channel{static_cast<Quantity>(quantity), axis};
  return std::nullopt;
}

std::size_t Header::row_width() const {
  std::size_t width = 0;
  for (const auto& columns : channels) width += columns.size();
  return width;
}

void Document::note(Quirk quirk, std::size_t line) {
  if (std::none_of(quirks.begin(), quirks.end(), [&](const QuirkAt& seen) { return seen.quirk == quirk; }))
    quirks.push_back({quirk, line});
}

}  // namespace animaudit::bvh
