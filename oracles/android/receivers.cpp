#include "oracles/android/receivers.hpp"

#include <algorithm>

#include "oracles/io/text.hpp"

namespace animaudit::android {
namespace {

constexpr int deepest_trace = 6;
constexpr std::size_t most_trace_steps = 5000;

/// As view binding spells it, but for letter case.
std::string folded(std::string_view id) {
  std::string plain = text::to_lower(id);
  std::erase(plain, '_');
  return plain;
}

}  // namespace

void Origin::merge(const Origin& other) {
  is_rive |= other.is_rive;
  is_open |= other.is_open;
  is_remote |= other.is_remote;
  for (const Target& target : other.targets)
    if (std::find(targets.begin(), targets.end(), target) == targets.end()) targets.push_back(target);
}

Receivers::Receivers(const CodeFile& file, const Constants& constants, const RiveViews& views)
    : file_(file), tokens_(file.tokens), constants_(constants), views_(views) {
  switches_artboards_ = !file.assignments("artboardName").empty();
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    const Token& token = tokens_[at];
    switches_artboards_ |= token.is("setArtboardName") || token.is("activeArtboard");
    extends_view_ |= token.is("RiveAnimationView") &&
                     (tokens_[at - 1].is("extends") || (tokens_[at - 1].is(":") && tokens_[at + 1].is("(")));
    if (tokens_[at - 2].is("layout") && tokens_[at - 4].is("R")) layouts_.insert(folded(token.text));
    if (token.is_word() && token.text.ends_with("Binding"))
      layouts_.insert(folded(token.text.substr(0, token.text.size() - 7)));
  }
}

bool Receivers::names_rive(std::string_view word) const {
  for (const std::string_view type : {"RiveAnimationView", "RiveFile", "RiveFileController", "ViewModelInstance",
                                      "StateMachineInstance", "ViewModelSource"})
    if (word == type) return true;
  for (const std::string_view maker :
       {"rememberRiveFile", "rememberArtboard", "rememberStateMachine", "rememberViewModelInstance"})
    if (word.starts_with(maker)) return true;
  const auto import = file_.imports.find(std::string(word));
  const bool is_imported =
      import != file_.imports.end() ? import->second.size() > 1 && import->second[1] == "rive" : file_.imports_rive;
  return is_imported && (word == "File" || word == "Artboard");
}

Range Receivers::scope_receiver(std::size_t at, bool is_it) const {
  constexpr int furthest = 30;
  std::size_t block = tokens_[at].enclosing;
  for (int step = 0; block != 0 && step < furthest; ++step, block = tokens_[block].enclosing) {
    // Compose hands the view that `factory` made to `update`.
    if (is_it && tokens_[block - 1].is("AndroidView")) return {block + 1, at};
    if (!tokens_[block].is("{")) continue;
    const Token& function = tokens_[block - 1];
    const bool fits = is_it ? function.is("let") || function.is("also") : function.is("apply") || function.is("run");
    if (fits && tokens_[block - 2].is(".")) return tokens_.chain_ending_at(block - 3);
    if (!is_it && function.is(")") && tokens_[function.partner - 1].is("with"))
      return {function.partner + 1, block - 1};
  }
  return {};
}

Range Receivers::receiver_of(std::size_t call) const {
  if (!tokens_[call - 1].is(".")) return scope_receiver(call, false);
  Range receiver = tokens_.chain_ending_at(call - 2);
  if (tokens_[receiver.end - 1].is("controller") && tokens_[receiver.end - 2].is(".")) receiver.end -= 2;
  const Token& only = tokens_[receiver.first];
  const bool is_pronoun = receiver.end - receiver.first == 1 && (only.is("it") || only.is("this"));
  return is_pronoun ? scope_receiver(call, only.is("it")) : receiver;
}

/// A receiver goes by its last name, and one that has none by where it stands.
std::string Receivers::key_of(Range receiver) const {
  if (receiver.empty()) return {};
  return tokens_[receiver.end - 1].is_word() ? key_of_name(receiver.end - 1) : "@" + std::to_string(receiver.first);
}

/// Two functions may each have a variable of one name.
std::string Receivers::key_of_name(std::size_t at) const {
  const Declaration* declaration = tokens_[at - 1].is(".") ? nullptr : file_.declaration_of(at);
  return declaration != nullptr && declaration->is_local ? "@" + std::to_string(declaration->at) + tokens_[at].text
                                                         : tokens_[at].text;
}

Origin Receivers::view(std::string_view id) const {
  Origin origin;
  bool has_bare_view = false;
  // Layouts reuse ids, so those that the file names come first.
  for (const bool must_be_named : {true, false}) {
    for (const RiveView& each : views_) {
      if (folded(each.id) != folded(id) || (must_be_named && !layouts_.contains(folded(each.layout)))) continue;
      origin.merge({.is_rive = true, .is_remote = each.is_remote});
      has_bare_view |= each.shown.resource.empty();
      if (!each.shown.resource.empty()) origin.merge({.targets = {each.shown}});
    }
    if (origin.is_rive) break;
  }
  origin.is_open = has_bare_view && !origin.targets.empty();
  return origin;
}

Origin Receivers::trace_name(std::size_t at, int depth) const {
  const std::string& name = tokens_[at].text;
  Origin origin;
  if (const auto given = given_.find(key_of_name(at)); given != given_.end()) origin = given->second;
  const bool is_member = tokens_[at - 1].is(".") && !tokens_[at - 2].is("this");
  const Declaration* declaration = is_member ? nullptr : file_.declaration_of(at);
  if (declaration == nullptr) {
    origin.merge(view(name));
    origin.is_rive |= name.starts_with("riveView") || name.starts_with("riveAnimation");
    return origin;
  }
  if (declaration->at == at) return {};
  if (!declaration->is_parameter) {
    origin.merge(trace(declaration->value, depth + 1));
    for (const Range value : file_.assignments(name)) origin.merge(trace(value, depth + 1));
  }
  origin.is_open |= declaration->is_parameter && !origin.targets.empty() && !given_.contains(key_of_name(at));
  if (!declaration->type.empty() && !tokens_[declaration->type.first].is("var")) {
    origin.is_rive = given_.contains(key_of_name(at));
    for (std::size_t word = declaration->type.first; word < declaration->type.end; ++word)
      origin.is_rive |= names_rive(tokens_[word].text);
  }
  return origin;
}

Origin Receivers::trace(Range expression, int depth) const {
  Origin origin;
  if (depth > deepest_trace) return origin;
  const std::size_t level = tokens_[expression.first].enclosing;
  for (std::size_t at = expression.first; at < expression.end; ++at) {
    const Token& token = tokens_[at];
    if (++steps_ > most_trace_steps) return {.is_rive = origin.is_rive, .is_open = true};
    origin.is_open |=
        token.is("if") || token.is("when") || token.is("?:") || (token.is("?") && tokens_.language() == Language::java);
    if (!token.is_word()) continue;
    // What is only an argument says which file it is, and not what kind of object.
    const bool decides_kind =
        token.enclosing == level || !tokens_[token.enclosing - 1].is_word() || tokens_[token.enclosing].is("{");
    origin.is_rive |= decides_kind && names_rive(token.text);
    const bool is_view_id = tokens_[at - 2].is("id") && tokens_[at - 4].is("R");
    const auto value = tokens_[at + 1].is(".") || tokens_[at + 1].is("(")
                           ? std::nullopt
                           : constants_.evaluate(file_, tokens_.chain_ending_at(at));
    if (value && value->starts_with("@raw/")) {
      origin.merge({.targets = {{value->substr(5), std::nullopt}}});
    } else if (is_view_id) {
      origin.merge(view(token.text));
    } else if (!value && !tokens_[at + 1].is("(")) {
      Origin named = trace_name(at, depth);
      named.is_rive &= decides_kind;
      origin.merge(named);
    }
  }
  return origin;
}

Origin Receivers::origin_of(Range expression) const {
  steps_ = 0;
  Origin origin = trace(expression, 0);
  origin.is_rive |= expression.empty() && extends_view_;
  if (const auto given = given_.find(key_of(expression)); given != given_.end()) origin.merge(given->second);
  if (switches_artboards_)
    for (Target& target : origin.targets) target.artboard.reset();
  return origin;
}

}  // namespace animaudit::android
