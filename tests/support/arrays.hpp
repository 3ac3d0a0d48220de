#pragma once

#include <bit>

#include "oracles/io/npy.hpp"
#include "tests/support/project.hpp"

// Clips and arrays for the rules on datasets.
namespace animaudit::test {

/// The humanoid stands on one leg, and swings its other limbs to beats that `take` picks.
inline motion::Motion dance(int take = 0, std::size_t frames = 120, double fps = 30, double start = 0) {
  std::vector<motion::Joint> joints = fixtures::humanoid();
  motion::Motion clip = fixtures::wave(frames, fps);
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const double time = start + static_cast<double>(frame) / fps;
    for (std::size_t j = 1; j < joints.size(); ++j) {
      const bool is_arm = joints[j].name.ends_with("Arm");
      const double beat = 3 + 0.37 * take + 0.21 * static_cast<double>(j);
      clip.set_rotation(
          j, frame,
          motion::about_axis(is_arm ? 2 : 0,
                             is_arm || joints[j].name == "LeftUpLeg" ? 25 * std::sin(beat * time + take) - 25 : 0));
    }
  }
  return clip;
}

/// The arrays of SMPL parameters that stand still, with the root at these steps along X.
inline std::string smpl_parameters(double step) {
  constexpr std::size_t frames = 10;
  std::vector<double> travel;
  for (std::size_t frame = 0; frame < frames; ++frame)
    travel.insert(travel.end(), {step * static_cast<double>(frame), 1.28, 0});
  return npy::write_npz({npy::Array::of("global_orient", {frames, 3}, std::vector<double>(3 * frames)),
                         npy::Array::of("body_pose", {frames, 63}, std::vector<double>(63 * frames)),
                         npy::Array::of("transl", {frames, 3}, travel)});
}

/// Three frames of Hip and Toe, of which the second lacks the toe.
inline constexpr const char* two_markers_trc =
    "PathFileType\t4\r\nDataRate\tCameraRate\r\n100\t100\r\nFrame#"
    "\tTime\tHip\t\t\tToe\t\t\r\n\t\tX1\tY1\tZ1\tX2\tY2\tZ2\r\n\r\n"
    "1\t0\t0\t900\t0\t10\t20\t30\r\n2\t0.01\t1\t900\t0\t\t\t\r\n3\t0.02\t2\t900\t0\t14\t20\t30\r\n";

/// Two frames of Hip and Toe, as whole numbers of half a unit.
inline std::string two_markers_c3d() {
  std::string bytes(1024, 0);
  const auto put = [&](std::size_t at, auto value) {
    bytes.replace(at, sizeof value, std::bit_cast<std::array<char, sizeof value>>(value).data(), sizeof value);
  };
  put(0, std::array<std::uint16_t, 5>{0x5002, 2, 0, 1, 2});
  put(12, 0.5F);
  put(16, std::uint16_t{3});
  put(20, 50.0F);
  using std::string_literals::operator""s;
  const std::string parameters = "\x01\x50\x01\x54\x05\xFFPOINT\x03\0\0\x06\x01LABELS\0\0\xFF\x02\x04\x02Hip Toe "s;
  bytes.replace(512, parameters.size(), parameters);
  put(1024, std::array<std::int16_t, 16>{0, 1800, 0, 0, 20, 40, -60, 0, 2, 1800, 0, 0, 24, 40, -60, 0});
  return bytes;
}

}  // namespace animaudit::test
