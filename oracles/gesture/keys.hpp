#pragma once

#include "oracles/gesture/files.hpp"

// A track's keys: whole frames in ascending order, and values that are joined by straight lines.
namespace animaudit::gesture {

using Keys = std::vector<Point>;

bool keys_ascend(const Keys& keys);
/// `keys` is not empty. Before the first and after the last, their values hold.
double value_at(const Keys& keys, double frame);
Signal values_of(const Keys& keys);

Keys scaled_keys(Keys keys, double factor);
/// Cut or held, so that the last key is at `frame`.
Keys keys_ending_at(Keys keys, double frame);
/// With a key where the curve meets the limit, so that what lies within it keeps its slope.
Keys clamped_keys(const Keys& keys, Range limit);
/// With the end led back to the first value, no faster than the curve moves elsewhere.
Keys closed_loop(Keys keys);

/// The track's own keys or those of its pattern, within the limit, for an animation of `length` frames.
Keys keys_of(const Spec& spec, Range limit, double length);
/// In frames: to its last key, or as long as its pattern lasts.
double length_of(const Spec& spec);

}  // namespace animaudit::gesture
