// Turns JSON text into a value.

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <unordered_map>

#include "oracles/io/errors.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit::io {
namespace {

/// The library's message without its "[json.exception.parse_error.101] parse error at line 1, column 2: ".
std::string cause_of(const Json::exception& error) {
  const std::string_view message = error.what();
  const std::size_t colon = message.find(": ");
  return std::string(message.substr(colon == std::string_view::npos ? message.find("] ") + 2 : colon + 2, 200));
}

/// Takes the parser's events. The library's own builder adds each member to its object at once, and an object that
/// keeps its order copies all that it holds whenever it grows. This one makes an object or a list when its size is
/// known.
class JsonBuilder final : public Json::json_sax_t {
 public:
  explicit JsonBuilder(std::string_view text) : text_(text) {}

  Json result() && { return std::move(values_.front()); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*written*/) override { return add(value); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& value) override { return add(value); }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }

  bool key(string_t& name) override {
    keys_.push_back(name);
    return true;
  }

  bool end_array() override {
    const auto items = std::span(values_).subspan(starts_.back());
    return close(Json::array_t(std::make_move_iterator(items.begin()), std::make_move_iterator(items.end())));
  }

  /// A key that is repeated keeps its first place and its last value.
  bool end_object() override {
    constexpr std::size_t most_searched = 32;
    const auto members = std::span(values_).subspan(starts_.back());
    const auto names = std::span(keys_).last(members.size());
    Json::object_t object;
    object.reserve(members.size());
    std::unordered_map<std::string_view, Json*> known;
    for (std::size_t at = 0; at < members.size(); ++at) {
      if (members.size() <= most_searched) {
        object[names[at]] = std::move(members[at]);
        continue;
      }
      Json*& value = known[names[at]];
      if (value == nullptr) value = &object.emplace_back(names[at], nullptr).second;
      *value = std::move(members[at]);
    }
    keys_.resize(keys_.size() - names.size());
    return close(std::move(object));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override {
    const std::string_view before = text_.substr(0, position > 0 ? position - 1 : 0);
    throw JsonSyntaxError(cause_of(error), 1 + static_cast<std::size_t>(std::ranges::count(before, '\n')));
  }

 private:
  bool add(Json value) {
    values_.push_back(std::move(value));
    return true;
  }

  /// Copying and destroying a JSON value recurse, so nesting is bounded.
  bool open() {
    if (starts_.size() == deepest_json)
      throw ReadError(Fault::limit, fmt::format("is nested more than {} deep", deepest_json));
    starts_.push_back(values_.size());
    return true;
  }

  bool close(Json whole) {
    values_.resize(starts_.back());
    starts_.pop_back();
    return add(std::move(whole));
  }

  std::string_view text_;
  /// Of all the objects and lists that are open.
  std::vector<Json> values_;
  std::vector<std::string> keys_;
  std::vector<std::size_t> starts_;  ///< where each begins among the values
};

}  // namespace

Json parse_json(std::string bytes) {
  const std::string text = unicode::decode_text(std::move(bytes));
  JsonBuilder builder(text);
  Json::sax_parse(text, &builder);
  return std::move(builder).result();
}

}  // namespace animaudit::io
