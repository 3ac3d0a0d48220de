#pragma once

// The view of an asset that can be drawn. Nothing is drawn until a rule asks.

#include <map>

#include "oracles/asset/view.hpp"
#include "oracles/io/json_fwd.hpp"
#include "oracles/model/picture/studio.hpp"

namespace animaudit::picture {

struct Performance;

/// A figure that an app drives through its state machine.
struct Character {
  struct Gesture {
    std::string name;
    double seconds = 0;
    bool is_trigger = false;
  };

  std::string file;  ///< without its background, and not cut by its artboard
  std::string path;  ///< to report at, if not the asset's
  Shot machine;
  double idle_seconds = 0;
  std::vector<Gesture> gestures;
  std::string viseme_input;
  std::vector<std::string> visemes;  ///< by value, and the first is rest
};

/// What there is to draw of an asset. Its format fills in what plays and for how long, and the rules choose the size.
struct Screenplay {
  std::string file;
  /// What plays by default comes first. Empty for an asset whose files are assets of their own.
  std::vector<Shot> plays;
  std::string left_out;      ///< what `plays` and `stills` do not cover
  bool lacks_media = false;  ///< the app supplies images or fonts, so they are not drawn here
  std::string not_rendered;  ///< what the file uses that the runtime here does not draw
  bool has_background = false;
  std::vector<Shot> stills;
  std::optional<Character> character;
};

/// A few frames of one shot, as a golden keeps them.
struct Stills {
  std::string title;
  std::vector<std::size_t> frames;
  std::vector<Image> images;
};

class Drawing {
 public:
  Drawing(std::shared_ptr<Studio> studio, Screenplay screenplay);
  /// That of a golden, which has only its stills, if any. Throws on damage.
  Drawing(const Json& summary, std::string_view bulk);

  /// For a golden.
  View stored_view() const { return {.type = typeid(Drawing), .data = this, .is_on_request = true}; }
  const Screenplay& screenplay() const { return screenplay_; }
  /// Nothing once the runtime has failed on the file.
  std::optional<Film> shoot(std::string_view file, const Shot& shot) const;
  /// What plays by default, small and at its full rate.
  const std::optional<Film>& opening() const;
  /// Null if it is no character, or the runtime failed on it.
  const Performance* performance() const;
  /// By subject.
  const std::map<std::string, Stills>& stills() const;
  bool has_failed() const { return !failure_.empty(); }
  /// Why, the first time that it is asked.
  std::optional<std::string> take_failure() const;

  /// Adds the stills to a golden.
  void store(Json& summary, std::string& bulk) const;

 private:
  std::shared_ptr<Studio> studio_;
  Screenplay screenplay_;
  mutable std::optional<Film> opening_;
  mutable std::shared_ptr<const Performance> performance_;
  mutable std::optional<std::map<std::string, Stills>> stills_;
  mutable std::string failure_;
  mutable bool is_failure_taken_ = false;
};

/// The size at which whole plays are judged.
inline constexpr std::size_t play_size = 64;
/// The key of a golden's summary that tells of its stills.
inline constexpr const char* stills_key = "pictures";

/// A golden's bulk without its stills.
std::string_view without_stills(const Json& summary, std::string_view bulk);

}  // namespace animaudit::picture
