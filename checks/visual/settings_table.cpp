#include "checks/visual/settings_table.hpp"

#include <algorithm>

#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/model/picture/studio.hpp"

namespace animaudit::checks {

void read_visual_table(const Setting& table, const std::string& root, FormatOptions& options) {
  require_keys(table, {"browser", "timeout", "characters"});
  auto settings = std::make_shared<picture::Settings>();
  if (const Setting* browser = table.find("browser"))
    settings->browser =
        text_of(*browser).find('/') == std::string::npos ? browser->text : "./" + path::join(root, browser->text);
  if (settings->browser.starts_with(".//")) settings->browser.erase(0, 2);
  if (const Setting* timeout = table.find("timeout")) {
    constexpr double a_day = 86'400;
    if (timeout->type != Setting::Type::number || !(timeout->number > 0) || timeout->number > a_day)
      throw SettingError(timeout->line, "'timeout' must be a number of seconds");
    settings->timeout = timeout->number;
  }
  if (const Setting* characters = table.find("characters")) {
    if (!characters->is_texts()) throw SettingError(characters->line, "'characters' must be a list of patterns");
    settings->characters = characters->texts();
  }
  options.set<picture::Settings>(std::move(settings));
}

void mark_character(const Policy& policy, const std::string& path, FormatOptions& options) {
  const std::vector<std::string>& patterns = options.get<picture::Settings>().characters;
  if (std::any_of(patterns.begin(), patterns.end(),
                  [&](const std::string& each) { return pattern::covers(each, policy.place_of(path)); }))
    options.set(std::make_shared<const picture::IsCharacter>());
}

}  // namespace animaudit::checks
