#pragma once

#include <map>
#include <memory>

#include "oracles/formats/landmarks/take.hpp"
#include "oracles/gesture/figure.hpp"
#include "oracles/gesture/files.hpp"
#include "oracles/gesture/performer.hpp"

// What a video or a MoCap file says of one gesture, in a human's units.
namespace animaudit::gesture {

/// A source as it was recorded, trimmed and mirrored as its settings ask.
struct Recording {
  double fps = 0;
  std::vector<Segment> segments;
  /// The same by `literal_channels`. Empty if settings apply, or if the file gives its channels itself.
  std::vector<Segment> literal_segments;
  /// The channels of a body's segment belong together, so all curves come from one segment.
  bool is_of_body = false;
  bool is_retargeted = false;

  std::map<std::string, double> magnitudes;     ///< of a video that gives nothing else
  std::shared_ptr<const landmarks::Take> take;  ///< of a video
};

/// How a source is to be read.
struct SourceSettings {
  std::string path;
  double human_arm_reach = 0;
  landmarks::Settings take;
};

/// These throw io::BadFile if the settings name frames that the source lacks.
Recording recording_of(landmarks::Take take, const SourceSettings& settings);
void add_body_segment(Recording& mocap, const landmarks::Poses& poses, const SourceSettings& settings);
void add_channel_segment(Recording& mocap, Channels channels, const SourceSettings& settings);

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

using Measurements = std::map<std::string, Measurement>;

struct Measured {
  Measurements channels;
  /// By `literal_channels`, where the source can be read that way too.
  std::optional<Measurements> literal;
  std::shared_ptr<const landmarks::Take> take;
  std::shared_ptr<const landmarks::Poses> body;  ///< of the segment that the curves come from
  double fps = 0;
  std::shared_ptr<const Recording> recording;
};

Measured measure(Recording recording, Smoothing smoothing);

struct Restaging {
  std::optional<Figure> figure;
  double exaggeration = 1;
  double human_arm_reach = 0;
  Smoothing smoothing;
  std::map<std::string, double> swings;  ///< by arm, a factor for its hand's swing
};

/// With its arms posed for the figure, if there is one, and its small movements made larger by the exaggeration.
Recording restaged(Recording recording, const Restaging& how);

/// With the channels that suit the character's roles, and without those that the settings leave out. An arm with a
/// forearm follows the upper arm, and a head without a `face` role moves as a whole to turn and to nod.
Measured fitted_to(Measured measured, const Manifest& manifest, const landmarks::Settings& settings);

/// The measurements of a gesture's two sources; null where it has none.
struct Evidence {
  std::shared_ptr<const Measured> video;
  std::shared_ptr<const Measured> mocap;
  std::string absent_clip;      ///< one that BABEL labels for the gesture, and that is not there
  bool has_bad_source = false;  ///< one is there and cannot be read
};

/// A file in `video` or `mocap` that is no gesture's source.
struct UnusedFile {
  std::string path;
  std::string why;
  /// The gesture that it seems to be meant for, and that has no such source without it. May be empty.
  std::string gesture;
};

}  // namespace animaudit::gesture
