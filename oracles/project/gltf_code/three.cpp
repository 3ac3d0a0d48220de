// The clips that three.js code asks a model for.

#include <re2/re2.h>

#include <algorithm>

#include "oracles/code/idioms.hpp"
#include "oracles/code/signature.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/engine/engine.hpp"
#include "oracles/project/engine/script.hpp"
#include "oracles/project/gltf_code/clip_uses.hpp"

namespace animaudit::gltf_code {
namespace {

using code::Form;
using code::Node;

/// What a name is declared as, through so many constants. Anything else is itself.
const Node* value_of(const Node& node, std::size_t steps = 4) {
  for (const Node* scope = node.scope(); node.form == Form::name && steps > 0 && scope != nullptr;
       scope = scope->scope()) {
    const auto found = scope->declared.find(node.name);
    if (found == scope->declared.end()) continue;
    const auto is_assigned = [](const auto& mention) {
      return mention.second->is_item() && mention.second->parent->form == Form::assign;
    };
    const auto [first, end] = node.file->mentions.equal_range(node.name);
    const Node& variable = *found->second;
    const bool is_constant = variable.form == Form::variable && !variable.is_item() && variable.head != nullptr &&
                             std::none_of(first, end, is_assigned);
    return is_constant ? value_of(*variable.head, steps - 1) : &node;
  }
  return &node;
}

bool is_list_of_clips(const Node* node) {
  return node != nullptr && (node->name == "animations" || node->name == "clips");
}

/// The other side of `clip.name === ...`, in a callback that searches a list of clips.
const Node* name_searched_for(const Node& equals) {
  const Node* callback = equals.function();
  const Node* search = callback != nullptr ? callback->parent : nullptr;
  if (equals.items.size() != 2 || search == nullptr || !search->is_call() || search->head == nullptr ||
      !search->head->name.starts_with("find") || !is_list_of_clips(search->head->head))
    return nullptr;
  const auto is_its_name = [](const Node* side) { return side->name == "name" && side->form != Form::text; };
  return is_its_name(equals.items[0]) ? equals.items[1] : is_its_name(equals.items[1]) ? equals.items[0] : nullptr;
}

class ThreeScript {
 public:
  ThreeScript(const std::string& path, const std::string& text)
      : file_(path, code::Language::typescript, code::script_of(path, text)) {
    static const RE2 makes_clips(
        R"(\bnew (?:THREE\.)?AnimationClip\b|\bsubclip\(|\.name\s*=[^=]|\bCreateFromMorph|\bAnimationClip\.parse\b)");
    static const RE2 keeps_actions_by_name(R"(\buseAnimations\b|\bactions\[\s*\w+(?:\[\w+\])?\.name\s*\]\s*=)");
    usual_.may_be_made_in_code = RE2::PartialMatch(text, makes_clips);
    has_actions_ = RE2::PartialMatch(text, keeps_actions_by_name);
    for (const Node* node : file_.nodes) {
      const std::string& written = node->form == Form::import ? node->type : node->name;
      if ((node->form == Form::text || node->form == Form::import) && is_model_path(written))
        usual_.models.push_back(written);
    }
  }

  std::vector<ClipUse> uses() && {
    for (const Node* node : file_.nodes) read(*node);
    for (const Node* unread : file_.unread)
      if (unread->source.find("ction") != std::string_view::npos &&
          unread->source.find("lip") != std::string_view::npos)
        add(*unread, std::nullopt);
    return std::move(uses_);
  }

 private:
  void read(const Node& node) {
    const std::string_view callee = node.is_call() ? code::callee_name(node) : "";
    const Node* first = node.items.empty() ? nullptr : node.items.front();
    const bool is_set = node.is_item() && node.parent->form == Form::assign;
    const bool is_action = has_actions_ && !is_set && node.head != nullptr && node.head->name == "actions";
    if (callee == "findByName" && node.items.size() == 2) add_name(*node.items[1]);
    // It mostly takes the clip itself.
    if (callee == "clipAction" && first != nullptr && value_of(*first)->form == Form::text) add_name(*first);
    if (const Node* name = node.form == Form::equals ? name_searched_for(node) : nullptr) add_name(*name);
    if (is_action && node.form == Form::member && code::call_of(node) == nullptr) add(node, node.name);
    if (node.form != Form::index || first == nullptr) return;
    if (is_action) add_name(*first);
    if (node.head == nullptr || node.head->name != "animations" || first->form != Form::constant) return;
    if (const auto position = io::parse_count(first->name)) add(node, std::string(node.source)).position = position;
  }

  void add_name(const Node& argument) {
    const Node& value = *value_of(argument);
    for (const Node* option : value.form == Form::choice
                                  ? std::vector<const Node*>(value.items.begin(), value.items.end())
                                  : std::vector{&value})
      add(argument, engine::literal_of(*value_of(*option)));
  }

  ClipUse& add(const Node& place, const std::optional<std::string>& name) {
    ClipUse& use = uses_.emplace_back(usual_);
    use.place = {file_.path, place.line, name.value_or(std::string(place.source.substr(0, place.source.find('\n'))))};
    use.is_known = name.has_value();
    return use;
  }

  code::SourceFile file_;
  ClipUse usual_;
  bool has_actions_ = false;
  std::vector<ClipUse> uses_;
};

void follow_three(const engine::Game& game, engine::Tally& tally) {
  static const RE2 plays_clips(R"(\b(?:clipAction|useAnimations|findByName)\b)");
  // A copy of the library, or a bundle that has one, defines the mixer.
  static const RE2 has_library(R"(\b_bindAction\b)");
  CodeProject project(game, engine::three_engine.marker, engine::three_engine.script_endings);
  for (const std::string& path : project.scripts) {
    const std::string text = io::text_if_any(game.source, path);
    if (!RE2::PartialMatch(text, plays_clips) || RE2::PartialMatch(text, has_library)) continue;
    if (!code::can_parse()) {
      tally.unknown({path}, "this build of animaudit reads no scripts");
      continue;
    }
    for (const ClipUse& use : ThreeScript(path, text).uses()) project.check(use, tally);
  }
}

}  // namespace
}  // namespace animaudit::gltf_code

const animaudit::engine::Engine animaudit::engine::three_engine{
    .name = "three.js",
    .marker = "package.json",
    .word_in_marker = "\"three\"",
    .script_endings = {".js", ".jsx", ".mjs", ".ts", ".tsx", ".vue", ".svelte", ".html"},
    .follow = gltf_code::follow_three};
