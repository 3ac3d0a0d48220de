#include "oracles/io/fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/io/errors.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::io {
namespace {

/// Beyond any measurement, and small enough to square and to store as a float.
constexpr double largest_field = 1e15;

bool is_usable_number(const Json& json) { return json.is_number() && std::abs(json.get<double>()) <= largest_field; }

}  // namespace

void Faults::add(const BadFile& fault) {
  const auto is_same = [&](const BadFile& other) {
    return other.path == fault.path && std::string_view(other.what()) == fault.what();
  };
  if (std::none_of(all.begin(), all.end(), is_same)) all.push_back(fault);
}

std::string read_named_file(const Source& source, const std::string& path, const Limits& limits) {
  try {
    return read_file(source, path, limits);
  } catch (const ReadError& error) {
    throw BadFile(path, std::string("the file ") + error.what());
  }
}

JsonFile::JsonFile(std::string path, std::string bytes, Layout layout)
    : path_(std::move(path)), layout_(std::move(layout)) {
  try {
    document_ = std::make_unique<Json>(parse_json(std::move(bytes)));
  } catch (const JsonSyntaxError& error) {
    throw BadFile(path_, std::string("the file is no valid JSON: ") + error.what(), "", error.line);
  }
  if (!layout_.empty()) *document_ = apply_layout(*document_, layout_);
}

JsonFile::~JsonFile() = default;

void Field::fail(std::string_view complaint) const {
  const auto theirs = origin_in_layout(pointer_, file_->layout_);
  throw BadFile(file_->path_,
                fmt::format("{} {}{}", pointer_.empty() ? "the document" : pointer_, complaint,
                            theirs ? fmt::format(" (it is read from {})", *theirs) : ""),
                pointer_);
}

/// A field is made for every value that is read, and few keys need the library to escape them.
Field Field::child(const Json& json, std::string_view key) const {
  const bool is_plain = std::ranges::none_of(key, [](char c) { return c == '~' || c == '/'; });
  std::string pointer;
  pointer.reserve(pointer_.size() + 1 + key.size());
  pointer += pointer_;
  is_plain ? pointer.append(1, '/').append(key) : pointer.append((Json::json_pointer() / std::string(key)).to_string());
  return {*file_, json, std::move(pointer), std::string(key)};
}

const Json* Field::member(std::string_view key) const {
  if (!json_->is_object()) fail("must be an object");
  for (const auto& [name, value] : json_->get_ref<const Json::object_t&>())
    if (name == key) return &value;
  return nullptr;
}

bool Field::has(std::string_view key) const { return member(key) != nullptr; }

Field Field::operator[](std::string_view key) const {
  const Json* found = member(key);
  if (found == nullptr) child(*json_, key).fail("is missing");
  return child(*found, key);
}

std::optional<Field> Field::find(std::string_view key) const {
  const Json* found = member(key);
  return found != nullptr && !found->is_null() ? std::optional(child(*found, key)) : std::nullopt;
}

std::vector<Field> Field::items() const {
  if (json_->is_primitive()) fail("must be a list");
  std::vector<Field> all;
  all.reserve(json_->size());
  for (const auto& item : json_->items()) all.push_back(child(item.value(), item.key()));
  return all;
}

std::vector<Field> Field::members() const {
  if (!json_->is_object()) fail("must be an object");
  return items();
}

Field Field::item(std::size_t position) const { return child(json_->at(position), std::to_string(position)); }

double Field::number() const {
  if (!is_usable_number(*json_)) fail(json_->is_number() ? "is too large" : "must be a number");
  return json_->get<double>();
}

double Field::positive() const {
  if (number() < 1 / largest_field) fail("must be over 0");
  return number();
}

double Field::non_negative() const {
  if (number() < 0) fail("must not be negative");
  return number();
}

std::size_t Field::count(std::size_t least, std::size_t most) const {
  const double value = number();
  if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most))
    fail(fmt::format("must be a whole number from {} to {}", least, most));
  return static_cast<std::size_t>(value);
}

bool Field::flag() const {
  if (!json_->is_boolean()) fail("must be true or false");
  return json_->get<bool>();
}

std::string Field::text() const {
  if (!json_->is_string() || json_->get_ref<const std::string&>().empty()) fail("must be a string that is not empty");
  return json_->get<std::string>();
}

std::string Field::one_of(const std::vector<std::string>& choices) const {
  if (std::find(choices.begin(), choices.end(), text()) == choices.end())
    fail(fmt::format("is {}, and must be one of {}", text::quoted(text()), text::listing(choices, choices.size())));
  return text();
}

std::vector<double> Field::numbers(bool with_gaps) const {
  if (!json_->is_array()) fail("must be a list of numbers");
  std::vector<double> values;
  values.reserve(json_->size());
  for (const Json& item : *json_)
    values.push_back(is_usable_number(item)        ? item.get<double>()
                     : item.is_null() && with_gaps ? std::nan("")
                                                   : child(item, std::to_string(values.size())).number());
  return values;
}

}  // namespace animaudit::io
