#pragma once

#include <deque>

#include "oracles/asset/format.hpp"
#include "oracles/motion/views.hpp"
#include "oracles/skin/body.hpp"

namespace animaudit::skin {

/// The view of one clip on a skin.
struct Performance {
  const Body* body = nullptr;
  const Animation* animation = nullptr;
  std::vector<double> frame_times;

  /// Of the whole body at each time, exact only beyond the two bounds. The last answer is kept.
  const std::vector<Figures>& figures(const std::vector<double>& times, double least_stretch,
                                      double least_collapse) const;

  mutable std::tuple<std::vector<double>, double, double> asked;
  mutable std::vector<Figures> answer;
};

/// The view by which two files' lists of clips are compared.
struct ClipNames {
  std::vector<std::string> names;
};

/// A character as every format offers it: the views Character, Body and ClipNames, and for each clip a Performance and
/// those of its motion.
class CharacterViews {
 public:
  /// Throws io::ReadError at a limit.
  CharacterViews(Character character, const LoadOptions& options);
  CharacterViews(const CharacterViews&) = delete;
  CharacterViews& operator=(const CharacterViews&) = delete;

  static Views missing(const std::string& why_not);
  Views views() const;

  void describe(Json& out) const;
  void list_contents(Json& out) const;
  std::string outline() const;
  void sample(const SampleRequest& request, Json& out) const;
  std::optional<std::string> snapshot(Json& summary) const;
  static std::unique_ptr<Viewable> restore(const Json& summary, std::string_view bulk);

 private:
  struct Played {
    std::string name;
    motion::Motion motion;
    Performance performance;
    std::optional<motion::MotionViews> views;
  };

  Character character_;
  std::optional<Body> body_;
  ClipNames names_;
  std::deque<Played> clips_;
  Metrics metrics_;
};

/// By name, or "#3"; the first if `wanted` is empty, and null if there is then none. Throws UserError.
const Animation* choose_animation(const Character& character, const std::string& wanted);

/// One-hot against linear blend skinning, at `steps` times. Adds `deformation` to `out`, and returns it as a table.
std::string describe_deformation(const Body& judged, const Animation& animation, std::size_t steps, Json& out);

}  // namespace animaudit::skin
