// The clips that Bevy code asks a model for. Its few ways to do so are plain enough to find without a grammar.

#include <re2/re2.h>

#include <algorithm>

#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/engine/engine.hpp"
#include "oracles/project/gltf_code/clip_uses.hpp"

namespace animaudit::gltf_code {
namespace {

/// With each comment turned into spaces, so that lines stay where they are.
std::string without_comments(std::string text) {
  static const RE2 string_or_comment(R"re(("(?:[^"\\]|\\.|\\\n)*"|'"'|//[^\n]*|/\*(?s:.*?)\*/))re", RE2::Latin1);
  re2::StringPiece found;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, string_or_comment, &found);) {
    const auto start = text.begin() + (found.data() - text.data());
    if (found[0] == '/')
      std::replace_if(start, start + static_cast<std::ptrdiff_t>(found.size()), [](char c) { return c != '\n'; }, ' ');
  }
  return text;
}

class BevyScript {
 public:
  BevyScript(std::string path, const std::string& text) : path_(std::move(path)), text_(without_comments(text)) {
    static const RE2 constant(R"re(\b(?:const|static|let)\s+(\w+)\s*(?::[^=;]+)?=\s*("[^"]*"|\d+)\s*;)re");
    static const RE2 string(R"re("([^"\n]*)")re");
    std::string name;
    std::string value;
    for (re2::StringPiece rest(text_); RE2::FindAndConsume(&rest, constant, &name, &value);)
      if (!constants_.emplace(name, value).second) constants_[name] = name;
    for (re2::StringPiece rest(text_); RE2::FindAndConsume(&rest, string, &value);)
      if (is_model_path(value)) models_.push_back(value);
  }

  std::vector<ClipUse> uses() && {
    static const RE2 label_in_path(R"re(("([^"\n]*)#Animation([^"\n]*)"))re");
    static const RE2 typed_label(
        R"re((GltfAssetLabel::Animation\(\s*([^)]*?)\s*\)(?:\s*\.from_asset\(\s*([^)]*?),?\s*\))?))re");
    static const RE2 by_name(R"re((\bnamed_animations\s*(?:\[|\.get\()\s*([^\])]*)))re");
    static const RE2 by_position(R"re((\bgltf\w*\.animations\s*(?:\[|\.get\()\s*([^\])]*)))re");
    re2::StringPiece whole;
    std::string clip;
    std::string model;
    for (re2::StringPiece rest(text_); RE2::FindAndConsume(&rest, label_in_path, &whole, &model, &clip);)
      add(whole, clip, '"' + model + '"', true);
    for (re2::StringPiece rest(text_); RE2::FindAndConsume(&rest, typed_label, &whole, &clip, &model);)
      add(whole, clip, model, true);
    for (re2::StringPiece rest(text_); RE2::FindAndConsume(&rest, by_name, &whole, &clip);) add(whole, clip, "", false);
    for (re2::StringPiece rest(text_); RE2::FindAndConsume(&rest, by_position, &whole, &clip);)
      add(whole, clip, "", true);
    return std::move(uses_);
  }

 private:
  const std::string& value_of(const std::string& written) const {
    return constants_.contains(written) ? constants_.at(written) : written;
  }

  std::optional<std::string> text_in(const std::string& written) const {
    static const RE2 literal(R"re("([^"{]*)")re");
    std::string text;
    return RE2::FullMatch(value_of(written), literal, &text) ? std::optional(text) : std::nullopt;
  }

  void add(re2::StringPiece whole, const std::string& clip, const std::string& model, bool is_by_position) {
    const std::string_view before =
        std::string_view(text_).substr(0, static_cast<std::size_t>(whole.data() - text_.data()));
    const std::string code(whole.data(), whole.size());
    ClipUse& use = uses_.emplace_back(ClipUse{
        {path_, static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1, code.substr(0, code.find('\n'))}});
    const auto name = is_by_position ? std::nullopt : text_in(clip);
    if (name) use.place.name = *name;
    if (is_by_position) use.position = io::parse_count(value_of(clip));
    use.is_known = name || use.position;
    // A path that is computed may be any model's.
    use.models = model.empty() ? models_ : std::vector<std::string>{};
    if (const auto path = text_in(model)) use.models = {*path};
  }

  std::string path_;
  std::string text_;
  std::map<std::string, std::string> constants_;
  std::vector<std::string> models_;
  std::vector<ClipUse> uses_;
};

void follow_bevy(const engine::Game& game, engine::Tally& tally) {
  CodeProject project(game, engine::bevy_engine.marker, engine::bevy_engine.script_endings);
  for (const std::string& path : project.scripts)
    if (const std::string text = io::text_if_any(game.source, path); text.find("nimation") != std::string::npos)
      for (const ClipUse& use : BevyScript(path, text).uses()) project.check(use, tally);
}

}  // namespace
}  // namespace animaudit::gltf_code

const animaudit::engine::Engine animaudit::engine::bevy_engine{.name = "Bevy",
                                                               .marker = "Cargo.toml",
                                                               .word_in_marker = "bevy",
                                                               .script_endings = {".rs"},
                                                               .follow = gltf_code::follow_bevy};
