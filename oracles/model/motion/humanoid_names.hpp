#pragma once

// How skeletons, pose models and artists name the parts of a body. Every reading of left and right is here.

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::motion {

enum Side : std::uint8_t { left, right };
inline constexpr std::array both_sides{left, right};
/// "left" or "right".
std::string name_of(Side side);

/// In lower case, with each run of digits as a word: "LWrist_x1" gives l, wrist, x and 1.
std::vector<std::string> words_in(std::string_view name);
/// For a whole word, such as "l" or "right".
std::optional<Side> side_named(std::string_view word);

/// The words of a joint's name, without its namespace: "mixamorig:LeftHandRing1" has left, hand and ring.
class Words {
 public:
  explicit Words(std::string_view name);

  /// Also with a side run into the start of the word, as in "lfoot" and "RIGHTTOES".
  bool has(std::initializer_list<std::string_view> wanted) const;
  /// With a side run into the end of the word, as in "armr".
  bool has_before_side(std::initializer_list<std::string_view> wanted) const;
  bool is_on(Side side) const;
  const std::vector<std::string>& all() const { return words_; }

  bool is_toe() const { return has({"toe", "toes", "toebase", "ball"}); }
  bool is_foot() const { return has({"foot", "ankle"}); }
  bool is_hand() const { return has({"hand", "wrist"}); }
  bool is_finger_or_face() const {
    return has(
        {"finger", "fingers", "thumb", "index", "pinky", "metacarpal", "eye", "eyes", "eyelid", "jaw", "tongue"});
  }
  bool is_rig_helper() const { return has({"ik", "roll", "ctrl", "target", "pole"}); }
  /// Roll bones deform the skin, and these do not.
  bool is_control() const { return has({"ik", "ctrl", "control", "target", "pole", "mch"}); }

 private:
  std::vector<std::string> words_;
};

/// In lower case, without namespace or punctuation, and with the side first: "leftupperleg" for "UpperLeg_L".
std::vector<std::string> plain_names(std::vector<std::string> names);
/// The plain names of a whole skeleton as SMPL has them: "lefthip" for "LeftUpLeg". One name does not tell which
/// convention it follows, since "shoulder" is the collar bone in some and the upper arm in others.
std::vector<std::string> common_names(std::vector<std::string> names);

}  // namespace animaudit::motion
