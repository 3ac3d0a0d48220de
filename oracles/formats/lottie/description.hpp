#pragma once

// What `inspect` says of a Lottie file.

#include "oracles/formats/lottie/document.hpp"

namespace animaudit::lottie {

void describe(const Document& document, Json& out);
std::string outline(const Document& document);

}  // namespace animaudit::lottie
