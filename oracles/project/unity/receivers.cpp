#include "oracles/project/unity/receivers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "oracles/io/path.hpp"

namespace animaudit::unity {
namespace {

using code::Form;
using engine::Node;
using engine::Script;

/// Where a value gets its player from: an attachment's member for the script's own object, or else a serialized field.
struct PlayerSource {
  std::optional<std::string> Attachment::* member = nullptr;
  std::string field;

  std::optional<std::string> in(const Attachment& attachment) const {
    if (member != nullptr) return attachment.*member;
    const auto found = attachment.by_field.find(field);
    return found != attachment.by_field.end() ? std::optional(found->second) : std::nullopt;
  }
};

/// Nothing unless it is `GetComponent` on the script's object, or on one that only the Inspector sets.
std::optional<PlayerSource> source_of_player(const Script& script, const Node* value) {
  if (value == nullptr || !value->is_call()) return std::nullopt;
  auto [holder, name] = engine::access_of(*value);
  while (holder != nullptr && !holder->is_call() &&
         (engine::access_of(*holder).name == "gameObject" || engine::access_of(*holder).name == "transform"))
    holder = engine::access_of(*holder).receiver;
  const bool is_own = holder == nullptr || engine::is_own(holder);
  if (is_own && name == "GetComponentInChildren") return PlayerSource{&Attachment::below};
  if (name != "GetComponent") return std::nullopt;
  if (is_own) return PlayerSource{&Attachment::beside};
  const Node* field = script.variable_of(*holder);
  if (field == nullptr || field->function() != nullptr || !script.values_of(*field).empty()) return std::nullopt;
  return PlayerSource{.field = field->name};
}

}  // namespace

Classes::Classes(const io::Source& source, const std::vector<std::string>& paths)
    : scripts(source, [this](const Script& script) { return path_of(script.base_name); }) {
  for (const std::string& path : paths) {
    scripts.add(path);
    paths_.emplace(path::stem(path), path);
  }
}

std::string Classes::path_of(std::string_view name) const {
  return paths_.count(name) == 1 ? paths_.find(name)->second : "";
}

std::string Classes::type_of(const Script& script, const Node& value, std::size_t depth) {
  constexpr std::size_t deepest = 8;
  if (depth > deepest) return "";
  const auto [receiver, name] = engine::access_of(value);
  if (value.form == Form::cast || (value.is_call() && !value.type.empty()))
    return std::string(code::bare_type(value.type));
  if (value.is_call() && name.ends_with("AnimatorStateInfo")) return "AnimatorStateInfo";
  if (value.form == Form::index && value.head != nullptr) return type_of(script, *value.head, depth + 1);
  const Script* owner = &script;
  const Node* declaration = script.variable_of(value);
  if (declaration == nullptr && !name.empty()) {
    if (!engine::is_own(receiver)) {
      const std::string type = type_of(script, *receiver, depth + 1);
      owner = named(type.empty() ? receiver->source : type);
    }
    declaration = owner != nullptr ? owner->member(name) : nullptr;
  }
  if (declaration == nullptr) return "";
  if (declaration->type == "var")
    return declaration->head != nullptr ? type_of(*owner, *declaration->head, depth + 1) : "";
  for (const std::string_view player : {"Animator", "Animation"})
    if (declaration->type.ends_with(fmt::format("<{}>", player))) return std::string(player);
  return std::string(code::bare_type(declaration->type));
}

void Classes::for_each_mentioning(const std::vector<std::string>& words, engine::Tally& tally,
                                  const std::function<void(const Script&)>& use) {
  for (const std::string& path : scripts.mentioning(words)) {
    if (const Script* script = at(path)) {
      use(*script);
    } else {
      tally.unknown({path}, "this build of animaudit reads no scripts");
    }
  }
}

std::vector<const Attachment*> Classes::attachments_of(const Script& script, const std::vector<Attachment>& all) {
  std::vector<const Attachment*> own;
  for (const Attachment& attachment : all)
    if (const Script* attached = at(attachment.script);
        attached != nullptr && std::ranges::count(attached->lineage(), &script) > 0)
      own.push_back(&attachment);
  return own;
}

bool is_constant(const Node& variable) {
  if (variable.function() != nullptr) return true;
  const std::string_view text = variable.file->text;
  const auto start = static_cast<std::size_t>(variable.source.data() - text.data());
  const std::string_view before = text.substr(0, start).substr(text.find_last_of(";{}", start) + 1);
  return std::ranges::any_of(std::array{"const ", "static ", "readonly "},
                             [&](const char* word) { return before.find(word) != std::string_view::npos; });
}

bool is_fixed(const Node& variable) { return code::bare_type(variable.type) != "string" || is_constant(variable); }

std::optional<std::set<std::string>> players_of(const Script& script, const Node& receiver,
                                                const std::vector<const Attachment*>& attachments) {
  const Node* variable = script.variable_of(receiver);
  const std::vector<const Node*> values = variable != nullptr ? script.values_of(*variable) : std::vector{&receiver};
  std::vector<PlayerSource> sources;
  for (const Node* value : values) {
    auto source = source_of_player(script, value);
    if (!source) return std::nullopt;
    sources.push_back(std::move(*source));
  }
  if (variable != nullptr) sources.push_back({.field = variable->name});
  std::set<std::string> players;
  for (const Attachment* attachment : attachments) {
    std::set<std::string> own;
    for (const PlayerSource& source : sources)
      if (const auto player = source.in(*attachment)) own.insert(*player);
    if (own.empty()) return std::nullopt;
    players.merge(own);
  }
  return players;
}

}  // namespace animaudit::unity
