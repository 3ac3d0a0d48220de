#pragma once

// Holds the names that scripts give to a legacy Animation to the clips that it has.

#include "oracles/project/unity/catalogue.hpp"
#include "oracles/project/unity/hierarchy.hpp"
#include "oracles/project/unity/receivers.hpp"

namespace animaudit::unity {

struct LegacyPlayer {
  LegacyPlayer(const Catalogue& catalogue, const Component& animation);

  /// The same for those that have the same clips.
  std::string key;
  std::set<std::string> clips;  ///< the GUIDs of their files
  std::vector<std::string> names;
  bool has_unknown_clip = false;
};

/// Words of which a script has one if it may hold an Animation.
inline const std::vector<std::string> legacy_signs{"<Animation>", " Animation ", "\tAnimation ", "Animation["};

/// `players` go by their keys.
void follow_legacy_calls(const Catalogue& catalogue, const std::map<std::string, LegacyPlayer>& players,
                         const std::vector<Attachment>& attachments, Classes& classes, engine::Tally& tally);

}  // namespace animaudit::unity
