#pragma once

// What a survey keeps of each clip, to judge them as a set.

#include "oracles/asset/view.hpp"
#include "oracles/io/json_fwd.hpp"
#include "oracles/model/motion/signature.hpp"

namespace animaudit::checks {

struct DatasetClip {
  std::string path;
  std::string clip;
  std::string kind;
  double fps = 0;
  double seconds = 0;
  double size = 0;
  std::string skeleton;  ///< a digest of its names and parents
  std::size_t joints = 0;
  std::string up;               ///< "X", "Y" or "Z"; empty if the feet do not tell
  std::optional<double> floor;  ///< the height at which the feet come down, in S
  std::string signature;        ///< packed

  std::string name() const { return clip.empty() ? path : path + " " + clip; }
};

struct Dataset {
  std::vector<DatasetClip> clips;
  /// For each clip, the name of the split that it is declared to be in, or empty.
  std::vector<std::string> splits;
};

std::vector<DatasetClip> dataset_clips(const std::string& path, std::string_view kind, const Views& views);
Json to_json(const DatasetClip& clip);
DatasetClip dataset_clip_from(const Json& json);

}  // namespace animaudit::checks
