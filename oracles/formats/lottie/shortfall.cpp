#include "oracles/formats/lottie/shortfall.hpp"

#include "oracles/io/table.hpp"

namespace animaudit::embedded {
std::string_view lottie_players();
}

namespace animaudit::lottie {

std::optional<Shortfall> shortfall_of(const Feature& feature, std::string_view player, std::optional<Version> version) {
  static const io::Table table(embedded::lottie_players());
  const auto row =
      std::find_if(table.begin(), table.end(), [&](const auto& each) { return each["feature"] == feature.row; });
  if (row == table.end()) throw std::logic_error("the table of players lacks " + std::string(feature.row));
  const std::vector<std::string_view> parts = text::split((*row)[player], '<');
  const Shortfall shortfall{parts.at(0) == "crashes", parts.size() > 1 ? Version::parse(parts[1]) : std::nullopt};
  const bool plays = parts[0] == "-" || (shortfall.needs && (!version || *version >= *shortfall.needs));
  return plays ? std::nullopt : std::optional(shortfall);
}

}  // namespace animaudit::lottie
