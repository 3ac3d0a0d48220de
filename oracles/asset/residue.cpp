#include "oracles/asset/residue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/io/digest.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/unicode.hpp"

namespace animaudit {
namespace {

constexpr std::size_t longest_kept_text = 200;
constexpr std::size_t longest_kept_list = 16;

bool is_whole_number(const Json& number) {
  return number.is_number_integer() || number.get<double>() == std::floor(number.get<double>());
}

bool are_alike(const Json& a, const Json& b) {
  if (a.is_array() && b.is_array()) return std::equal(a.begin(), a.end(), b.begin(), b.end(), are_alike);
  if (!a.is_number() || !b.is_number() || (is_whole_number(a) && is_whole_number(b))) return a == b;
  // The upper bound keeps a large number, such as a time of day, from changing unseen.
  constexpr double share = 2e-5;
  constexpr double least = 1e-6;
  constexpr double most = 0.01;
  return std::abs(a.get<double>() - b.get<double>()) <= std::clamp(share * std::abs(a.get<double>()), least, most);
}

bool are_alike_as_written(const std::string& a, const std::string& b) {
  if (a == b) return true;
  const Json first = Json::parse(a, nullptr, false);
  return !first.is_discarded() && are_alike(first, Json::parse(b, nullptr, false));
}

void append_value(std::string& text, const Json& value) {
  if (value.is_number_float()) return append_canonical(text, value.get<double>());
  if (value.is_primitive()) {
    text += io::to_line(value) + ',';
    return;
  }
  std::vector<std::pair<std::string, const Json*>> members;
  for (auto item = value.begin(); item != value.end(); ++item)
    members.emplace_back(value.is_object() ? io::to_line(item.key()) : "", &*item);
  if (value.is_object()) std::sort(members.begin(), members.end());
  text += value.is_object() ? '{' : '[';
  for (const auto& [key, member] : members) append_value(text += key, *member);
  text += ']';
}

/// An exporter writes the float 1.45 as 1.4500000476837158, which is hard to read in a message.
Json with_short_floats(Json value) {
  constexpr double largest_shortened = 1000;
  if (value.is_array())
    for (Json& item : value) item = with_short_floats(std::move(item));
  if (value.is_number_float() && std::abs(value.get<double>()) < largest_shortened)
    return io::shortest(value.get<float>());
  return value;
}

}  // namespace

void append_canonical(std::string& text, double number) {
  constexpr double large = 1000;
  number += 0.0;  // no negative zero
  text += number == std::floor(number) ? fmt::format("{:.0f},", number)
          : std::abs(number) < large   ? fmt::format("{:.6g},", static_cast<float>(number))
                                       : fmt::format("{:.3f},", number);
}

std::string canonical_text(const Json& value) {
  std::string text;
  append_value(text, value);
  return text;
}

std::string member_place(const std::string& place, std::string_view key) {
  return fmt::format("{}{}{}", place, place.empty() ? "" : place.ends_with(':') ? " " : ".", key);
}

std::string Residue::Change::in_words() const {
  if (before.empty())
    return after.starts_with("digest") ? place + " is new" : fmt::format("{} is now {}", place, after);
  if (after.empty())
    return before.starts_with("digest") ? place + " is gone" : fmt::format("{} is no longer {}", place, before);
  if (before.starts_with("digest") || after.starts_with("digest")) return place + " changed";
  return fmt::format("{} went from {} to {}", place, before, after);
}

void Residue::keep(const std::string& place, std::string value) {
  // As a golden's summary spells them, since that cannot be undone for every text.
  value = unicode::printable(value);
  std::vector<std::string>& values = parts_[unicode::printable(place)];
  values.insert(std::upper_bound(values.begin(), values.end(), value), std::move(value));
}

void Residue::add(const std::string& place, const Json& value) {
  const bool is_long = value.is_array() && value.size() > longest_kept_list;
  if (value.is_object() && !value.empty()) {
    for (const auto& member : value.items()) add(member_place(place, member.key()), member.value());
  } else if (!is_long && std::any_of(value.begin(), value.end(), [](const Json& item) { return item.is_object(); })) {
    for (std::size_t i = 0; i < value.size(); ++i) add(fmt::format("{}[{}]", place, i), value[i]);
  } else {
    std::string text = is_long ? "" : io::to_line(with_short_floats(value));
    const bool is_kept = !is_long && (value.is_array() ? text.size() / 2 : text.size()) <= longest_kept_text;
    // A reader may have put the digest of some bytes in their place.
    if (text.starts_with("\"digest ")) text = value.get<std::string>();
    keep(place, is_kept ? std::move(text) : io::digest_in_words(canonical_text(value)));
  }
}

void Residue::add_bytes(const std::string& place, std::string_view bytes) { keep(place, io::digest_in_words(bytes)); }

void Residue::absorb(const std::string& prefix, const Residue& other) {
  for (const auto& [place, values] : other.parts_)
    for (const std::string& value : values) keep(member_place(prefix, place), value);
}

std::vector<Residue::Change> Residue::changes_to(const Residue& after) const {
  std::vector<Change> changes;
  for (const auto& [place, old_values] : parts_) {
    const auto found = after.parts_.find(place);
    const std::vector<std::string> new_values =
        found == after.parts_.end() ? std::vector<std::string>{} : found->second;
    std::vector<std::string> lost;
    std::vector<std::string> gained;
    std::set_difference(old_values.begin(), old_values.end(), new_values.begin(), new_values.end(),
                        std::back_inserter(lost));
    std::set_difference(new_values.begin(), new_values.end(), old_values.begin(), old_values.end(),
                        std::back_inserter(gained));
    lost.resize(std::max(lost.size(), gained.size()));
    gained.resize(lost.size());
    const auto [then, now] = std::mismatch(lost.begin(), lost.end(), gained.begin(), are_alike_as_written);
    if (then != lost.end()) changes.push_back({place, *then, *now});
  }
  for (const auto& [place, values] : after.parts_)
    if (!parts_.contains(place)) changes.push_back({place, "", values.front()});
  return changes;
}

Json Residue::stored() const {
  Json pairs = Json::array();
  for (const auto& [place, values] : parts_)
    for (const std::string& value : values) pairs.push_back(Json::array({place, value}));
  return pairs;
}

Residue Residue::restore(const Json& stored) {
  Residue residue;
  for (const Json& pair : stored.get_ref<const Json::array_t&>())
    residue.keep(pair.at(0).get<std::string>(), pair.at(1).get<std::string>());
  return residue;
}

}  // namespace animaudit
