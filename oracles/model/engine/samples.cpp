// The samples by which two clips are compared.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "oracles/io/text.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/engine/clip.hpp"

namespace animaudit::engine {
namespace {

/// What a screen shows. A change that lies wholly between two such frames is not seen.
constexpr double compared_fps = 60;
/// Key times are written to six digits or so, and a sample must not fall just short of a step.
constexpr double past_key = 1e-4;

std::size_t frames_in(double seconds) { return static_cast<std::size_t>(std::ceil(seconds * compared_fps - 0.01)) + 1; }

/// A rotation goes by where it takes two axes, since a quaternion's sign is free.
std::size_t columns_of(const Curve& curve) { return curve.kind == Curve::Kind::rotation ? 6 : curve.width; }

void append_sample(const Curve& curve, double seconds, std::vector<float>& values) {
  const Sample sample = curve.at(seconds);
  if (curve.kind != Curve::Kind::rotation) {
    for (std::size_t i = 0; i < curve.width; ++i) values.push_back(static_cast<float>(sample[i]));
    return;
  }
  const motion::Quat turn = motion::normalised({sample[3], sample[0], sample[1], sample[2]});
  for (const motion::Vec3 axis : {rotate(turn, {1, 0, 0}), rotate(turn, {0, 1, 0})})
    for (const double value : {axis.x, axis.y, axis.z}) values.push_back(static_cast<float>(value));
}

Numbers::Array array_of(const Clip& clip, const std::string& name, std::vector<const Curve*> curves) {
  using Unit = Numbers::Array::Unit;
  std::ranges::stable_sort(curves, {}, &Curve::target);
  std::vector<const Curve*> by_column;
  for (const Curve* curve : curves) by_column.insert(by_column.end(), columns_of(*curve), curve);
  const std::size_t frames = frames_in(clip.length);
  const auto make_values = [curves, frames, length = clip.length] {
    std::vector<float> values;
    for (std::size_t frame = 0; frame < frames; ++frame)
      for (const Curve* curve : curves)
        append_sample(*curve, std::min(static_cast<double>(frame) / compared_fps + past_key, length), values);
    return values;
  };
  const auto place_of = [by_column](std::size_t position) {
    const std::size_t frame = position / by_column.size();
    return fmt::format("{} s in {}", text::figure(static_cast<double>(frame) / compared_fps),
                       text::quoted(by_column[position % by_column.size()]->target));
  };
  const Curve::Kind kind = curves.front()->kind;
  return {.name = unicode::printable(fmt::format("{}: {}", clip.part, name)),
          .shape = {frames, by_column.size()},
          .make_values = make_values,
          .unit = kind == Curve::Kind::rotation ? Unit::radians
                  : kind == Curve::Kind::scale  ? Unit::ratio
                                                : Unit::own,
          .is_rest = true,
          .place_of = place_of};
}

}  // namespace

bool SampleBudget::takes(double seconds, std::size_t curves) {
  // A curve has up to six columns, so this is 120 MB of floats at most. Real libraries come to a tenth of it.
  constexpr double most_samples = 5e6;
  const double samples = (seconds * compared_fps + 1) * static_cast<double>(std::max<std::size_t>(curves, 1));
  if (!(seconds >= 0 && spent_ + samples <= most_samples)) return false;
  spent_ += samples;
  return true;
}

Numbers samples_of(const std::vector<Clip>& clips) {
  static const std::map<Curve::Kind, std::string> kinds{
      {Curve::Kind::position, "a position"}, {Curve::Kind::rotation, "a rotation"}, {Curve::Kind::scale, "a scale"}};
  Numbers samples;
  for (const Clip& clip : clips) {
    // Other numbers each have a unit of their own, and so a tolerance of their own.
    std::map<std::string, std::vector<const Curve*>> groups;
    for (const Curve& curve : clip.curves)
      if (curve.is_compared) groups[kinds.contains(curve.kind) ? kinds.at(curve.kind) : curve.target].push_back(&curve);
    for (auto& [name, curves] : groups) samples.arrays.push_back(array_of(clip, name, std::move(curves)));
  }
  return samples;
}

}  // namespace animaudit::engine
