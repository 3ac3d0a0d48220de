#pragma once

#include <optional>
#include <span>
#include <vector>

// The maths on one channel's values, frame by frame.
namespace animaudit::gesture {

using Signal = std::vector<double>;

/// These two pass over NaN, and give 0 if nothing is left.
double peak_of(std::span<const double> values);
/// The 95th percentile of the absolute values.
double magnitude_of(std::span<const double> values);

/// NaN is bridged by a line, and at either end by the nearest value.
Signal without_gaps(Signal values);

struct Smoothing {
  std::size_t window = 9;
  std::size_t order = 3;
};

/// Savitzky-Golay, with the ends taken from a fit to the first and last window. A short signal gets a shorter window.
Signal smoothed(const Signal& values, Smoothing smoothing);

/// The mean of about so many frames around each. The window shrinks at the ends, so that a ramp stays as it is.
Signal moving_mean(const Signal& values, double frames);

/// In frames: the first peak over 0.5 of the detrended signal's correlation with itself, up to half its length.
std::optional<double> cycle_period(const Signal& values);

/// Ramer-Douglas-Peucker with a vertical tolerance: the frames to keep.
std::vector<std::size_t> reduced(const Signal& values, double tolerance);

/// How often it moves one way by at least `least`: one for a lift, and two for there and back.
std::size_t count_swings(std::span<const double> values, double least);

/// 1 or -1: the sign of the first swing past half the peak.
int direction_of(std::span<const double> values);

}  // namespace animaudit::gesture
