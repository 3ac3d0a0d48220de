#pragma once

// Rules on the shapes and values of arrays.

#include "checks/policy.hpp"
#include "oracles/asset/numbers.hpp"
#include "oracles/formats/tensor/hints.hpp"

namespace animaudit::checks {

/// The options of `tensor.shape` for one file. The reader applies them, so they are needed before any rule runs.
tensor::Hints tensor_hints_for(const Policy& policy, const std::string& path);

inline constexpr Option value_tolerance{
    .key = "value_tolerance",
    .fallback = 1e-4,
    .min = 1e-7,
    .doc = "For an array that is not motion: how far a value may differ, as a share of the array's largest value."};

}  // namespace animaudit::checks
