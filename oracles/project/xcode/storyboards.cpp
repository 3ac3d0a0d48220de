#include "oracles/project/xcode/storyboards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "oracles/io/text.hpp"

namespace animaudit::project::xcode {

void read_storyboard(const Player& player, const std::string& path, const std::string& xml, Markup& markup) {
  if (!player.is_mentioned(xml) && (player.inspectable.empty() || xml.find(player.inspectable) == std::string::npos))
    return;
  const auto add = [&](Use use, std::ptrdiff_t offset) {
    use.path = path;
    use.line = static_cast<std::size_t>(std::count(xml.begin(), xml.begin() + offset, '\n')) + 1;
    markup.uses.push_back(std::move(use));
  };
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed)
    return add(
        {.action = Use::Action::unreadable, .name = fmt::format("is not well-formed XML: {}", parsed.description())},
        parsed.offset);

  for (const pugi::xpath_node& found : document.select_nodes("//userDefinedRuntimeAttribute[@type='string']")) {
    const pugi::xml_node attribute = found.node();
    const pugi::xml_node view = attribute.parent().parent();
    const std::string key = attribute.attribute("keyPath").value();
    const std::string value = attribute.attribute("value").value();
    // An app's own view that is named after the player, and has the same attribute, wraps the player's.
    const bool is_players = player.is_mentioned(view.attribute("customModule").value()) ||
                            player.is_mentioned(view.attribute("customClass").value());
    if (is_players && key == player.inspectable) {
      const FileName file{FileName::Way::bundle, value + ".json", path, FileName::Bundle::main};
      add({.action = Use::Action::loads, .name = value, .targets = {{file}}, .through = key}, attribute.offset_debug());
    } else if (key == player.inspectable || is_players) {
      add({.action = Use::Action::unchecked,
           .name = fmt::format("it is not known what {} does with {}", view.attribute("customClass").value(),
                               text::quoted(value)),
           .through = key},
          attribute.offset_debug());
    }
  }
}

}  // namespace animaudit::project::xcode
