#include "oracles/io/coding.hpp"

#include <openssl/evp.h>
#include <uriparser/Uri.h>

#include <algorithm>
#include <vector>

#include "oracles/io/text.hpp"

namespace animaudit::io {
namespace {

/// Base64 spells each group of three bytes with four digits.
constexpr std::size_t group_bytes = 3;
constexpr std::size_t group_digits = 4;

}  // namespace

std::string base64(std::string_view bytes) {
  std::string text((bytes.size() + group_bytes - 1) / group_bytes * group_digits, '\0');
  // It also writes the terminator, for which a string has room.
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

std::optional<std::string> from_base64(std::string digits) {
  std::erase_if(digits, text::is_space);
  const std::size_t unpadded = std::min(digits.find('='), digits.size());
  if (digits.find_first_not_of('=', unpadded) != std::string::npos || unpadded % group_digits == 1) return std::nullopt;
  const std::size_t groups = (unpadded + group_digits - 1) / group_digits;
  digits.resize(unpadded);
  digits.resize(groups * group_digits, '=');
  std::string bytes(groups * group_bytes, '\0');
  const int written =
      EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(digits.data()), static_cast<int>(digits.size()));
  if (written < 0 || static_cast<std::size_t>(written) != bytes.size()) return std::nullopt;
  bytes.resize(unpadded * group_bytes / group_digits);
  return bytes;
}

std::string percent_encoded_path(std::string_view path) {
  constexpr std::size_t escape_length = 3;
  std::vector<std::string> names;
  for (const std::string_view name : text::split(path, '/')) {
    std::string& escaped = names.emplace_back(escape_length * name.size(), '\0');
    const char* end = uriEscapeExA(name.data(), name.data() + name.size(), escaped.data(), URI_FALSE, URI_FALSE);
    escaped.resize(static_cast<std::size_t>(end - escaped.data()));
  }
  return text::join(names, "/");
}

std::string percent_decoded(std::string uri) {
  uri.resize(static_cast<std::size_t>(uriUnescapeInPlaceA(uri.data()) - uri.data()));
  return uri;
}

}  // namespace animaudit::io
