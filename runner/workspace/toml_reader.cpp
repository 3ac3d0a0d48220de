#include "runner/workspace/toml_reader.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "oracles/io/errors.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::runner {
namespace {

using checks::Setting;

Setting convert(const toml::node& node, const std::string& path) {
  Setting setting{.line = node.source().begin.line};
  if (const auto* table = node.as_table()) {
    for (const auto& [key, value] : *table) {
      setting.items.push_back(convert(value, path));
      setting.items.back().key = key.str();
    }
    std::stable_sort(setting.items.begin(), setting.items.end(),
                     [](const Setting& a, const Setting& b) { return a.line < b.line; });
  } else if (const auto* array = node.as_array()) {
    setting.type = Setting::Type::list;
    for (const toml::node& item : *array) setting.items.push_back(convert(item, path));
  } else if (const auto* flag = node.as_boolean()) {
    setting.type = Setting::Type::flag;
    setting.flag = flag->get();
  } else if (const auto* text = node.as_string()) {
    setting.type = Setting::Type::text;
    setting.text = text->get();
  } else if (node.is_number()) {
    setting.type = Setting::Type::number;
    setting.number =
        node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.as_floating_point()->get();
  } else if (const auto* date = node.as_date()) {
    setting.type = Setting::Type::text;
    setting.text = fmt::format("{:04}-{:02}-{:02}", date->get().year, date->get().month, date->get().day);
  } else {
    throw UserError(fmt::format("{}:{}: no setting takes a time of day", path, setting.line));
  }
  return setting;
}

}  // namespace

Setting parse_toml(std::string bytes, const std::string& path) {
  if (const auto fault = unicode::encoding_fault(bytes)) throw UserError(fmt::format("{} {}", path, *fault));
  try {
    return convert(toml::parse(unicode::to_plain_utf8(std::move(bytes))), path);
  } catch (const toml::parse_error& error) {
    throw UserError(fmt::format("{}:{}: {}", path, error.source().begin.line, error.description()));
  }
}

}  // namespace animaudit::runner
