#include "oracles/project/engine/lost_names.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "oracles/code/strings.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/model/engine/asset.hpp"
#include "oracles/project/tree.hpp"

namespace animaudit::engine {
namespace {

/// Games give a button, a tag, a node or a sound the name of the clip that goes with it.
bool names_something_else(const std::string& text, std::size_t offset) {
  static const RE2 takes_other_names(
      R"((?i)(?:\bInput\.\w+|\bis_action\w*|\bIsAction\w*|\bCompareTag|WithTag|\bFind\w*|\bget_node\w*|\bGetNode[\w<>]*|\bhas_node|\bis_in_group|)"
      R"(\bLog\w*|\bprint\w*|\bHeader|\bTooltip|\bInvoke\w*|\w*Coroutine|\bemit_signal|\bconnect|\bhas_method|\w*(?:sound|audio|sfx)[\w.]*)\(\s*&?["']$|)"
      R"((?:\btag\s*[!=]=\s*|\$)["']$)");
  const std::size_t line = offset > 0 ? text.rfind('\n', offset - 1) + 1 : 0;
  return RE2::PartialMatch(text.substr(line, offset - line), takes_other_names);
}

bool is_in_comment(const std::string& path, const std::string& text, std::size_t offset) {
  const std::size_t line = offset > 0 ? text.rfind('\n', offset - 1) + 1 : 0;
  return text::trim(std::string_view(text).substr(line, offset - line)).starts_with(path.ends_with(".gd") ? "#" : "//");
}

}  // namespace

OfferedNames names_offered_by(const Views& views) {
  if (const auto* contents = find_view<Contents>(views)) return contents->names;
  Contents model;
  for (const std::string& clip : model_of(views).value_or(Model{}).clips) model.add_name("clip", clip);
  return model.names;
}

void find_lost_names(const Engine& engine, const Game& game,
                     const std::multimap<std::string, Loss, std::less<>>& losses, const References& references,
                     LostNames& lost) {
  // A constant is declared on one line and followed from another.
  std::set<std::pair<std::string, std::string>> followed;
  for (const Reference& each : references.checked) followed.emplace(each.path, each.name);
  for (const References::Remark& each : references.unchecked)
    followed.erase({each.reference.path, each.reference.name});
  for (const References::Remark& each : references.broken) followed.emplace(each.reference.path, each.reference.name);
  static const RE2 about_animation("(?i)anim|travel");
  project::Tree{game.source}.walk(game.root, [&](const std::string& path, const io::Entry& entry) {
    if (entry.type != io::EntryType::file || std::ranges::count(engine.script_endings, path::extension(path)) == 0)
      return true;
    const std::string text = io::text_if_any(game.source, path);
    std::vector<code::WrittenString> strings =
        code::strings_in(path, text, [&](std::string_view each) { return losses.contains(each); });
    code::drop_spent_strings(path, text, strings);
    for (const code::WrittenString& string : strings) {
      if (followed.contains({path, string.text}) || names_something_else(text, string.offset) ||
          is_in_comment(path, text, string.offset))
        continue;
      for (auto [at, end] = losses.equal_range(string.text); at != end; ++at)
        lost.sightings.push_back(
            {{path, string.line, string.text}, at->second, RE2::PartialMatch(text, about_animation)});
    }
    return false;
  });
}

}  // namespace animaudit::engine
