#pragma once

// Splits the name of a joint into words.

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace animaudit::motion {

/// "mixamorig:LeftHandRing1" gives left, hand and ring.
class Words {
 public:
  explicit Words(std::string_view name);

  /// Also with a side run into the word, as in "lfoot" and "RIGHTTOES".
  bool has(std::initializer_list<std::string_view> wanted) const {
    for (const Word& word : words_) {
      const std::string_view whole = text_of(word);
      const std::string_view stem = whole.substr(word.side_length);
      for (const std::string_view each : wanted)
        if (each.back() == whole.back() && (each == whole || each == stem)) return true;
    }
    return false;
  }

  bool is_toe() const { return has({"toe", "toes", "toebase", "ball"}); }
  bool is_foot() const { return has({"foot", "ankle"}); }
  bool is_rig_helper() const { return has({"ik", "roll", "ctrl", "target", "pole"}); }
  /// Roll bones deform the skin, and these do not.
  bool is_control() const { return has({"ik", "ctrl", "control", "target", "pole", "mch"}); }
  bool is_hand() const { return has({"hand", "wrist"}); }
  bool is_finger_or_face() const {
    return has(
        {"finger", "fingers", "thumb", "index", "pinky", "metacarpal", "eye", "eyes", "eyelid", "jaw", "tongue"});
  }

  /// `side` is "left" or "right".
  bool is_on(std::string_view side) const;

 private:
  struct Word {
    std::size_t start = 0;
    std::size_t length = 0;
    std::size_t side_length = 0;  ///< of the "l", "r", "left" or "right" that it begins with
  };

  std::string_view text_of(const Word& word) const { return {&text_[word.start], word.length}; }

  std::string text_;  ///< in lower case
  std::vector<Word> words_;
};

}  // namespace animaudit::motion
