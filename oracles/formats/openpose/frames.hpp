#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "oracles/asset/file_residue.hpp"
#include "oracles/io/limits.hpp"
#include "oracles/io/source.hpp"
#include "oracles/model/motion/keypoints.hpp"

// A directory of OpenPose JSON, one file a frame.
namespace animaudit::openpose {

using motion::Keypoint;

/// In the order of BODY_25, whatever the model, and then the middle finger's second joint on each hand.
using Person = std::array<Keypoint, 27>;
enum Part : std::uint8_t {
  neck = 1,
  mid_hip = 8,
  right_hip = 9,
  left_hip = 12,
  body_parts = 25,
  left_finger = 25,
  right_finger = 26
};

std::string_view part_name(std::size_t part);

struct Frame {
  std::string file;
  std::optional<std::uint64_t> number;
  std::string syntax_error;
  std::string keypoint_error;
  std::size_t people = 0;
  /// These are of the first person.
  Person person{};
  std::size_t body_points = 0;
  bool has_old_keys = false;
  bool has_hands = false;
  bool is_marked = false;  ///< by a byte-order mark, or is UTF-16

  bool has_person() const { return people > 0 && syntax_error.empty(); }
};

inline constexpr std::string_view body_key = "pose_keypoints";

/// One key's lists, such as `face_keypoints_2d`, of every person in every frame, end to end.
struct KeypointLists {
  struct Start {
    std::size_t position = 0;
    std::size_t frame = 0;
    std::size_t person = 0;
  };

  std::vector<float> values;
  std::vector<Start> starts;
};

struct Directory {
  std::string path;
  std::vector<Frame> frames;                                ///< by number, then by name
  std::vector<std::string> strays;                          ///< the entries that are not .json
  std::map<std::string, KeypointLists, std::less<>> lists;  ///< by key, without "_2d"
  SeriesBuilder others;                                     ///< the fields that are no keypoints
  /// The first two files that sort by name in another order than by number.
  std::optional<std::pair<std::string, std::string>> misordered;

  /// What frame `index` goes by in a finding: its number, or else its position.
  std::size_t label(std::size_t index) const { return frames[index].number.value_or(index); }
  /// Runs of numbers, both ends included.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> missing() const;
};

bool is_directory(const io::Source& source, const std::string& folder, const std::vector<io::Entry>& entries);

/// Throws io::ReadError.
Directory read_directory(const io::Source& source, const std::string& folder, const io::Limits& limits);

/// Of the body's points that were detected.
inline double mean_confidence(const Person& person) {
  double sum = 0;
  double count = 0;
  for (std::size_t part = 0; part < body_parts; ++part) {
    sum += person[part].confidence;
    count += person[part].is_seen() ? 1 : 0;
  }
  return count > 0 ? sum / count : 0;
}

}  // namespace animaudit::openpose
