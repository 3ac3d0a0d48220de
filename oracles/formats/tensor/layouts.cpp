#include "oracles/formats/tensor/layouts.hpp"

#include <algorithm>

#include "oracles/model/motion/families.hpp"
#include "oracles/model/motion/statistics.hpp"
#include "oracles/model/skin/affine.hpp"

namespace animaudit::tensor {
namespace {

using motion::Quat;
using motion::Vec3;

constexpr std::size_t humanml_width = 263;
constexpr std::size_t kit_width = 251;
constexpr std::size_t content_width = 128;
constexpr std::size_t style_3d_width = 64;
constexpr std::size_t frames_sampled = 16;
constexpr double small_turn = 0.6;  // radians

Vec3 triple(std::span<const double> row, std::size_t first, std::size_t step = 1) {
  return {row[first], row[first + step], row[first + 2 * step]};
}
bool is_smpl_count(std::size_t joints) { return joints == 22 || joints == 24 || joints == 52 || joints == 55; }
bool is_features(std::size_t width) { return width == humanml_width || width == kit_width; }

/// The ways to take the shape, likeliest first, without their values.
std::vector<Stack> stacks_for(const Shape& s) {
  std::vector<Stack> stacks;
  const auto per_joint = [](std::size_t count) { return count == 3 || count == 6 || count == 9; };
  if (s.size() == 2) stacks = {{1, s[0], s[1]}, {1, s[1], s[0], 0, true}};
  if (s.size() == 3 && per_joint(s[2])) stacks.push_back({1, s[0], s[1] * s[2], s[2]});
  if (s.size() == 3 && per_joint(s[1])) stacks.push_back({1, s[2], s[0] * s[1], s[1], true});
  if (s.size() == 3) stacks.insert(stacks.end(), {{s[0], s[1], s[2]}, {s[0], s[2], s[1], 0, true}});
  if (s.size() == 4 && s[2] == 3 && s[3] == 3) stacks.push_back({1, s[0], 9 * s[1], 9});
  if (s.size() == 4 && per_joint(s[3])) stacks.push_back({s[0], s[1], s[2] * s[3], s[3]});
  if (s.size() == 4 && (per_joint(s[2]) || s[2] == 1))
    stacks.push_back({s[0], s[3], s[1] * s[2], s[2] == 1 ? 0 : s[2], true});
  if (s.size() == 5 && s[3] == 3 && s[4] == 3) stacks.push_back({s[0], s[1], 9 * s[2], 9});
  return stacks;
}

/// The forms that its width allows.
std::vector<std::string> forms_for(const Stack& stack, bool is_declared) {
  const auto fits = [&](std::size_t per_joint) {
    return stack.per_joint == per_joint || (stack.per_joint == 0 && stack.width % per_joint == 0 &&
                                            (is_declared || is_smpl_count(stack.width / per_joint)));
  };
  std::vector<std::string> forms;
  if (stack.per_joint == 0 && is_features(stack.width)) return {"features"};
  if (stack.per_joint == 0 && stack.is_time_last && stack.width == content_width) forms.emplace_back("style-content");
  if (stack.per_joint == 0 && stack.is_time_last && stack.width == style_3d_width) forms.emplace_back("style-3d");
  if (fits(9)) forms.emplace_back("matrices");
  if (fits(6)) forms.emplace_back("6d");
  if (fits(3)) forms.insert(forms.end(), {"positions", "axis-angles"});
  return forms;
}

void fill(Stack& stack, const Array& array) {
  stack.values = array.values();
  if (!stack.is_time_last) return;
  const std::vector<double> stored = stack.values;
  const std::size_t per_clip = stack.frames * stack.width;
  for (std::size_t i = 0; i < stored.size(); ++i)
    stack.values[i / per_clip * per_clip + i % stack.frames * stack.width + i % per_clip / stack.frames] = stored[i];
}

/// Of the groups of `size` numbers in some frames, the share for which `holds` is true. NaN counts for neither.
template <class Holds>
double share_where(const Stack& stack, std::size_t size, std::size_t used, Holds holds) {
  double all = 0;
  double some = 0;
  const std::size_t rows = stack.clips * stack.frames;
  for (std::size_t row = 0; row < rows; row += rows / frames_sampled + 1) {
    for (std::size_t first = 0; first + size <= used; first += size) {
      const auto group = stack.row(0, row).subspan(first, size);
      if (!std::all_of(group.begin(), group.end(), [](double value) { return std::isfinite(value); })) continue;
      ++all;
      some += holds(group) ? 1 : 0;
    }
  }
  return all > 0 ? some / all : 0;
}

/// Loosely, since a network's output is not quite a rotation.
bool are_axes(Vec3 a, Vec3 b) {
  constexpr double slack = 0.2;
  return std::abs(length(a) - 1) < slack && std::abs(length(b) - 1) < slack && std::abs(dot(a, b)) < slack;
}
double share_in_halves(const Stack& stack, std::size_t size) {
  return share_where(stack, size, stack.width, [](auto g) { return are_axes(triple(g, 0), triple(g, 3)); });
}
double share_interleaved(const Stack& stack) {
  return share_where(stack, 6, stack.width, [](auto g) { return are_axes(triple(g, 0, 2), triple(g, 1, 2)); });
}

Quat from_columns(Vec3 first, Vec3 second) {
  const Vec3 x = direction_of(first);
  const Vec3 y = direction_of(second - x * dot(x, second));
  if (!is_finite(first) || !is_finite(second)) return {NAN, NAN, NAN, NAN};
  return skin::Affine{{x, y, cross(x, y)}}.decomposed().rotation;
}

bool is_blank(const Stack& stack) {
  return std::all_of(stack.values.begin(), stack.values.end(),
                     [](double value) { return value == 0 || std::isnan(value); });
}

/// Angles stay under a full turn, and most joints of a body turn little or not at all.
bool looks_like_angles(const Stack& stack) {
  return share_where(stack, 3, stack.width, [](auto g) { return length(triple(g, 0)) < 2 * std::numbers::pi; }) == 1 &&
         share_where(stack, 3, stack.width, [](auto g) { return length(triple(g, 0)) < small_turn; }) > 0.4;
}

bool holds_its_form(const Layout& layout) {
  constexpr double most = 0.7;
  constexpr double noise = 0.08;
  const Stack& stack = layout.stack;
  const std::size_t joints = layout.joint_count();
  if (layout.form == "features") return true;
  if (layout.form == "matrices") return share_in_halves(stack, 9) > most;
  if (layout.form == "6d") return std::max(share_in_halves(stack, 6), share_interleaved(stack)) > most;
  if (layout.form == "style-content")
    return share_where(stack, 4, content_width - 4,
                       [](auto g) { return std::abs(length(Quat{g[0], g[1], g[2], g[3]}) - 1) < 0.1; }) > most;
  if (layout.form == "axis-angles") return is_smpl_count(joints) && looks_like_angles(stack);
  const std::vector<Vec3> positions = layout.positions(0);
  if (layout.form == "style-3d") return is_rigid(positions, joints, noise / 2);
  if (stack.per_joint == 3 && !motion::known_skeleton(joints).empty() && is_blank(stack)) return true;
  if (!is_smpl_count(joints)) return is_rigid(positions, joints, noise);
  std::vector<motion::Joint> smpl = motion::known_skeleton(22);
  smpl.resize(joints);
  // Angles that hardly change keep their distances too, but many of them are the same, and joints never are.
  const bool has_zeros = share_where(stack, 3, stack.width, [](auto g) { return length(triple(g, 0)) == 0; }) *
                             static_cast<double>(joints) >
                         1.5;
  return has_proportions_of(smpl, positions) ||
         (!has_zeros && is_rigid(positions, joints, looks_like_angles(stack) ? 0 : noise));
}

/// Features that were standardised for training have contacts far from 0 and 1, and give no body.
bool is_normalised(const Layout& layout) {
  const Stack& stack = layout.stack;
  if (is_blank(stack) || stack.frames < 2) return false;
  if (stack.width == humanml_width) {
    const std::vector<Vec3> positions = layout.positions(0);
    return is_finite(positions[1]) && !has_proportions_of(motion::known_skeleton(22), positions);
  }
  // KIT's are in millimetres.
  return share_where(stack, 4, 4, [](auto g) { return std::abs(g[3]) < 20; }) == 1 &&
         !is_rigid(layout.positions(0), layout.joint_count(), 0.05);
}

/// As HumanML3D's `recover_from_ric`: the root's turn and travel are summed from their speeds, and the other joints are
/// stored facing ahead, over the root.
std::vector<Vec3> recovered(const Stack& stack, std::size_t clip, std::size_t joints) {
  constexpr std::size_t root_columns = 4;
  std::vector<Vec3> positions;
  double half_angle = 0;
  Vec3 ground;
  for (std::size_t frame = 0; frame < stack.frames; ++frame) {
    const auto row = stack.row(clip, frame);
    if (frame > 0) half_angle += stack.row(clip, frame - 1)[0];
    const Quat facing = inverse(Quat{std::cos(half_angle), 0, std::sin(half_angle), 0});
    if (frame > 0) ground = ground + rotate(facing, {stack.row(clip, frame - 1)[1], 0, stack.row(clip, frame - 1)[2]});
    positions.push_back(ground + Vec3{0, row[3], 0});
    for (std::size_t j = 1; j < joints; ++j)
      positions.push_back(ground + rotate(facing, triple(row, root_columns + 3 * (j - 1))));
  }
  return positions;
}

}  // namespace

Quat turn_of_matrix(std::span<const double> matrix) {
  return is_finite(triple(matrix, 2, 3)) ? from_columns(triple(matrix, 0, 3), triple(matrix, 1, 3))
                                         : Quat{NAN, NAN, NAN, NAN};
}

std::size_t Layout::joint_count() const {
  if (form.ends_with("features")) return stack.width == humanml_width ? 22 : 21;
  if (form.starts_with("style")) return form == "style-3d" ? 21 : 31;
  return stack.width / (form == "matrices" ? 9 : form == "6d" ? 6 : 3);
}

std::vector<Vec3> Layout::positions(std::size_t clip) const {
  const std::size_t joints = joint_count();
  if (form == "features") return recovered(stack, clip, joints);
  std::vector<Vec3> all;
  for (std::size_t frame = 0; frame < stack.frames; ++frame) {
    const auto row = stack.row(clip, frame);
    for (std::size_t j = 0; j < joints && form == "positions"; ++j) all.push_back(triple(row, 3 * j));
    if (form == "positions") continue;
    // The style model ends each frame with the root's place and its facing.
    const Vec3 root = triple(row, stack.width - 4);
    all.push_back(root);
    for (std::size_t j = 1; j < joints && form == "style-3d"; ++j)
      all.push_back(root + rotate(motion::from_rotation_vector({0, row.back(), 0}), triple(row, 3 * (j - 1))));
  }
  return all;
}

std::vector<Quat> Layout::rotations(std::size_t clip, std::size_t joints) const {
  const bool is_interleaved = form == "6d" && share_interleaved(stack) > share_in_halves(stack, 6);
  std::vector<Quat> all;
  for (std::size_t frame = 0; frame < stack.frames; ++frame) {
    const auto row = stack.row(clip, frame);
    for (std::size_t j = 0; j < joints; ++j) {
      if (form == "axis-angles") {
        all.push_back(motion::from_rotation_vector(triple(row, 3 * j)));
      } else if (form == "matrices") {
        all.push_back(turn_of_matrix(row.subspan(9 * j, 9)));
      } else if (form == "6d") {
        all.push_back(is_interleaved ? from_columns(triple(row, 6 * j, 2), triple(row, 6 * j + 1, 2))
                                     : from_columns(triple(row, 6 * j), triple(row, 6 * j + 3)));
      } else {
        const Quat stored = normalised(Quat{row[4 * j], row[4 * j + 1], row[4 * j + 2], row[4 * j + 3]});
        all.push_back(j == 0 ? motion::from_rotation_vector({0, row.back(), 0}) * stored : stored);
      }
    }
  }
  if (form != "6d" || !is_smpl_count(joint_count())) return all;
  // Some code stores a matrix's first two rows and some its columns, which is the inverse. SMPL's knees bend about +X.
  constexpr std::size_t left_knee = 4;
  double bend = 0;
  for (std::size_t first = 0; first < all.size(); first += joints)
    if (const double both = rotation_vector(all[first + left_knee]).x + rotation_vector(all[first + left_knee + 1]).x;
        std::isfinite(both))
      bend += both;
  if (bend < 0) std::transform(all.begin(), all.end(), all.begin(), [](Quat q) { return inverse(q); });
  return all;
}

std::optional<Layout> find_layout(const Array& array, const std::string& declared) {
  if (!array.is_numeric() || array.size() == 0) return std::nullopt;
  for (const Stack& stack : stacks_for(array.shape)) {
    Layout layout{.stack = stack};
    for (const std::string& form : forms_for(stack, !declared.empty())) {
      if (!declared.empty() && form != declared) continue;
      layout.form = form;
      if (layout.stack.values.empty()) fill(layout.stack, array);
      if (!declared.empty()) return layout;
      if (!holds_its_form(layout)) continue;
      if (form == "features" && is_normalised(layout)) layout.form = "normalised-features";
      if (form == "axis-angles") layout.doubt = "positions";
      if (form == "positions" && stack.per_joint == 0) layout.doubt = "axis-angles";
      return layout;
    }
  }
  return std::nullopt;
}

bool has_proportions_of(const std::vector<motion::Joint>& skeleton, const std::vector<Vec3>& positions) {
  const std::size_t frames = positions.size() / skeleton.size();
  double products = 0;
  double own_squares = 0;
  double due_squares = 0;
  for (std::size_t j = 0; j < skeleton.size(); ++j) {
    if (skeleton[j].is_root()) continue;
    std::vector<double> lengths;
    for (std::size_t frame = 0; frame < frames; frame += frames / frames_sampled + 1)
      if (const double bone = length(positions[frame * skeleton.size() + j] -
                                     positions[frame * skeleton.size() + skeleton[j].parent_index()]);
          std::isfinite(bone))
        lengths.push_back(bone);
    const double own = lengths.empty() ? 0 : motion::median(lengths);
    products += own * length(skeleton[j].rest.translation);
    own_squares += own * own;
    due_squares += dot(skeleton[j].rest.translation, skeleton[j].rest.translation);
  }
  // Bones that are all of one length would reach 0.88.
  constexpr double least_likeness = 0.95;
  return products > least_likeness * std::sqrt(own_squares * due_squares);
}

bool is_rigid(const std::vector<Vec3>& positions, std::size_t joints, double slack) {
  const std::size_t frames = joints > 0 ? positions.size() / joints : 0;
  if (joints < 4 || joints > 200 || frames < 3) return false;
  double extent = 0;
  for (std::size_t j = 0; j < joints; ++j) extent = std::fmax(extent, length(positions[j] - positions[0]));
  std::size_t held = 0;
  for (std::size_t a = 0; a < joints; ++a) {
    for (std::size_t b = 0; b < joints; ++b) {
      std::vector<double> lengths;
      for (std::size_t frame = 0; frame < frames; frame += frames / frames_sampled + 1)
        if (const double apart = length(positions[frame * joints + a] - positions[frame * joints + b]);
            std::isfinite(apart) && a != b)
          lengths.push_back(apart);
      // A few frames agree by chance, so noise is allowed only where there are enough.
      const double allowed = 2 * lengths.size() >= frames_sampled ? slack * extent : 0;
      if (lengths.empty() || !(motion::percentile(lengths, 85) < 1.05 * motion::percentile(lengths, 15) + allowed))
        continue;
      ++held;
      break;
    }
  }
  return 5 * held >= 4 * joints;
}

}  // namespace animaudit::tensor
