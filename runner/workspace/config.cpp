#include "runner/workspace/config.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "checks/registry.hpp"
#include "checks/settings/format_settings.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/text.hpp"
#include "runner/workspace/toml_reader.hpp"

namespace animaudit::runner {
namespace {

using checks::Setting;
using checks::Severity;
using Type = Setting::Type;

std::size_t position_among(std::string_view what, std::string_view name, const std::vector<std::string>& known) {
  const auto found = std::find(known.begin(), known.end(), name);
  if (found != known.end()) return static_cast<std::size_t>(found - known.begin());
  throw UserError(
      fmt::format("unknown {} {}; the choices are {}", what, text::quoted(name), text::listing(known, known.size())));
}

bool is_date(std::string_view text) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') return false;
  const auto part = [&](std::size_t at, std::size_t length) {
    return static_cast<int>(io::parse_count(text.substr(at, length)).value_or(0));
  };
  return part(0, 4) > 0 && (std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2)).ok();
}

class ConfigReader {
 public:
  explicit ConfigReader(const std::string& path) : config_{.path = path} { config_.policy.root = path::parent(path); }

  Config read(const Setting& top) && {
    std::vector<std::string> keys{"version", "paths",    "exclude", "profile", "fail_on",
                                  "select",  "ignore",   "golden",  "rules",   "override",
                                  "pair",    "baseline", "cache",   "waiver",  "cache_size"};
    for (const checks::FormatTable& table : checks::format_tables()) keys.emplace_back(table.name);
    require_keys(top, keys);
    if (const Setting* version = top.find("version");
        version != nullptr && (version->type != Type::number || version->number != 1))
      fail(*version, version->type == Type::number ? "this animaudit reads configuration version 1"
                                                   : "'version' must be a number");
    for (const std::string& path : texts(top, "paths")) config_.paths.push_back(resolve(path));
    config_.exclude = texts(top, "exclude");
    if (const Setting* exclude = top.find("exclude")) config_.exclude_line = exclude->line;
    if (const Setting* name = top.find("profile"))
      at(*name, [&] { config_.policy.profile = profile_named(text_of(*name)); });
    if (const Setting* name = top.find("fail_on"))
      at(*name, [&] { config_.fail_on = fail_level_named(text_of(*name)); });
    config_.policy.select = selectors(top, "select");
    config_.policy.ignore = selectors(top, "ignore");
    if (const Setting* golden = top.find("golden")) read_golden(*golden);
    for (const checks::FormatTable& known : checks::format_tables())
      if (const Setting* table = top.find(known.name)) known.read(*table, config_.policy.root, config_.formats);
    if (const Setting* rules = top.find("rules")) config_.policy.layers.push_back({.tunings = tunings(*rules)});
    for (const Setting& table : tables(top, "override")) read_override(table);
    for (const Setting& table : tables(top, "pair")) read_pair(table);
    for (const Setting& table : tables(top, "waiver")) read_waiver(table);
    if (const Setting* file = top.find("baseline")) config_.baseline = resolve(text_of(*file));
    if (const Setting* folder = top.find("cache")) config_.cache = resolve(text_of(*folder));
    if (const Setting* size = top.find("cache_size")) read_cache_size(*size);
    return std::move(config_);
  }

 private:
  [[noreturn]] static void fail(std::size_t line, const std::string& message) {
    throw checks::SettingError(line, message);
  }
  [[noreturn]] static void fail(const Setting& where, const std::string& message) { fail(where.line, message); }

  /// Gives a line to what `action` throws.
  template <class Action>
  static void at(const Setting& where, Action action) {
    try {
      action();
    } catch (const UserError& error) {
      fail(where, error.what());
    }
  }

  std::string resolve(const std::string& path) const { return path::join(config_.policy.root, path); }

  static const std::string& required_text(const Setting& table, std::string_view key) {
    if (table.find(key) == nullptr) fail(table, fmt::format("this table needs the key {}", text::quoted(key)));
    return text_of(*table.find(key));
  }

  static std::vector<std::string> texts(const Setting& table, std::string_view key) {
    const Setting* value = table.find(key);
    if (value == nullptr) return {};
    if (!value->is_texts()) fail(*value, fmt::format("{} must be a list of strings", text::quoted(key)));
    for (const std::string& item : value->texts())
      if (item.starts_with('!')) fail(*value, fmt::format("{}: a pattern cannot be negated", text::quoted(item)));
    return value->texts();
  }

  static std::vector<std::string> selectors(const Setting& table, std::string_view key) {
    std::vector<std::string> names = texts(table, key);
    for (const std::string& name : names) at(*table.find(key), [&] { checks::require_selector(name); });
    return names;
  }

  static std::span<const Setting> tables(const Setting& top, std::string_view key) {
    const Setting* list = top.find(key);
    if (list == nullptr) return {};
    if (list->type != Type::list) fail(*list, fmt::format("write [[{}]], with double brackets", key));
    return list->items;
  }

  void read_cache_size(const Setting& size) {
    constexpr double largest = 1e9;
    if (size.type != Type::number || !(size.number >= 1 && size.number <= largest))
      fail(size, "'cache_size' must be a number of MiB, 1 or more");
    config_.cache_bytes = static_cast<std::uint64_t>(size.number * io::mebibyte);
  }

  void read_golden(const Setting& table) {
    require_keys(table, {"dir", "enabled"});
    const Setting* enabled = table.find("enabled");
    if (enabled != nullptr && enabled->type != Type::flag) fail(*enabled, "'enabled' must be true or false");
    if (enabled == nullptr || enabled->flag)
      config_.golden_folder = resolve(table.find("dir") != nullptr ? text_of(*table.find("dir")) : "golden");
  }

  void read_override(const Setting& table) {
    require_keys(table, {"paths", "clips", "rules"});
    checks::Layer layer{.paths = texts(table, "paths"), .clips = texts(table, "clips"), .line = table.line};
    if (layer.paths.empty() && layer.clips.empty()) fail(table, "an override needs `paths` or `clips`");
    if (table.find("rules") == nullptr) fail(table, "an override needs `rules`");
    layer.tunings = tunings(*table.find("rules"));
    config_.policy.layers.push_back(std::move(layer));
  }

  void read_pair(const Setting& table) {
    require_keys(table, {"contract", "old", "new"});
    const auto pattern = [&](std::string_view key) { return path::join(".", required_text(table, key)); };
    PairRule pair{table.find("contract") != nullptr ? required_text(table, "contract") : "same", pattern("old"),
                  pattern("new"), table.line};
    at(table, [&] { require_contract(pair.contract); });
    if (pattern::wildcards(pair.old_pattern) != pattern::wildcards(pair.new_pattern))
      fail(table, "`old` and `new` need the same wildcards in the same order, since those tie a file to its partner");
    if (pair.old_pattern == pair.new_pattern)
      fail(table, "`old` and `new` are the same, so each file would be compared with itself");
    config_.pairs.push_back(std::move(pair));
  }

  void read_waiver(const Setting& table) {
    require_keys(table, {"rule", "path", "clip", "subject", "reason", "expires"});
    const auto optional = [&](std::string_view key) {
      return table.find(key) != nullptr ? text_of(*table.find(key)) : "";
    };
    Waiver waiver{required_text(table, "rule"),
                  required_text(table, "path"),
                  optional("clip"),
                  optional("subject"),
                  std::string(text::trim(required_text(table, "reason"))),
                  optional("expires"),
                  table.line};
    at(*table.find("rule"), [&] { checks::require_selector(waiver.rule); });
    if (waiver.reason.empty()) fail(*table.find("reason"), "a waiver needs a reason");
    if (!waiver.expires.empty() && !is_date(waiver.expires))
      fail(*table.find("expires"), "'expires' must be a date, such as 2027-01-31");
    config_.waivers.push_back(std::move(waiver));
  }

  std::vector<checks::Tuning> tunings(const Setting& rules) const {
    require_table(rules);
    std::vector<checks::Tuning> all;
    for (const Setting& entry : rules.items) add_tuning(entry.key, entry, all);
    return all;
  }

  void add_tuning(const std::string& selector, const Setting& value, std::vector<checks::Tuning>& all) const {
    at(value, [&] { checks::require_selector(selector); });
    checks::Tuning tuning{.selector = selector};
    if (value.type != Type::table) set_level(value, tuning);
    for (const Setting& item : value.items) {
      // Unquoted, the id in [rules.motion.pop] is a table within the family's table.
      const std::string nested_id = fmt::format("{}.{}", selector, item.key);
      if (item.key == "severity") {
        set_level(item, tuning);
      } else if (checks::find_rule(nested_id) != nullptr) {
        add_tuning(nested_id, item, all);
      } else {
        tuning.options.push_back(checked_option(selector, item));
      }
    }
    all.push_back(std::move(tuning));
  }

  static void set_level(const Setting& value, checks::Tuning& tuning) {
    if (value.type != Type::text) fail(value, R"(a severity is "error", "warning", "note" or "off")");
    at(value, [&] {
      const std::size_t level = position_among("severity", value.text, {"note", "warning", "error", "off"});
      tuning.enabled = value.text != "off";
      if (*tuning.enabled) tuning.severity = static_cast<Severity>(level);
    });
  }

  Setting checked_option(const std::string& selector, Setting value) const {
    std::vector<std::string> known{"severity"};
    bool is_path = false;
    for (const checks::Rule* rule : checks::registry()) {
      if (!rule->answers_to(selector)) continue;
      if (rule->id != selector) known.emplace_back(rule->id.substr(selector.size() + 1));
      for (const checks::Option* option : rule->options) {
        if (std::find(known.begin(), known.end(), option->key) == known.end()) known.emplace_back(option->key);
        if (option->key != value.key) continue;
        if (const auto complaint = option->complaint_about(value))
          fail(complaint->line, fmt::format("{}: {}", selector, complaint->message));
        is_path = option->type == checks::OptionType::path;
      }
    }
    if (const auto complaint = checks::unknown_key({.items = {value}}, known))
      fail(value, fmt::format("{}: {}", selector, complaint->message));
    if (is_path) value.text = resolve(value.text);
    return value;
  }

  Config config_;
};

}  // namespace

bool Waiver::has_expired() const {
  const std::chrono::year_month_day today = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
  return !expires.empty() &&
         expires < fmt::format("{:04}-{:02}-{:02}", static_cast<int>(today.year()),
                               static_cast<unsigned>(today.month()), static_cast<unsigned>(today.day()));
}

Config parse_config(std::string bytes, const std::string& path) try {
  return ConfigReader(path).read(parse_toml(std::move(bytes), path));
} catch (const checks::SettingError& error) {
  throw UserError(fmt::format("{}:{}: {}", path, error.line, error.what()));
}

checks::Profile profile_named(std::string_view name) {
  return static_cast<checks::Profile>(
      position_among("profile", name, {checks::profile_names.begin(), checks::profile_names.end()}));
}

Severity fail_level_named(std::string_view name) {
  return position_among("level to fail on", name, {"error", "warning"}) == 0 ? Severity::error : Severity::warning;
}

void require_contract(std::string_view name) { position_among("contract", name, checks::contracts()); }

}  // namespace animaudit::runner
