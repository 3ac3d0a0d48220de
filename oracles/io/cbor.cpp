#include "oracles/io/cbor.hpp"

#include <stdexcept>
#include <vector>

#include "oracles/io/json.hpp"

namespace animaudit::io {
namespace {

enum class Major : std::uint8_t { bytes = 2, text = 3, array = 4, map = 5 };

std::string_view take_cbor(std::string_view& rest, std::uint64_t count) {
  if (count > rest.size()) throw std::runtime_error("it is cut short");
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(count);
  return taken;
}

/// The library recurses into each container, and into each piece of a string of indefinite length.
void check_cbor_nesting(std::string_view rest) {
  std::vector<std::uint64_t> items_left{1};
  while (!items_left.empty()) {
    if (items_left.back()-- == 0) {
      items_left.pop_back();
      continue;
    }
    const auto head = static_cast<std::uint8_t>(take_cbor(rest, 1).front());
    const auto major = static_cast<Major>(head >> 5U);
    const unsigned form = head & 31U;
    if (form > 27) throw std::runtime_error("it has an item of indefinite length");
    std::uint64_t argument = form < 24 ? form : 0;
    for (const char byte : take_cbor(rest, form < 24 ? 0 : 1U << (form - 24)))
      argument = (argument << 8U) | static_cast<std::uint8_t>(byte);

    if (major == Major::bytes || major == Major::text) take_cbor(rest, argument);
    if (major != Major::array && major != Major::map) continue;
    if (argument > rest.size()) throw std::runtime_error("it is cut short");
    if (items_left.size() > deepest_json) throw std::runtime_error("it is nested too deep");
    items_left.push_back(major == Major::map ? 2 * argument : argument);
  }
}

}  // namespace

std::string to_cbor(const Json& value) {
  std::string bytes;
  Json::to_cbor(value, bytes);
  bytes.shrink_to_fit();
  return bytes;
}

Json parse_cbor(std::string_view bytes) {
  check_cbor_nesting(bytes);
  return Json::from_cbor(bytes);
}

}  // namespace animaudit::io
