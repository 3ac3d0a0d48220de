#include "oracles/io/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/io/number.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::io {
namespace {

void write_string(std::string& out, std::string_view text) {
  out += '"';
  for (const char c : unicode::printable(text)) {
    switch (c) {
      case '"': out += "\\\""; break;
      case '\\': out += "\\\\"; break;
      case '\t': out += "\\t"; break;
      case '\n': out += "\\n"; break;
      case '\r': out += "\\r"; break;
      default: out += c;
    }
  }
  out += '"';
}

void write_scalar(std::string& out, const Json& json) {
  if (json.is_string()) return write_string(out, json.get_ref<const std::string&>());
  if (!json.is_number_float()) {
    out += json.dump();
    return;
  }
  const auto value = json.get<double>();
  if (!std::isfinite(value)) return write_string(out, std::isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
  out += fmt::format("{}", value == 0 ? 0.0 : value);
}

bool is_flat_array(const Json& json) {
  return json.is_array() && std::all_of(json.begin(), json.end(), [](const Json& item) { return item.is_primitive(); });
}

/// One record a line keeps a stored file short and its changes easy to review.
bool fits_one_line(const Json& json) {
  constexpr std::size_t most_keys = 6;
  if (json.is_array()) return is_flat_array(json);
  return json.size() <= most_keys && std::all_of(json.begin(), json.end(), [](const Json& item) {
           return item.is_primitive() || is_flat_array(item);
         });
}

void write(std::string& out, const Json& json, std::size_t depth, bool in_array, bool is_flat) {
  if (json.is_primitive()) return write_scalar(out, json);
  const bool one_line = is_flat || json.empty() || ((json.is_array() || in_array) && fits_one_line(json));
  out += json.is_array() ? '[' : '{';
  for (auto item = json.begin(); item != json.end(); ++item) {
    if (item != json.begin()) out += one_line ? ", " : ",";
    if (!one_line) out.append("\n").append(2 * (depth + 1), ' ');
    if (json.is_object()) {
      write_string(out, item.key());
      out += ": ";
    }
    write(out, *item, depth + 1, json.is_array(), is_flat);
  }
  if (!one_line) out.append("\n").append(2 * depth, ' ');
  out += json.is_array() ? ']' : '}';
}

}  // namespace

const Json& field(const Json& object, std::string_view key) {
  static const Json nothing;
  if (object.is_object())
    for (const auto& [name, value] : object.get_ref<const Json::object_t&>())
      if (name == key) return value;
  return nothing;
}

std::string to_text(const Json& json) {
  std::string out;
  write(out, json, 0, false, false);
  return out += '\n';
}

std::string to_line(const Json& json) {
  std::string out;
  write(out, json, 0, false, true);
  return out;
}

ListWriter::ListWriter(const Json& head, Sink sink) : sink_(std::move(sink)), out_(to_text(head)) {
  out_.resize(out_.rfind("\n}"));
}

void ListWriter::begin_list(std::string_view key) {
  end_list();
  out_ += ",\n  ";
  write_string(out_, key);
  out_ += ": [";
  is_in_list_ = true;
  has_item_ = false;
}

void ListWriter::add(const Json& item) {
  constexpr std::size_t piece_size = 65'536;
  out_ += has_item_ ? ",\n    " : "\n    ";
  has_item_ = true;
  write(out_, item, 2, true, false);
  if (out_.size() < piece_size) return;
  sink_(out_);
  out_.clear();
}

void ListWriter::end_list() {
  if (is_in_list_) out_ += has_item_ ? "\n  ]" : "]";
}

void ListWriter::finish() {
  end_list();
  sink_(out_ += "\n}\n");
}

Json unescaped(Json json) {
  if (json.is_string()) return unicode::from_printable(json.get_ref<const std::string&>());
  if (json.is_primitive()) return json;
  Json plain = json.is_array() ? Json::array() : Json::object();
  for (auto item = json.begin(); item != json.end(); ++item)
    (json.is_array() ? plain.emplace_back() : plain[unicode::from_printable(item.key())]) = unescaped(std::move(*item));
  return plain;
}

double number_in(const Json& json) {
  const auto spelt = json.is_string() ? parse_number(json.get_ref<const std::string&>()) : std::nullopt;
  if (!spelt && !json.is_number())
    throw std::runtime_error("it has " + to_line(json).substr(0, 40) + " where a number is expected");
  return spelt ? *spelt : json.get<double>();
}

}  // namespace animaudit::io
