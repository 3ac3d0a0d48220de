#pragma once

// Holds the curves and the events of clips to the objects that play them.

#include "oracles/project/unity/animator_calls.hpp"
#include "oracles/project/unity/hierarchy.hpp"

namespace animaudit::unity {

class ClipTargets {
 public:
  ClipTargets(const Catalogue& catalogue, Classes& classes, engine::Tally& tally)
      : catalogue_(catalogue), classes_(classes), tally_(tally) {}

  /// `player` plays the clips with those GUIDs, and is in the scene or the prefab at `path`.
  void check(const Hierarchy& hierarchy, const GameObject& player, const std::set<std::string>& clips,
             const std::string& path);
  /// Says what can be said of the clips that no Animator was seen to play.
  void finish();

 private:
  void check_property(const ClipFile::Property& property, const GameObject& target, const std::string& where);
  void check_event(const engine::Reference& event, const GameObject& player, const std::string& where);
  void check_event_anywhere(const engine::Reference& event);
  bool is_declared_anywhere(const std::string& method);
  const engine::Script* script_of(const std::string& guid);

  const Catalogue& catalogue_;
  Classes& classes_;
  engine::Tally& tally_;
  std::set<engine::Reference> heard_;
  std::set<engine::Reference> answered_;
  std::map<engine::Reference, std::string> unanswered_;  ///< each with the first object that lacks the method
};

}  // namespace animaudit::unity
