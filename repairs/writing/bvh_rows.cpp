// Writes motion into the rows of a BVH file.

#include <fmt/core.h>

#include <algorithm>

#include "oracles/formats/bvh/document.hpp"
#include "oracles/io/input.hpp"
#include "oracles/io/number.hpp"
#include "oracles/model/motion/euler.hpp"
#include "repairs/proof.hpp"
#include "repairs/writing/bvh_text.hpp"
#include "repairs/writing/motion_writers.hpp"

namespace animaudit::repairs {
namespace {

using bvh::Quantity;
using motion::EulerAngles;

/// Of all the angles that give a rotation, those nearest to `near`, so that a curve editor shows no jump.
EulerAngles angles_near(motion::Quat rotation, const motion::EulerOrder& order, const EulerAngles& near) {
  constexpr double half_turn = 180;
  const EulerAngles plain = to_euler(rotation, order);
  std::array<EulerAngles, 2> ways{plain, {plain[0] + half_turn, half_turn - plain[1], plain[2] + half_turn}};
  std::array<double, 2> distances{};
  for (std::size_t way = 0; way < ways.size(); ++way) {
    for (std::size_t i = 0; i < near.size(); ++i) {
      const double difference = std::remainder(ways[way][i] - near[i], 2 * half_turn);
      ways[way][i] = near[i] + difference;
      distances[way] += std::abs(difference);
    }
  }
  return ways[distances[1] < distances[0] ? 1 : 0];
}

/// `values` are the joint's own, and `earlier` those of the row before.
void set_rotation(const std::vector<bvh::Channel>& channels, motion::Quat rotation, std::span<const double> earlier,
                  std::span<double> values) {
  std::vector<std::size_t> axes;
  std::vector<std::size_t> columns;
  EulerAngles near{};
  for (std::size_t i = 0; i < channels.size(); ++i) {
    if (channels[i].quantity != Quantity::rotation || std::ranges::count(axes, channels[i].axis) > 0) continue;
    near[axes.size()] = std::isfinite(earlier[i]) ? earlier[i] : 0;
    axes.push_back(channels[i].axis);
    columns.push_back(i);
  }
  // A joint with fewer channels loses the rest of the turn, and the audit then judges what is left.
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (std::ranges::count(axes, axis) == 0) axes.push_back(axis);
  const EulerAngles angles = angles_near(rotation, {axes[0], axes[1], axes[2]}, near);
  for (std::size_t i = 0; i < columns.size(); ++i) values[columns[i]] = angles[i];
}

std::vector<double> values_of(const std::vector<std::string_view>& words) {
  std::vector<double> values(words.size());
  std::ranges::transform(words, values.begin(),
                         [](std::string_view word) { return io::parse_number(word).value_or(NAN); });
  return values;
}

/// Gives the row anew, with the same spaces. `earlier` becomes its values.
std::string rewritten(std::string_view line, const bvh::Header& header, const MendedClip& clip, std::size_t frame,
                      std::vector<double>& earlier) {
  constexpr double least_change = 1e-5;
  const std::vector<std::string_view> words = words_in(line);
  if (words.size() != header.row_width()) throw Refusal("its frames are not one to a line");
  const std::vector<double> old = values_of(words);
  if (earlier.size() != old.size()) earlier = old;
  std::vector<double> values = old;
  for (std::size_t joint = 0, first = 0; joint < header.joints.size(); first += header.channels[joint++].size()) {
    const std::vector<bvh::Channel>& channels = header.channels[joint];
    if (clip.has_turned(joint, frame))
      set_rotation(channels, clip.after.rotation(joint, frame), std::span(earlier).subspan(first),
                   std::span(values).subspan(first));
    for (std::size_t i = 0; i < channels.size() && clip.has_moved(joint, frame); ++i)
      if (const std::size_t axis = channels[i].axis;
          channels[i].quantity == Quantity::position &&
          clip.before->translation(joint, frame)[axis] != clip.after.translation(joint, frame)[axis])
        values[first + i] = clip.after.translation(joint, frame)[axis];
  }
  std::string row;
  const char* copied = line.data();
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!std::isfinite(values[i]) || std::abs(values[i] - old[i]) < least_change) continue;
    row.append(copied, words[i].data()).append(fmt::format("{:.6f}", values[i]));
    copied = words[i].data() + words[i].size();
  }
  earlier = std::move(values);
  return row.append(copied, line.data() + line.size());
}

std::vector<bool> changed_frames(const MendedClip& clip) {
  std::vector<bool> is_changed(clip.after.frame_count());
  for (std::size_t joint = 0; joint < clip.after.joints().size(); ++joint) {
    if (is_untouched(*clip.before, clip.after, joint)) continue;
    for (std::size_t frame = 0; frame < is_changed.size(); ++frame)
      if (clip.has_turned(joint, frame) || clip.has_moved(joint, frame)) is_changed[frame] = true;
  }
  return is_changed;
}

}  // namespace

Edit write_bvh_rows(const Job& job, const MendedClip& clip) {
  const bvh::Document& document = *find_view<bvh::Document>(job.views);
  const auto has = [&](bvh::Quirk quirk) {
    return std::ranges::count(document.quirks, quirk, &bvh::QuirkAt::quirk) > 0;
  };
  if (has(bvh::Quirk::utf16) || has(bvh::Quirk::wrapped_rows) || !document.bad_rows.empty())
    throw Refusal("its encoding or its rows must be mended first");
  const std::string old = io::read_file(job.source, job.path);
  const std::vector<std::string_view> lines = lines_in(old);
  const auto line_of = [&](std::size_t frame) { return lines.at(clip.before->line_of(frame) - 1); };
  const std::vector<bool> is_changed = changed_frames(clip);

  std::string text;
  text.reserve(old.size() + old.size() / 8);  // a new number may have more digits
  const char* copied = old.data();
  std::vector<double> earlier;
  for (std::size_t frame = 0; frame < is_changed.size(); ++frame) {
    if (!is_changed[frame] && frame >= clip.spare_frames) continue;
    if (frame > 0 && !is_changed[frame - 1]) earlier = values_of(words_in(line_of(frame - 1)));
    const std::string_view line = line_of(frame);
    text.append(copied, line.data());
    if (frame >= clip.spare_frames) text += rewritten(line, document.header, clip, frame, earlier);
    copied = line.data() + line.size();
  }
  text.append(copied, old.data() + old.size());
  if (clip.spare_frames > 0)
    text = with_frame_count(std::move(text), document.header.frames_line, document.frame_count - clip.spare_frames);
  return {{{job.path, std::move(text)}}, clip.spare_frames};
}

}  // namespace animaudit::repairs
