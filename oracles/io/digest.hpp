#pragma once

#include <string>
#include <string_view>

namespace animaudit::io {

/// 64 lower-case hexadecimal digits.
std::string sha256(std::string_view bytes);

std::string base64(std::string_view bytes);

}  // namespace animaudit::io
