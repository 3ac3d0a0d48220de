#pragma once

#include <stdexcept>

#include "oracles/formats/rive/document.hpp"
#include "oracles/gesture/rig.hpp"

// Step 2: from track specs to a file that plays them.
namespace animaudit::gesture {

class WiringError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A copy of the art with the view model, the animations and the state machine. There are no `wiring_problems`.
/// Throws WiringError.
rive::File wire(const rive::Document& art, const Manifest& manifest, const Defaults& defaults,
                const ByChannel<Spec>& specs);

}  // namespace animaudit::gesture
