#pragma once

#include <functional>
#include <mutex>
#include <set>

#include "oracles/gesture/babel.hpp"
#include "oracles/gesture/sources.hpp"

// Finding and reading the source that a folder has for a gesture.
namespace animaudit::gesture {

/// What became of the entries of a folder of sources, by path.
struct SourceUse {
  std::set<std::string> used;
  /// Those that seem to be meant for a gesture, and are not its source.
  std::map<std::string, UnusedFile> passed_over;
  /// By gesture, where one clip that BABEL labels for it was looked for in vain.
  std::map<std::string, std::string> absent_clips;
};

struct SourceRequest {
  const io::Source& source;
  const std::string& folder;
  const std::string& gesture;
  const Defaults& defaults;
  /// For a source at that path.
  std::function<landmarks::Settings(const std::string&)> settings;
  const io::Layout& layout;
  const io::Limits& limits;
  SourceUse& use;

  void pass_over(const std::string& path, std::string why) const {
    use.passed_over[path] = {path, std::move(why), gesture};
  }
};

/// Every character shares its sources, so the latest measurements and labels are kept, by content. Safe from any
/// thread.
class SourceReader {
 public:
  /// Null if the folder has no source for the gesture. These throw io::BadFile.
  std::shared_ptr<const Measured> read_video(const SourceRequest& request) const;
  std::shared_ptr<const Measured> read_mocap(const SourceRequest& request) const;

 private:
  std::shared_ptr<const Measured> read_take(const SourceRequest& request, const std::string& path) const;
  std::shared_ptr<const std::vector<Label>> labels_in(const SourceRequest& request, const std::string& file) const;
  std::vector<Label> labelled_segments(const SourceRequest& request, const std::optional<std::string>& own_clip) const;
  std::shared_ptr<const Measured> measure_once(const SourceRequest& request, const SourceSettings& settings,
                                               const std::function<Recording(std::string bytes)>& read) const;

  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const Measured>> measured_;
  /// By path, with the digest of the file that they were read from.
  mutable std::map<std::string, std::pair<std::string, std::shared_ptr<const std::vector<Label>>>> labels_;
};

/// The entries of a folder of sources that no gesture used. `has_source` tells whether a gesture has one there.
std::vector<UnusedFile> unused_files(const io::Source& source, const std::string& folder, const SourceUse& use,
                                     const std::vector<std::string>& gestures,
                                     const std::function<bool(const std::string&)>& has_source);

}  // namespace animaudit::gesture
