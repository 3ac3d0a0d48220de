#pragma once

// What a comparison needs to know of a property's keyframes, beside their values.

#include <vector>

#include "oracles/io/json_fwd.hpp"

namespace animaudit::lottie {

/// For each keyframe of a path or for the constant one, whether it is closed. Runs count once.
std::vector<bool> closings_of(const Json& property);

/// What the keyframes hold that no player that we know reads.
Json unknown_in_keyframes(const Json& property);

/// Those from `first` up to `end`, `finest` apart, in which either side has keyframes. Of very many, those around each
/// keyframe and steps between.
std::vector<double> frames_to_compare(const Json& before, const Json& after, double first, double end, double finest);

}  // namespace animaudit::lottie
