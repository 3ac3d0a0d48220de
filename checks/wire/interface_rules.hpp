#pragma once

// Rules on what a wired file offers to an app.

#include "checks/rule.hpp"

namespace animaudit::checks {

extern const Rule wire_view_model;
extern const Rule wire_inputs;
extern const Rule wire_animations;
extern const Rule wire_layers;
extern const Rule wire_layer_independence;
extern const Rule wire_reachable;

}  // namespace animaudit::checks
