#include "oracles/formats/unity/file.hpp"

#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <limits>

#include "oracles/io/errors.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::unity {
namespace {

constexpr std::string_view object_mark = "--- !u!";

class YamlReader {
 public:
  YamlReader(std::string_view text, std::size_t first_line) : first_line_(first_line) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()), text.size());
  }
  YamlReader(const YamlReader&) = delete;
  YamlReader& operator=(const YamlReader&) = delete;
  ~YamlReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  Value document() {
    next();
    if (next() != YAML_DOCUMENT_START_EVENT) return {};
    next();
    Value root = value(0);
    next();
    if (next() != YAML_STREAM_END_EVENT) refuse("a second document has no header", event_.start_mark);
    return root;
  }

 private:
  [[noreturn]] void refuse(std::string_view problem, yaml_mark_t at) const {
    throw io::ReadError(io::Fault::unreadable, fmt::format("is not Unity's YAML: {}", problem), first_line_ + at.line);
  }

  yaml_event_type_t next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0)
      refuse(parser_.problem != nullptr ? parser_.problem : "it is too large", parser_.problem_mark);
    return event_.type;
  }

  /// That which begins with the event in hand.
  Value value(std::size_t depth) {
    Value made{.line = first_line_ + event_.start_mark.line};
    engine::limit_depth(depth, made.line);
    if (event_.type == YAML_SCALAR_EVENT) {
      const auto& scalar = event_.data.scalar;
      made.kind = scalar.style == YAML_PLAIN_SCALAR_STYLE ? Value::Kind::word : Value::Kind::text;
      made.text.assign(reinterpret_cast<const char*>(scalar.value), scalar.length);
    } else if (event_.type == YAML_SEQUENCE_START_EVENT) {
      made.kind = Value::Kind::list;
      while (next() != YAML_SEQUENCE_END_EVENT) made.items.push_back(value(depth + 1));
    } else if (event_.type == YAML_MAPPING_START_EVENT) {
      made.kind = Value::Kind::map;
      while (next() != YAML_MAPPING_END_EVENT) {
        std::string key = value(depth + 1).text;
        next();
        made.items.emplace_back(value(depth + 1)).key = std::move(key);
      }
    } else {
      refuse("it has an alias", event_.start_mark);
    }
    return made;
  }

  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::size_t first_line_;
};

}  // namespace

Value parse_yaml(std::string_view text, std::size_t first_line) { return YamlReader(text, first_line).document(); }

Object::Object(std::string_view header, std::string_view text, std::size_t line) : text_(text), line_(line) {
  const std::vector<std::string_view> words = text::split(text::trim(header.substr(object_mark.size())), ' ');
  const auto number = words.size() >= 2 && words[1].starts_with('&') ? io::parse_count(words[0]) : std::nullopt;
  if (!number) throw io::ReadError(io::Fault::unreadable, "has an object without a class or an id", line);
  if (*number <= std::numeric_limits<std::uint16_t>::max()) type = static_cast<Class>(*number);
  id = words[1].substr(1);
  is_stripped = words.back() == "stripped";
}

const Value& Object::fields() const {
  if (fields_) return *fields_;
  Value document = parse_yaml(text_, line_ + 1);
  if (document.kind != Value::Kind::map || document.items.size() != 1)
    throw io::ReadError(io::Fault::unreadable, "has an object that is cut short or run into another", line_);
  return fields_.emplace(std::move(document.items.front()));
}

std::string_view Object::guid_under(std::string_view key) const {
  constexpr std::string_view label = "guid: ";
  constexpr std::size_t guid_size = 32;
  std::string_view link = text_.substr(std::min(text_.find(key), text_.size()));
  link = link.substr(0, link.find('}'));
  const std::size_t start = link.find(label);
  return start != std::string_view::npos ? link.substr(start + label.size(), guid_size) : "";
}

std::string_view Object::id_under(std::string_view key) const {
  constexpr std::string_view label = " {fileID: ";
  const std::size_t start = text_.find(key);
  const std::string_view link = start != std::string_view::npos ? text_.substr(start + key.size()) : "";
  return link.starts_with(label) ? link.substr(label.size(), link.find_first_of(",}") - label.size()) : "";
}

std::string Object::name() const {
  constexpr std::string_view key = "\n  m_Name: ";
  const std::size_t start = text_.find(key);
  const std::string_view rest = start != std::string_view::npos ? text_.substr(start + key.size()) : "";
  const std::size_t end = std::min(rest.find('\n'), rest.size());
  const bool is_plain =
      !rest.empty() && rest.front() != '"' && rest.front() != '\'' && !rest.substr(end).starts_with("\n   ");
  return is_plain ? std::string(text::trim(rest.substr(0, end))) : (*this)["m_Name"].text;
}

File::File(std::string text) : text_(std::move(text)) {
  const std::string_view all = text_;
  const std::string mark = fmt::format("\n{}", object_mark);
  std::size_t line = 1;
  std::size_t counted = 0;
  for (std::size_t start = all.find(mark); start != std::string_view::npos;) {
    const std::string_view before = all.substr(counted, start + 1 - counted);
    line += static_cast<std::size_t>(std::ranges::count(before, '\n'));
    counted = start + 1;
    const std::size_t end = all.find(mark, counted);
    const std::string_view document = all.substr(counted, end - counted);
    const std::size_t header_end = std::min(document.find('\n'), document.size());
    const Object& object = objects_.emplace_back(document.substr(0, header_end),
                                                 document.substr(std::min(header_end + 1, document.size())), line);
    if (!by_id_.emplace(object.id, objects_.size() - 1).second)
      throw io::ReadError(io::Fault::unreadable, fmt::format("has two objects with the id {}", object.id), line);
    start = end;
  }
  if (objects_.empty()) throw io::ReadError(io::Fault::unreadable, "has no object");
}

const Object* File::find(const Value& link) const {
  const Link to(link);
  return to.is_local() ? find(to.id) : nullptr;
}

const Object* File::find(const std::string& id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? &objects_[found->second] : nullptr;
}

const Object* File::first(Class type) const {
  const auto found = std::ranges::find(objects_, type, &Object::type);
  return found != objects_.end() ? &*found : nullptr;
}

}  // namespace animaudit::unity
