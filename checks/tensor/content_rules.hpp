#pragma once

// Rules on whether the arrays of a file hold usable motion at all.

#include "checks/context.hpp"
#include "oracles/tensor/content.hpp"

namespace animaudit::checks {

/// The share that arrays have in `motion.finite`.
void check_finite_arrays(const tensor::Content& content, Context& context);

extern const Rule tensor_reading;
extern const Rule tensor_degenerate;
extern const Rule tensor_translation;

}  // namespace animaudit::checks
