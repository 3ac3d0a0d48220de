#include "oracles/formats/unity/curves.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "oracles/formats/unity/packed_rotations.hpp"
#include "oracles/io/number.hpp"
#include "oracles/model/motion/euler.hpp"
#include "oracles/model/motion/mirror.hpp"

namespace animaudit::unity {
namespace {

using engine::Curve;
using engine::Sample;

struct CurveKey {
  static constexpr double usual_weight = 1.0 / 3;

  double time = 0;
  Sample value{};
  Sample in_slope{};
  Sample out_slope{};
  Sample in_weight{usual_weight, usual_weight, usual_weight, usual_weight};
  Sample out_weight = in_weight;
};

/// A number, or a map of x, y, z and w. False if it is there and is neither.
bool read_sample(const Value& written, std::size_t width, Sample& sample) {
  constexpr std::array axes{"x", "y", "z", "w"};
  for (std::size_t i = 0; written.exists() && i < width; ++i) {
    const auto number = io::parse_number((width == 1 ? written : written[axes[i]]).text);
    if (!number || std::isnan(*number)) return false;
    sample[i] = static_cast<float>(*number);
  }
  return true;
}

std::optional<CurveKey> key_in(const Value& written, std::size_t width) {
  static const std::set<std::string_view> known{"serializedVersion", "time",         "value",    "inSlope",  "outSlope",
                                                "tangentMode",       "weightedMode", "inWeight", "outWeight"};
  constexpr std::size_t weighs_in = 1;
  constexpr std::size_t weighs_out = 2;
  CurveKey key{.time = io::parse_number(written["time"].text).value_or(NAN)};
  const auto mode = io::parse_count(written["weightedMode"].text).value_or(0);
  const bool is_read =
      std::isfinite(key.time) && written["value"].exists() &&
      std::ranges::all_of(written.items, [](const Value& field) { return known.contains(field.key); }) &&
      read_sample(written["value"], width, key.value) && read_sample(written["inSlope"], width, key.in_slope) &&
      read_sample(written["outSlope"], width, key.out_slope) &&
      ((mode & weighs_in) == 0 || read_sample(written["inWeight"], width, key.in_weight)) &&
      ((mode & weighs_out) == 0 || read_sample(written["outWeight"], width, key.out_weight));
  return is_read ? std::optional(key) : std::nullopt;
}

double bezier(double a, double b, double c, double d, double u) {
  const double v = 1 - u;
  return v * v * v * a + 3 * v * v * u * b + 3 * v * u * u * c + u * u * u * d;
}

/// With the usual weights, this is the cubic Hermite spline. An infinite slope holds the left value.
double between(const CurveKey& left, const CurveKey& right, std::size_t axis, double time) {
  if (std::isinf(left.out_slope[axis]) || std::isinf(right.in_slope[axis])) return left.value[axis];
  const double span = right.time - left.time;
  const double out = left.out_weight[axis];
  const double in = right.in_weight[axis];
  const double share = (time - left.time) / span;
  double u = share;
  if (out != CurveKey::usual_weight || in != CurveKey::usual_weight) {
    constexpr int halvings = 30;
    u = 0.5;
    for (int halving = 2; halving <= halvings; ++halving)
      u += std::copysign(std::ldexp(1.0, -halving), share - bezier(0, out, 1 - in, 1, u));
  }
  return bezier(left.value[axis], left.value[axis] + left.out_slope[axis] * out * span,
                right.value[axis] - right.in_slope[axis] * in * span, right.value[axis], u);
}

Sample evaluate(const std::vector<CurveKey>& keys, std::size_t width, double time) {
  const auto next = std::ranges::upper_bound(keys, time, {}, &CurveKey::time);
  if (next == keys.begin() || next == keys.end()) return (next == keys.begin() ? keys.front() : keys.back()).value;
  Sample sample{};
  for (std::size_t axis = 0; axis < width; ++axis) sample[axis] = between(*(next - 1), *next, axis, time);
  return sample;
}

/// `m_RotationOrder` names the axes in the order in which they are applied.
Sample quaternion_of(const Sample& degrees, std::size_t order) {
  constexpr std::array<motion::EulerOrder, 6> outermost_first{
      {{2, 1, 0}, {1, 2, 0}, {0, 2, 1}, {2, 0, 1}, {1, 0, 2}, {0, 1, 2}}};
  const motion::EulerOrder& axes = outermost_first.at(order);
  const motion::Quat turn = motion::from_euler({degrees[axes[0]], degrees[axes[1]], degrees[axes[2]]}, axes);
  return {turn.x, turn.y, turn.z, turn.w};
}

struct CurveList {
  std::string_view key;
  Curve::Kind kind;
  std::size_t width;
};

constexpr std::string_view packed_list = "m_CompressedRotationCurves";

/// Empty unless all are understood, and in the order of their times.
std::vector<CurveKey> written_keys(const Value& entry, std::size_t width) {
  std::vector<CurveKey> keys;
  for (const Value& written : entry["curve"]["m_Curve"].items) {
    const auto key = key_in(written, width);
    if (!key || (!keys.empty() && key->time <= keys.back().time)) return {};
    keys.push_back(*key);
  }
  return keys;
}

/// How their slopes are laid out is not confirmed, so they are joined by straight lines.
std::vector<CurveKey> packed_keys(const Value& entry) {
  std::vector<CurveKey> keys;
  for (const auto& [time, turn] : unpack_rotations(entry)) keys.push_back({time, turn});
  for (std::size_t at = 1; at < keys.size(); ++at) {
    CurveKey& left = keys[at - 1];
    CurveKey& right = keys[at];
    const double sign = std::inner_product(left.value.begin(), left.value.end(), right.value.begin(), 0.0) < 0 ? -1 : 1;
    for (std::size_t axis = 0; axis < right.value.size(); ++axis) {
      right.value[axis] *= sign;
      left.out_slope[axis] = right.in_slope[axis] = (right.value[axis] - left.value[axis]) / (right.time - left.time);
    }
  }
  return keys;
}

std::optional<Curve> curve_of(const Value& entry, std::vector<CurveKey> keys, const CurveList& list, double start) {
  constexpr std::size_t usual_order = 4;
  constexpr std::size_t last_order = 5;
  const std::size_t order = io::parse_count(entry["curve"]["m_RotationOrder"].text).value_or(usual_order);
  if (keys.empty() || order > last_order) return std::nullopt;
  const std::string& path = path_of_curve(entry).text;
  Curve curve{.target = path, .kind = list.kind, .width = list.width, .is_compared = list.key != packed_list};
  if (list.kind == Curve::Kind::numbers) {
    curve.target += (path.empty() ? "" : " ") + entry["attribute"].text;
  } else {
    curve.bone = path;
  }
  curve.is_stepped = std::ranges::any_of(keys, [](const CurveKey& key) { return std::isinf(key.out_slope[0]); });
  // Unity's space is left-handed. Its own importer mirrors X, and so does this.
  curve.at = [keys = std::move(keys), list, order, start](double seconds) {
    Sample sample = evaluate(keys, list.width, start + seconds);
    if (list.kind == Curve::Kind::position) {
      const motion::Vec3 place = motion::reflected(motion::Vec3{sample[0], sample[1], sample[2]});
      return Sample{place.x, place.y, place.z};
    }
    if (list.kind != Curve::Kind::rotation) return sample;
    if (list.width == 3) sample = quaternion_of(sample, order);
    const motion::Quat turn = motion::reflected(motion::Quat{sample[3], sample[0], sample[1], sample[2]});
    return Sample{turn.x, turn.y, turn.z, turn.w};
  };
  return curve;
}

double rate_of(const Object& clip) {
  constexpr double slowest_rate = 10;
  constexpr double fastest_rate = 60;
  const double rate = io::parse_number(clip["m_SampleRate"].text).value_or(fastest_rate);
  return rate >= slowest_rate ? std::min(rate, fastest_rate) : fastest_rate;
}

/// Whether its end runs into its start as it is keyed. With Loop Pose, Unity blends the seam away by itself.
bool loops(const Object& clip, bool is_legacy) {
  constexpr std::string_view wrap_mode_loop = "2";
  const Value& settings = clip["m_AnimationClipSettings"];
  return is_legacy ? clip["m_WrapMode"].text == wrap_mode_loop
                   : settings["m_LoopTime"].text == "1" && settings["m_LoopBlend"].text != "1";
}

}  // namespace

const Value& path_of_curve(const Value& entry) { return entry[entry["m_Path"].exists() ? "m_Path" : "path"]; }

engine::Clip clip_of(const Object& object, engine::SampleBudget& budget, std::set<const Value*>& sampled) {
  constexpr std::array<CurveList, 6> lists{{{"m_RotationCurves", Curve::Kind::rotation, 4},
                                            {packed_list, Curve::Kind::rotation, 4},
                                            {"m_EulerCurves", Curve::Kind::rotation, 3},
                                            {"m_PositionCurves", Curve::Kind::position, 3},
                                            {"m_ScaleCurves", Curve::Kind::scale, 3},
                                            {"m_FloatCurves", Curve::Kind::numbers, 1}}};
  const bool is_legacy = object["m_Legacy"].text == "1";
  const Value& settings = object["m_AnimationClipSettings"];
  const double start = is_legacy ? 0 : io::parse_number(settings["m_StartTime"].text).value_or(0);
  engine::Clip clip{.name = object["m_Name"].text, .rate = rate_of(object), .loops = loops(object, is_legacy)};
  std::vector<const Value*> key_lists;
  double last_key = 0;
  for (const CurveList& list : lists) {
    const bool is_packed = list.key == packed_list;
    for (const Value& entry : object[list.key].items) {
      std::vector<CurveKey> keys = is_packed ? packed_keys(entry) : written_keys(entry, list.width);
      if (!keys.empty()) last_key = std::max(last_key, keys.back().time);
      if (auto curve = curve_of(entry, std::move(keys), list, start)) {
        clip.curves.push_back(std::move(*curve));
        if (!is_packed) key_lists.push_back(&entry["curve"]["m_Curve"]);
      } else if (is_packed || (list.kind != Curve::Kind::numbers && !entry["curve"]["m_Curve"].items.empty())) {
        clip.obstacle = "one of its curves was not understood";
      }
      if (entry["attribute"].text == "RootQ.x")
        clip.obstacle = "it keys a humanoid's muscles, which only Unity can pose";
    }
  }
  // A legacy clip runs to its last key, whatever its settings say.
  clip.length = is_legacy ? last_key : io::parse_number(settings["m_StopTime"].text).value_or(NAN) - start;
  if (!budget.takes(clip.length, clip.curves.size()))
    return {.name = clip.name,
            .obstacle = clip.turned_bones().empty() ? clip.obstacle : "it has no valid length, or is very long"};
  sampled.insert(key_lists.begin(), key_lists.end());
  return clip;
}

}  // namespace animaudit::unity
