#pragma once

// What changed in a Lottie file, for goldens and diffs.

#include "checks/context.hpp"
#include "oracles/formats/lottie/document.hpp"

namespace animaudit::checks {

void report_lottie_structure(const lottie::Document& before, const lottie::Document& after, Context& context);
void report_lottie_values(const lottie::Document& before, const lottie::Document& after, Context& context);

}  // namespace animaudit::checks
