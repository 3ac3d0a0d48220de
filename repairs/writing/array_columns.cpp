// Writes motion into arrays. Their layouts are many, so a column is known by its values: one that held a joint's old
// place or rotation gets the new one.

#include <algorithm>
#include <functional>

#include "oracles/model/motion/anatomy.hpp"
#include "oracles/model/motion/kinematics.hpp"
#include "repairs/writing/array_file.hpp"
#include "repairs/writing/motion_writers.hpp"

namespace animaudit::repairs {
namespace {

using motion::Motion;
using motion::Quat;
using motion::Vec3;
using Numbers = std::vector<double>;

/// One side of a mended clip.
struct Side {
  const Motion& motion;
  motion::Tracks positions = world_positions(motion);
};

Numbers numbers_of(Vec3 v) { return {v.x, v.y, v.z}; }

/// A way in which a layout may store one joint in one frame.
struct Spelling {
  Numbers (*of)(const Side& side, std::size_t joint, std::size_t frame);
  bool is_rotation = false;
  bool has_free_sign = false;
  /// A layout may add something to it, as SMPL does the rest pelvis.
  bool has_offset = false;
};

const std::array<Spelling, 5> spellings{{
    {[](const Side& side, std::size_t joint, std::size_t frame) {
      return numbers_of(side.positions.vec3(3 * joint, frame));
    }},
    {.of = [](const Side& side, std::size_t joint,
              std::size_t frame) { return numbers_of(side.motion.translation(joint, frame)); },
     .has_offset = true},
    {[](const Side& side, std::size_t joint, std::size_t frame) {
       return numbers_of(rotation_vector(side.motion.rotation(joint, frame)) * motion::radians_per_degree);
     },
     true},
    {[](const Side& side, std::size_t joint, std::size_t frame) {
       const Quat q = side.motion.rotation(joint, frame);
       return Numbers{q.w, q.x, q.y, q.z};
     },
     true, true},
    {[](const Side& side, std::size_t joint, std::size_t frame) {
       const Quat q = side.motion.rotation(joint, frame);
       return Numbers{q.x, q.y, q.z, q.w};
     },
     true, true},
}};

/// The place of one joint in one array, if it is spelt in a certain way there.
class Column {
 public:
  Column(npy::Array& array, const Spelling& spelling, const Side& before, std::size_t joint, std::size_t slot,
         double size)
      : array_(array),
        spelling_(spelling),
        before_(before),
        joint_(joint),
        width_(spelling.of(before, joint, 0).size()),
        row_(array.size() / before.motion.frame_count()),
        first_(slot * width_),
        offset_(width_),
        slack_(relative_slack * (spelling.is_rotation ? 1 : size)) {}

  /// Most of some frames must agree, since a rotation of over half a turn has another spelling.
  bool holds_the_joint() {
    constexpr std::size_t probes = 32;
    const std::size_t frames = before_.motion.frame_count();
    std::size_t seen = 0;
    std::size_t agreeing = 0;
    for (std::size_t frame = 0; first_ + width_ <= row_ && frame < frames; frame += frames / probes + 1) {
      const Numbers old = spelling_.of(before_, joint_, frame);
      if (!std::ranges::all_of(old, [](double each) { return std::isfinite(each); })) continue;
      if (seen++ == 0 && spelling_.has_offset)
        for (std::size_t i = 0; i < width_; ++i) offset_[i] = stored(frame, i) - old[i];
      agreeing += distance(old, frame) <= slack_ ? 1U : 0U;
    }
    return 2 * agreeing > seen;
  }

  /// Returns whether any number changed.
  bool write(const Side& after) {
    bool has_changed = false;
    for (std::size_t frame = 0; frame < after.motion.frame_count(); ++frame) {
      const Numbers old = spelling_.of(before_, joint_, frame);
      const Numbers fresh = spelling_.of(after, joint_, frame);
      // NaN spreads to the joints below, whose own numbers may be sound.
      const bool was_sound = std::isfinite(distance(fresh, frame)) && !std::isfinite(old.front());
      if (old == fresh || was_sound || !std::isfinite(fresh.front()) ||
          distance(fresh, frame) <= slack_ / rounding_share)
        continue;
      const double sign = sign_at(fresh, frame);
      for (std::size_t i = 0; i < width_; ++i)
        ArrayFile::set(array_, frame * row_ + first_ + i, sign * fresh[i] + offset_[i]);
      has_changed = true;
    }
    return has_changed;
  }

 private:
  static constexpr double relative_slack = 1e-4;
  static constexpr double rounding_share = 10;

  double stored(std::size_t frame, std::size_t i) const { return array_.stored(frame * row_ + first_ + i); }

  double sign_at(const Numbers& numbers, std::size_t frame) const {
    double product = 0;
    for (std::size_t i = 0; i < width_; ++i) product += numbers[i] * stored(frame, i);
    return spelling_.has_free_sign && product < 0 ? -1 : 1;
  }

  double distance(const Numbers& numbers, std::size_t frame) const {
    const double sign = sign_at(numbers, frame);
    double sum = 0;
    for (std::size_t i = 0; i < width_; ++i) sum += std::abs(sign * numbers[i] + offset_[i] - stored(frame, i));
    return sum;
  }

  npy::Array& array_;
  const Spelling& spelling_;
  const Side& before_;
  std::size_t joint_;
  std::size_t width_;
  std::size_t row_;
  std::size_t first_;
  Numbers offset_;
  double slack_;
};

/// Returns whether any number changed.
bool write_joint(npy::Array& array, const Side& before, const Side& after, std::size_t joint, double size) {
  for (const Spelling& spelling : spellings) {
    if (spelling.has_offset && (joint > 0 || array.size() != 3 * before.motion.frame_count())) continue;
    // An array of a body's rotations may leave out the root's.
    for (std::size_t skipped = 0; skipped <= std::min<std::size_t>(joint, spelling.is_rotation ? 1 : 0); ++skipped)
      if (Column column(array, spelling, before, joint, joint - skipped, size); column.holds_the_joint())
        return column.write(after);
  }
  return false;
}

}  // namespace

Edit write_array_columns(const Job& job, std::span<const MendedClip> clips) {
  ArrayFile file(job);
  bool has_changed = false;
  for (const MendedClip& clip : clips) {
    const Side before{*clip.before};
    const Side after{clip.after};
    const double size = find_anatomy(clip.after).size;
    for (npy::Array& array : file.arrays)
      for (std::size_t joint = 0;
           ArrayFile::has_a_row_for_each_frame(array, clip.after.frame_count()) && joint < clip.after.joints().size();
           ++joint)
        has_changed |= write_joint(array, before, after, joint, size);
  }
  if (!has_changed) refuse_to_write(job, "this layout of arrays");
  return file.finish();
}

}  // namespace animaudit::repairs
