#include "oracles/formats/bvh/writer.hpp"

#include <array>
#include <charconv>
#include <stdexcept>

namespace animaudit::bvh {
namespace {

class Writer {
 public:
  explicit Writer(std::optional<int> decimals) : decimals_(decimals) {}

  std::string write(const Header& header, std::span<const double> values) && {
    line("HIERARCHY");
    for (std::size_t j = 0; j < header.joints.size(); ++j) {
      const motion::Joint& joint = header.joints[j];
      while (!open_.empty() && open_.back() != joint.parent_index()) close(header);
      if (open_.empty() != joint.is_root()) throw std::invalid_argument("BVH needs joints in depth-first order");
      line((joint.is_root() ? "ROOT " : "JOINT ") + joint.name);
      line("{");
      open_.push_back(j);
      offset(joint.rest.translation, "");
      std::string channels = "CHANNELS " + std::to_string(header.channels[j].size());
      for (const Channel& channel : header.channels[j]) channels.append(" ").append(name_of(channel));
      line(channels);
    }
    while (!open_.empty()) close(header);

    const std::size_t width = header.row_width();
    line("MOTION");
    line("Frames: " + std::to_string(width > 0 ? values.size() / width : 0));
    text_ += "Frame Time: ";
    number(header.frame_time, std::nullopt);
    text_ += '\n';
    for (std::size_t i = 0; width > 0 && i < values.size(); ++i) {
      number(values[i], decimals_);
      text_ += (i + 1) % width == 0 ? '\n' : ' ';
    }
    return std::move(text_);
  }

 private:
  void line(std::string_view content) { text_.append(open_.size(), '\t').append(content) += '\n'; }

  void number(double value, std::optional<int> decimals) {
    std::array<char, 400> digits;  // the longest double in fixed notation has 327 characters
    char* const first = digits.data();
    const auto end = decimals ? std::to_chars(first, first + digits.size(), value, std::chars_format::fixed, *decimals)
                              : std::to_chars(first, first + digits.size(), value, std::chars_format::fixed);
    const std::string_view written(first, end.ptr);
    text_ += written.starts_with('-') && written.find_first_not_of("-0.") == std::string_view::npos ? written.substr(1)
                                                                                                    : written;
  }

  void offset(motion::Vec3 value, std::string_view indent) {
    text_.append(open_.size(), '\t').append(indent).append("OFFSET");
    for (std::size_t axis = 0; axis < 3; ++axis) {
      text_ += ' ';
      number(value[axis], decimals_);
    }
    text_ += '\n';
  }

  void close(const Header& header) {
    for (const motion::Vec3& tip : header.joints[open_.back()].end_sites) {
      line("End Site");
      line("{");
      offset(tip, "\t");
      line("}");
    }
    open_.pop_back();
    line("}");
  }

  std::optional<int> decimals_;
  std::string text_;
  std::vector<std::size_t> open_;
};

}  // namespace

std::string write(const Header& header, std::span<const double> values, std::optional<int> decimals) {
  return Writer(decimals).write(header, values);
}

std::string write(const motion::Motion& motion, const motion::EulerOrder& order, std::optional<int> decimals) {
  Header header{.joints = motion.joints(), .frame_time = motion.frame_time()};
  for (const motion::Joint& joint : header.joints) {
    std::vector<Channel>& channels = header.channels.emplace_back();
    for (std::size_t axis = 0; axis < 3 && joint.translates; ++axis) channels.push_back({Quantity::position, axis});
    for (const std::size_t axis : order) channels.push_back({Quantity::rotation, axis});
    for (std::size_t axis = 0; axis < 3 && joint.scales; ++axis) channels.push_back({Quantity::scale, axis});
  }
  std::vector<double> values;
  const auto append = [&](motion::Vec3 v) { values.insert(values.end(), {v.x, v.y, v.z}); };
  for (std::size_t frame = 0; frame < motion.frame_count(); ++frame) {
    for (std::size_t j = 0; j < header.joints.size(); ++j) {
      if (header.joints[j].translates) append(motion.translation(j, frame));
      const motion::EulerAngles angles = motion::to_euler(motion.rotation(j, frame), order);
      values.insert(values.end(), angles.begin(), angles.end());
      if (header.joints[j].scales) append(motion.scale(j, frame));
    }
  }
  return write(header, values, decimals);
}

}  // namespace animaudit::bvh
