#pragma once

// Metrics as JSON, and back.

#include "oracles/asset/metric.hpp"
#include "oracles/io/json_fwd.hpp"

namespace animaudit {

/// An object from name to value.
Json metrics_to_json(const Metrics& metrics);
/// Only names and values come back.
Metrics metrics_from_json(const Json& json);

}  // namespace animaudit
