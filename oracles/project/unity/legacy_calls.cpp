#include "oracles/project/unity/legacy_calls.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/text.hpp"
#include "oracles/project/unity/part_ids.hpp"

namespace animaudit::unity {
namespace {

using engine::Node;
using engine::Reference;
using engine::Script;

/// The object of `animation.Play("run")` or `animation["run"]`. Null for what names no clip.
const Node* receiver_of(const Node& use) {
  static const std::set<std::string_view> methods{"Play", "PlayQueued", "CrossFade", "CrossFadeQueued", "Blend",
                                                  "Stop", "Rewind",     "IsPlaying", "GetClip",         "RemoveClip"};
  if (use.items.empty() || use.items.front()->source.starts_with("PlayMode.")) return nullptr;
  if (use.form == code::Form::index) return use.head;
  const auto [receiver, name] = engine::access_of(use);
  return use.is_call() && methods.contains(name) ? receiver : nullptr;
}

class LegacyCheck {
 public:
  LegacyCheck(const Catalogue& catalogue, const std::map<std::string, LegacyPlayer>& players,
              const std::vector<Attachment>& attachments, Classes& classes, engine::Tally& tally)
      : catalogue_(catalogue), players_(players), attachments_(attachments), classes_(classes), tally_(tally) {}

  void run(const Script& script) {
    for (const Node* use : script.file.nodes) {
      const Node* receiver = receiver_of(*use);
      if (receiver == nullptr || classes_.type_of(script, *receiver) != "Animation") continue;
      // In `players[0].Play("run")`, the index picks a player.
      if (use->form == code::Form::index && is_collection(script, *receiver)) continue;
      const auto tied = players_of(script, *receiver, classes_.attachments_of(script, attachments_));
      for (const auto& [place, text, is_doubtful] : classes_.scripts.names_in(script, *use->items.front(), is_fixed)) {
        const Reference clip{place->file->path, place->line, text.value_or(std::string(place->source))};
        if (!text) {
          tally_.unknown(clip, "the name is not known before the game runs");
        } else if (tied && !tied->empty()) {
          for (const std::string& key : *tied) check(clip, players_.at(key), is_doubtful);
        } else {
          check_anywhere(clip, is_doubtful);
        }
      }
    }
  }

 private:
  static bool is_collection(const Script& script, const Node& value) {
    const Node* variable = script.variable_of(value);
    return variable != nullptr && (variable->type.ends_with('>') || variable->type.ends_with(']'));
  }

  void check(const Reference& clip, const LegacyPlayer& player, bool is_doubtful) {
    if (std::ranges::count(player.names, clip.name) > 0) return tally_.sound(clip, player.key);
    if (player.has_unknown_clip || adds_clips_)
      return tally_.unknown(clip, "not all the clips of its Animation are known", player.key);
    tally_.broken({clip,
                   fmt::format("a legacy Animation is asked for the clip {}, which it lacks{}", text::quoted(clip.name),
                               text::suggestion(clip.name, player.names)),
                   is_doubtful},
                  player.key);
  }

  void check_anywhere(const Reference& clip, bool is_doubtful) {
    const auto may_have_it = [&](const auto& file) {
      const PartNames& names = file.second.names;
      return file.second.is_legacy &&
             (names.empty() || std::ranges::any_of(names, [&](const auto& each) { return each.second == clip.name; }));
    };
    const auto is_legacy = [](const auto& file) { return file.second.is_legacy; };
    if (adds_clips_ || catalogue_.has_unread_clip || std::ranges::none_of(catalogue_.clips, is_legacy) ||
        std::ranges::any_of(catalogue_.clips, may_have_it))
      return tally_.unknown(clip, "it cannot be told which Animation this is");
    tally_.broken({clip,
                   fmt::format("a legacy Animation is asked for the clip {}, and no legacy clip has that name",
                               text::quoted(clip.name)),
                   is_doubtful || catalogue_.has_other_packages});
  }

  const Catalogue& catalogue_;
  const std::map<std::string, LegacyPlayer>& players_;
  const std::vector<Attachment>& attachments_;
  Classes& classes_;
  engine::Tally& tally_;
  const bool adds_clips_ = !classes_.scripts.mentioning({".AddClip("}).empty();
};

}  // namespace

LegacyPlayer::LegacyPlayer(const Catalogue& catalogue, const Component& animation)
    : has_unknown_clip(animation.saved == nullptr) {
  if (animation.saved == nullptr) return;
  std::vector<const Value*> links{&(*animation.saved)["m_Animation"]};
  for (const Value& link : (*animation.saved)["m_Animations"].items) links.push_back(&link);
  key = "clips";
  for (const Value* link : links) {
    const Link to(*link);
    if (!to.is_set()) continue;
    key += fmt::format(" {}/{}", to.guid, to.id);
    clips.insert(to.guid);
    const auto file = catalogue.clips.find(to.guid);
    const bool is_known = file != catalogue.clips.end() && file->second.names.contains(to.id);
    if (is_known) names.push_back(file->second.names.at(to.id));
    has_unknown_clip |= !is_known;
  }
}

void follow_legacy_calls(const Catalogue& catalogue, const std::map<std::string, LegacyPlayer>& players,
                         const std::vector<Attachment>& attachments, Classes& classes, engine::Tally& tally) {
  LegacyCheck check(catalogue, players, attachments, classes, tally);
  classes.for_each_mentioning(legacy_signs, tally, [&](const Script& script) { check.run(script); });
}

}  // namespace animaudit::unity
