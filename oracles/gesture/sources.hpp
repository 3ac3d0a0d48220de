#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "oracles/gesture/files.hpp"
#include "oracles/gesture/performer.hpp"

// What a video or a MoCap file says of one gesture, in a human's units.
namespace animaudit::gesture {

/// A source as it was recorded.
struct Recording {
  double fps = 0;
  std::vector<Channels> segments;

  std::map<std::string, double> magnitudes;  ///< of a video that gives nothing else
  std::vector<Body> frames;                  ///< of a video
};

/// These throw io::BadFile.
Recording read_video(const io::Field& root, double human_arm_reach);
Recording read_mocap(const io::Field& root, double human_arm_reach);
Recording read_bvh_mocap(const std::string& path, std::string_view bytes, double human_arm_reach,
                         const io::Limits& limits);
Recording recording_of(const std::string& path, const motion::Motion& motion, double human_arm_reach);

Channels in_human_units(Channels in_arms, double human_arm_reach);

struct Measurement {
  double magnitude = 0;
  double fps = 0;
  /// Of the strongest segment, with its gaps bridged. Empty if only the magnitude was given.
  Signal raw;
  Signal smooth;
  std::optional<double> period;
  std::size_t frames_lost = 0;

  bool counts() const { return magnitude >= 0.5; }
};

struct Measured {
  std::map<std::string, Measurement> channels;
  std::vector<Body> frames;
};

Measured measure(Recording recording, Smoothing smoothing);

/// The measurements of a gesture's two sources; null where it has none.
struct Evidence {
  std::shared_ptr<const Measured> video;
  std::shared_ptr<const Measured> mocap;
};

struct SourceRequest {
  const io::Source& source;
  const std::string& folder;
  const std::string& kind;  ///< "video" or "mocap"
  const std::string& gesture;
  const Defaults& defaults;
  const io::Layout& layout;
  const io::Limits& limits;
};

struct Label;

/// Every animal shares its sources, so the latest measurements and labels are kept, by content. Safe from any thread.
class SourceReader {
 public:
  /// Null if the folder has no source for the gesture. Throws io::BadFile.
  std::shared_ptr<const Measured> read(const SourceRequest& request) const;

 private:
  std::vector<Label> labelled_segments(const SourceRequest& request, const std::optional<std::string>& own_clip) const;

  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const Measured>> measured_;
  mutable std::string labels_digest_;
  mutable std::shared_ptr<const std::vector<Label>> labels_;
};

}  // namespace animaudit::gesture
