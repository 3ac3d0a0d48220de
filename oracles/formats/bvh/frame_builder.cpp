#include "oracles/formats/bvh/frame_builder.hpp"

#include <algorithm>

#include "oracles/model/motion/kernels.hpp"

namespace animaudit::bvh {
namespace {

constexpr std::size_t block = 64;

}  // namespace

FrameBuilder::FrameBuilder(const Header& header)
    : header_(header),
      motion_(header.joints, header.frame_time),
      rows_(header.row_width() * block),
      columns_(header.row_width(), block) {}

void FrameBuilder::add(std::span<const double> rows, std::size_t count, std::size_t first_line) {
  for (std::size_t i = 0; i < count; ++i) lines_.push_back(first_line + i);
  const std::size_t width = columns_.rows();
  for (std::size_t done = 0; done < count;) {
    const std::size_t taken = std::min(count - done, block - waiting_);
    motion::kernels::narrow(rows.subspan(done * width, taken * width), rows_.data() + waiting_ * width);
    done += taken;
    waiting_ += taken;
    if (waiting_ == block) flush();
  }
}

void FrameBuilder::flush() {
  const std::size_t start = motion_.frame_count();
  motion_.extend(waiting_);
  motion::kernels::transpose(rows_.data(), waiting_, columns_);
  motion::Tracks& tracks = motion_.tracks();
  std::vector<motion::kernels::AxisAngles> turns;
  std::size_t column = 0;
  for (std::size_t j = 0; j < header_.joints.size(); ++j) {
    const motion::Joint& joint = header_.joints[j];
    // A position channel replaces its axis of OFFSET; an axis without one keeps it.
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (joint.translates && std::ranges::count(header_.channels[j], Channel{Quantity::position, axis}) == 0)
        std::fill_n(tracks.row(motion_.translation_row(j) + axis) + start, waiting_,
                    static_cast<float>(joint.rest.translation[axis]));
      if (joint.scales) std::fill_n(tracks.row(motion_.scale_row(j) + axis) + start, waiting_, 1.0F);
    }
    turns.clear();
    for (const Channel& channel : header_.channels[j]) {
      const float* values = columns_.row(column++);
      if (channel.quantity == Quantity::rotation) {
        turns.push_back({channel.axis, values});
      } else {
        const std::size_t first_row =
            channel.quantity == Quantity::position ? motion_.translation_row(j) : motion_.scale_row(j);
        std::copy_n(values, waiting_, tracks.row(first_row + channel.axis) + start);
      }
    }
    motion::kernels::compose_rotations(turns, waiting_, tracks.out<4>(motion_.rotation_row(j), start));
  }
  waiting_ = 0;
}

motion::Motion FrameBuilder::finish() && {
  flush();
  motion_.set_frame_lines(std::move(lines_));
  return std::move(motion_);
}

}  // namespace animaudit::bvh
