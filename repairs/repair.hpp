#pragma once

// Declares a repair: findings and their asset go in, and an edit comes out.

#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

#include "checks/policy.hpp"
#include "oracles/asset/load_options.hpp"

namespace animaudit::repairs {

/// By path: the new bytes, or nothing for a file that goes.
using Files = std::map<std::string, std::optional<std::string>>;

struct Edit {
  Files files;
  std::size_t dropped_frames = 0;  ///< from the start of the clip
};

/// The asset in hand, as the earlier repairs have left it.
struct Job {
  const io::Source& source;
  const std::string& path;
  std::string_view kind;
  const Views& views;
  const checks::Policy& policy;
  const LoadOptions& options;
};

/// One finding that a repair is to remove.
struct Target {
  const checks::Finding* finding;
  int attempt = 0;  ///< how many gentler ways have failed

  // The repair fills in one of these, unless it changes no pose.
  std::optional<FrameRange> stretch;  ///< the frames of the finding's clip whose poses it changed
  std::string refusal;
};

inline constexpr FrameRange whole_clip{0, std::size_t{1} << 40U};

/// Says why a repair cannot be made.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Repair {
  std::string_view done;  ///< for the report
  /// A viewer could see it, so it is made only on request.
  bool shows = false;
  /// It drops what a file held, so it is made only in a copy.
  bool deletes = false;
  int attempts = 1;
  /// Whether it is for this finding of its rule, on an asset of that kind.
  bool (*applies)(const checks::Finding& finding, std::string_view kind) = [](const checks::Finding&,
                                                                              std::string_view) { return true; };
  /// Throws Refusal, which then holds for all the targets.
  Edit (*make)(const Job& job, std::span<Target> targets);
};

}  // namespace animaudit::repairs
