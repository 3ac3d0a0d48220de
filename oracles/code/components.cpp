#include "oracles/code/components.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <set>

#include "oracles/code/markup.hpp"
#include "oracles/io/path.hpp"

namespace animaudit::code {
namespace {

/// A variable has all the values that are ever assigned to it, so `$props` has those of every caller.
constexpr std::string_view entry_point = "\n;let $props; export default function ($given) { $props = $given }\n";

bool has_word(std::string_view text, std::string_view word) {
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
    if ((at == 0 || !is_word_character(text[at - 1])) &&
        (at + word.size() == text.size() || !is_word_character(text[at + word.size()])))
      return true;
  return false;
}

std::string without_ending(const std::string& path) { return path::join(path::parent(path), path::stem(path)); }

/// The ways in which the frameworks' scripts get their props, in terms of `$props`.
void rewrite_props(std::string& script) {
  static const std::array<std::pair<RE2, const char*>, 9> forms{
      {{R"(\bexport default (class\b))", R"(\1)"},
       {R"(\bexport default\b)", "const $options ="},
       {R"(\bAstro\.props\b|\bthis\.args\b|\$props\(\)|\$\$props\b)", "$props"},
       // What declares Vue's props stays, as an argument that is passed over.
       {R"(\bwithDefaults\b)", "$withDefaults"},
       {R"(\bdefineProps\b)", "((...$declared) => $props)"},
       {R"(\bexport let (\w+)(?:[ \t]*:[^=;\n]+)?([ \t]*=[^;\n]*[^;\n{\[(, \t])?[ \t]*(;|\r?\n))",
        R"(let {\1\2} = $props;\3)"},
       {R"(@Input\([^)\n]*\)[ \t]*(?:(?:public|readonly) )*(\w+)[!?]?(?:[ \t]*:[^=;\n]+)?([ \t]*=[^;\n]*[^;\n{\[(, \t])?[ \t]*(;|\r?\n))",
        R"(\1 = (({\1\2}) => \1)($props)\3)"},
       {R"((\w+) = input(?:\.required)?(?:<[^>\n]*>)?\(\))", R"(\1 = () => $props.\1)"},
       {R"((\w+) = input(?:<[^>\n]*>)?\(([^(),\n]+)\))", R"(\1 = () => (({\1 = \2}) => \1)($props))"}}};
  for (const auto& [written, meant] : forms) RE2::GlobalReplace(&script, written, meant);
}

/// The text of a Vue script's declarations of its props.
std::string props_declared_in(const std::string& script) {
  static const RE2 start(R"(\bdefineProps\b|\bprops\s*:|\b(?:interface|type) \w*Props\b)");
  std::string declared;
  for (re2::StringPiece rest(script); RE2::FindAndConsume(&rest, start);) {
    int depth = 0;
    for (const char c : rest) {
      declared += c;
      if (c == '{' || c == '[' || c == '(') ++depth;
      if ((c == '}' || c == ']' || c == ')') && --depth <= 0) break;
    }
  }
  return declared;
}

/// `const Pet = lazy(() => import("./Pet"))` is an import of its default like any other.
void import_lazy_components(Program::Text& text) {
  static const RE2 lazy(
      R"(\bconst (\w+)(\s*=\s*(?:defineAsyncComponent|(?:React\.)?lazy|dynamic)\(\s*(?:async\s*)?\(\)\s*=>\s*import\(\s*(["'][^"']+["'])\s*\)\s*[,)]))");
  if (text.language == Language::typescript && text.content.find("import(") != std::string::npos)
    RE2::GlobalReplace(&text.content, lazy, R"(import \1 from \3; const \1$lazy\2)");
}

class Rewriter {
 public:
  explicit Rewriter(std::vector<Program::Text>& texts) : texts_(texts) {}

  void run() && {
    for (Program::Text& text : texts_) {
      import_lazy_components(text);
      note_class(text);
    }
    for (const Program::Text& text : texts_)
      if (is_template(text.path) && !is_page(text.path)) note_tag(text.path);
    for (Program::Text& text : texts_) {
      if (!is_template(text.path)) continue;
      const auto host = hosts_.find(text.path);
      const auto sibling = classes_.find(without_ending(text.path));
      if (host != hosts_.end() || (sibling != classes_.end() && text.path.ends_with(".hbs"))) {
        rewrite_view(text, classes_.at(host != hosts_.end() ? host->second : sibling->first));
      } else {
        rewrite_page(text);
      }
    }
    for (auto& [module, component] : classes_) rewrite_class(component);
  }

 private:
  /// A component of Angular or Ember, whose template sees its members.
  struct Class {
    Program::Text* text;
    std::string name;
  };

  void note_class(Program::Text& text) {
    static const RE2 angular(R"((?s)@Component\(.*?\bclass (\w+))");
    static const RE2 ember(R"((?s)["']@(?:glimmer|ember)/component["'].*?\bclass (\w+))");
    static const RE2 selector(R"(\bselector:\s*["']([\w-]+))");
    static const RE2 template_url(R"(\btemplateUrl:\s*["']([^"']+))");
    std::string name;
    if (text.language != Language::typescript || is_template(text.path) ||
        text.content.find("omponent") == std::string::npos ||
        (!RE2::PartialMatch(text.content, angular, &name) && !RE2::PartialMatch(text.content, ember, &name)))
      return;
    const std::string module = without_ending(text.path);
    classes_[module] = {&text, name};
    if (std::string tag; RE2::PartialMatch(text.content, selector, &tag)) tags_.emplace(tag_as_name(tag), module);
    if (std::string url; RE2::PartialMatch(text.content, template_url, &url))
      hosts_[path::join(path::parent(text.path), url)] = module;
  }

  /// Nuxt and Ember find a component by its file's name, with or without that of its folder before it.
  void note_tag(const std::string& file) {
    const std::string folder(path::file_name(path::parent(file)));
    const std::string_view whole = path::file_name(file);
    const std::string stem(whole.substr(0, whole.find('.')));
    for (const std::string& name :
         {stem == "index" ? folder : stem, fmt::format("{}-{}", folder, stem), "lazy-" + stem})
      tags_.emplace(tag_as_name(name + "-"), without_ending(file));
  }

  /// Imports the components that a template uses and its script does not name. Of namesakes, the nearest is meant.
  std::string imports_for(const Transcript& view, const std::string& path, std::string_view script) const {
    std::string imports;
    for (const std::string& tag : view.tags) {
      const auto [first, end] = tags_.equal_range(tag);
      const auto nearest = std::min_element(first, end, [&](const auto& a, const auto& b) {
        return path::relative(a.second, path).size() < path::relative(b.second, path).size();
      });
      if (nearest != end && nearest->second != without_ending(path) &&
          !RE2::PartialMatch(re2::StringPiece(script.data(), script.size()),
                             fmt::format(R"(\bimport\b[^;"']*\b{}\b)", tag)))
        imports += fmt::format("import {} from './{}';", tag, path::relative(nearest->second, path::parent(path)));
    }
    return imports;
  }

  /// A class that extends the component's, with a method that holds the template.
  static std::string as_method(const Transcript& view, const std::string& base) {
    std::string members;
    for (const std::string& word : view.words)
      if (word != "this" && word != "true" && word != "false" && word != "null") members += word + ",";
    return fmt::format("class $View extends {} {{ view() {{ const {{{}}} = this; {{ {} }} }} }}", base, members,
                       view.script);
  }

  void rewrite_view(Program::Text& text, const Class& component) const {
    Transcript view = transcribe(text.content, text.path.ends_with(".hbs") ? Braces::handlebars : Braces::doubled);
    rewrite_props(view.script);
    text.content = fmt::format("import {{{}, $props}} from './{}';{}{}", component.name,
                               path::relative(without_ending(component.text->path), path::parent(text.path)),
                               imports_for(view, text.path, ""), as_method(view, component.name));
    text.is_module = false;
  }

  void rewrite_class(const Class& component) const {
    static const RE2 inline_template(R"(\btemplate:\s*`([^`]*)`|(?s)<template>(.*)</template>)");
    std::string& script = component.text->content;
    std::array<re2::StringPiece, 2> found;
    if (RE2::PartialMatch(script, inline_template, found.data(), &found[1])) {
      const bool is_angular = found[0].data() != nullptr;
      const re2::StringPiece markup = found[is_angular ? 0 : 1];
      const Transcript view =
          transcribe({markup.data(), markup.size()}, is_angular ? Braces::doubled : Braces::handlebars);
      const std::string imports = imports_for(view, component.text->path, script);
      const auto start = static_cast<std::size_t>(markup.data() - script.data());
      constexpr std::size_t tag_size = std::string_view("<template>").size();
      // Angular's lies in a decorator, which is closed before it and opened again after it. Ember's lies in the class.
      if (is_angular) {
        script.replace(start, markup.size(),
                       fmt::format("`}}) {} @Component({{template: `", as_method(view, component.name)));
      } else {
        script.replace(start - tag_size, markup.size() + 2 * tag_size + 1, fmt::format("view() {{{}}}", view.script));
      }
      script += "\n" + imports;
    }
    rewrite_props(script);
    script += entry_point;
  }

  void rewrite_page(Program::Text& text) const {
    const std::string ending = path::extension(text.path);
    const std::string written = std::move(text.content);
    // Astro has its script between two lines of dashes.
    constexpr std::string_view fence = "---";
    const std::size_t script_start = written.find_first_not_of(" \t\r\n");
    const std::size_t script_end = ending == ".astro" && written.find(fence) == script_start
                                       ? written.find("\n---", script_start)
                                       : std::string::npos;
    const bool has_fence = script_end != std::string::npos;
    const Transcript page = transcribe(std::string_view(written).substr(has_fence ? script_end : 0),
                                       ending == ".svelte" || ending == ".astro" ? Braces::single
                                       : ending == ".hbs"                        ? Braces::handlebars
                                                                                 : Braces::doubled);
    text.content = has_fence ? written.substr(0, script_end).erase(script_start, fence.size()) : "";
    text.content += page.script + "\n;";
    if (is_page(text.path)) return;
    if (ending == ".vue") add_vue_props(page, text.content);
    rewrite_props(text.content);
    text.content += imports_for(page, text.path, written).append(entry_point);
  }

  /// A template names a prop by itself, and the options of an older script by `this`.
  static void add_vue_props(const Transcript& page, std::string& script) {
    static const RE2 member(R"(\b(?:this|props)\.(\w+))");
    const std::string declared = props_declared_in(script);
    std::set<std::string> words = page.words;
    std::string word;
    for (re2::StringPiece rest(script); RE2::FindAndConsume(&rest, member, &word);) words.insert(word);
    script += "const $withDefaults = ($own) => $own;";
    for (const std::string& each : words) {
      if (!has_word(declared, each)) continue;
      RE2::GlobalReplace(&script, fmt::format(R"(\b(?:this|props)\.{}\b)", each), each);
      // A default stays on its line, and is assigned there.
      const RE2 by_default(fmt::format(
          R"((\b{0}\s*:\s*\{{[^{{}}]*\bdefault\s*:|\bwithDefaults\((?s:.*?)\(\),\s*\{{(?:[^}}]*[\s,])?{0}\s*:)([ \t]*["']))",
          each));
      const bool has_default = RE2::Replace(&script, by_default, fmt::format(R"(\1 ${}Default =\2)", each));
      script += has_default ? fmt::format("let ${0}Default; const {{{0} = ${0}Default}} = $props;", each)
                            : fmt::format("const {{{}}} = $props;", each);
    }
  }

  std::vector<Program::Text>& texts_;
  std::map<std::string, Class> classes_;          ///< by the path of their module
  std::map<std::string, std::string> hosts_;      ///< from a template's path to its class's module
  std::multimap<std::string, std::string> tags_;  ///< to the module of the component
};

}  // namespace

bool has_foreign_template(std::string_view path, const std::string& text) {
  static const RE2 language(R"(<template\s[^>]*\blang=["']?(\w+))");
  std::string name;
  return is_template(path) && RE2::PartialMatch(text, language, &name) && name != "html";
}

void rewrite_components(std::vector<Program::Text>& texts) { Rewriter(texts).run(); }

}  // namespace animaudit::code
