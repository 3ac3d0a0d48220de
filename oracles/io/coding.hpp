#pragma once

// Bytes spelt in ASCII: Base64, and the percent coding of URIs.

#include <optional>
#include <string>
#include <string_view>

namespace animaudit::io {

std::string base64(std::string_view bytes);
/// Takes white space and missing padding too. Nothing if it is not Base64.
std::optional<std::string> from_base64(std::string digits);

/// The slashes stay as they are.
std::string percent_encoded_path(std::string_view path);
/// A percent sign that begins no escape stays as it is.
std::string percent_decoded(std::string uri);

}  // namespace animaudit::io
