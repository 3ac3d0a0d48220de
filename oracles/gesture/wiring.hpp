#pragma once

#include <stdexcept>

#include "oracles/gesture/rig.hpp"
#include "oracles/rive/document.hpp"

// Step 2: from track specs to a file that plays them.
namespace animaudit::gesture {

class WiringError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A copy of the art with the view model, the animations and the state machine. Throws WiringError.
rive::File wire(const rive::Document& art, const Manifest& manifest, const Defaults& defaults,
                const ByChannel<Spec>& specs);

/// A copy of the art in which each of the roles has its origin at its pivot, and nothing has moved. Throws WiringError.
rive::File with_pivots(const rive::Document& art, const Manifest& manifest, const std::vector<std::string>& roles);

/// Frames and changes from rest, within the limit, for a track in an animation of `length` frames.
std::vector<Point> keys_of(const Spec& spec, Range limit, double length);

/// The position in the file after the last object of the artboard. What is added there shifts no id.
std::size_t end_of(const rive::Document& document, const rive::Artboard& artboard);
/// Throws WiringError.
const rive::Artboard& artboard_of(const rive::Document& document, const Manifest& manifest);

}  // namespace animaudit::gesture
