#include "oracles/formats/bvh/poses.hpp"

#include "oracles/formats/bvh/writer.hpp"

namespace animaudit::bvh {

motion::Poses poses_of(const Document& document) {
  const Header& header = document.header;
  motion::Poses poses = motion::Poses::at_rest(header.joints, header.frame_time, document.frame_count);
  auto value = document.values->begin();
  for (std::size_t i = 0; i < poses.rotations.size(); ++i) {
    for (const Channel& channel : header.channels[i % header.joints.size()]) {
      if (channel.quantity == Quantity::rotation)
        poses.rotations[i] = poses.rotations[i] * motion::about_axis(channel.axis, *value);
      if (channel.quantity == Quantity::position) poses.translations[i][channel.axis] = *value;
      ++value;
    }
  }
  return poses;
}

std::string write(const motion::Poses& poses) {
  const motion::Poses sorted = poses.in_depth_first_order();
  Header header{.joints = sorted.joints, .frame_time = sorted.frame_time};
  for (std::size_t j = 0; j < header.joints.size(); ++j) {
    motion::Joint& joint = header.joints[j];
    const bool is_leaf = j + 1 == header.joints.size() || header.joints[j + 1].parent_index() != j;
    if (is_leaf && joint.end_sites.empty()) joint.end_sites.emplace_back();
    std::vector<Channel>& channels = header.channels.emplace_back();
    for (std::size_t axis = 0; axis < 3 && joint.translates; ++axis) channels.push_back({Quantity::position, axis});
    for (const std::size_t axis : motion::zxy) channels.push_back({Quantity::rotation, axis});
  }
  std::vector<double> values;
  const auto append = [&](double value) { values.push_back(std::round(value * 1e9) / 1e9); };
  for (std::size_t i = 0; i < sorted.rotations.size(); ++i) {
    for (std::size_t axis = 0; axis < 3 && header.joints[i % header.joints.size()].translates; ++axis)
      append(sorted.translations[i][axis]);
    for (const double angle : motion::to_euler(sorted.rotations[i], motion::zxy)) append(angle);
  }
  return write(header, values);
}

}  // namespace animaudit::bvh
