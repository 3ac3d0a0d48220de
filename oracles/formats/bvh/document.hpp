#pragma once

// A BVH file as it is written.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/asset/diagnostic.hpp"
#include "oracles/model/motion/motion.hpp"

namespace animaudit::bvh {

enum class Quantity : std::uint8_t { position, rotation, scale };

struct Channel {
  Quantity quantity = Quantity::rotation;
  std::size_t axis = 0;

  bool operator==(const Channel&) const = default;
};

/// "Xposition" and so on.
std::string name_of(Channel channel);
std::optional<Channel> channel_named(std::string_view name);

/// All that a BVH file says before its first row.
struct Header {
  std::vector<motion::Joint> joints;           ///< parents first
  std::vector<std::vector<Channel>> channels;  ///< for each joint, in the order of its columns
  std::uint64_t declared_frames = 0;
  double frame_time = 0;
  std::size_t frames_line = 0;
  std::size_t frame_time_line = 0;

  std::size_t row_width() const;
};

/// What the reader forgave.
enum class Quirk : std::uint8_t {
  utf16,
  fortran_exponent,
  trailer,
  no_frames,
  utf8_mark,
  cr_line_ends,
  leading_text,
  keyword_spelling,
  joint_as_root,
  several_roots,
  spaced_name,
  missing_channels,
  scale_channels,
  wrapped_rows,
};

struct QuirkAt {
  Quirk quirk;
  std::size_t line;
};

/// Consecutive rows that are not one frame wide.
struct BadRows {
  std::size_t first_line = 0;
  std::size_t last_line = 0;
  std::size_t first_row = 0;
  std::size_t count = 0;
  std::size_t first_width = 0;
};

/// A file that is BVH from start to end, though its counts may disagree.
struct Document {
  Header header;
  std::size_t frame_count = 0;  ///< the complete rows, whatever `Frames:` says
  std::vector<BadRows> bad_rows;
  std::vector<QuirkAt> quirks;                ///< the first of each kind
  std::optional<std::vector<double>> values;  ///< row after row, if asked for

  void note(Quirk quirk, std::size_t line);
};

/// The view of every BVH file: whether it parsed.
struct Syntax : Diagnostics {};

}  // namespace animaudit::bvh
