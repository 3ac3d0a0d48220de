#include "oracles/code/program.hpp"

#include <algorithm>
#include <utility>

#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::code {
namespace {

/// A word that more files have is too common to say anything of Rive.
constexpr std::size_t most_files_for_a_word = 150;
constexpr int longest_chain = 8;  ///< of base types, or of modules that pass an export on

Nodes declared_in(const Node& scope, std::string_view name) {
  Nodes found;
  for (auto [at, end] = scope.declared.equal_range(name); at != end; ++at) found.push_back(at->second);
  return found;
}

/// Of a function's variables with one name, the last before `place`. `if let a = a` means an outer one.
Nodes visible_in(const Node& scope, std::string_view name, const Node& place) {
  Nodes found = declared_in(scope, name);
  if (scope.parent == nullptr || found.empty() || found.front()->form != Form::variable) return found;
  std::erase_if(found, [&](const Node* each) {
    return each->head != nullptr && place.is_within(*each->head) && place.function() == each->function();
  });
  while (found.size() > 1 && found.back()->source.data() > place.source.data()) found.pop_back();
  return found.empty() ? found : Nodes{found.back()};
}

std::size_t shared_folders(std::string_view a, std::string_view b) {
  const auto ends = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  return static_cast<std::size_t>(std::count(a.begin(), ends.first, '/'));
}

bool imports_file(const SourceFile& from, const SourceFile& other) {
  return std::any_of(from.imports.begin(), from.imports.end(), [&](const Node* import) {
    return from.language == Language::dart ? path::file_name(import->type) == path::file_name(other.path)
                                           : import->name == "*" && import->type == other.package;
  });
}

/// The first line that begins with `package`, or nothing.
std::string_view package_line(std::string_view content) {
  for (std::size_t start = 0; start < content.size();) {
    const std::size_t end = std::min(content.find('\n', start), content.size());
    const std::string_view line = text::trim(content.substr(start, end - start));
    if (line.starts_with("package ")) return line;
    start = end + 1;
  }
  return {};
}

/// Keeps those that `score` puts highest.
template <class Item, class Score>
void keep_best(std::vector<Item>& items, Score score) {
  if (items.empty()) return;
  const auto best = score(
      *std::max_element(items.begin(), items.end(), [&](const Item& a, const Item& b) { return score(a) < score(b); }));
  std::erase_if(items, [&](const Item& item) { return score(item) != best; });
}

std::string module_path(const std::string& path) {
  const std::string folder = path::parent(path);
  std::string_view name = path::stem(path);
  // Metro picks one of these for each platform.
  for (const std::string_view platform : {".web", ".native", ".ios", ".android"})
    if (name.ends_with(platform)) name.remove_suffix(platform.size());
  return name == "index" ? folder : path::join(folder, name);
}

}  // namespace

bool are_one_module(const SourceFile& a, const SourceFile& b) {
  return a.language == Language::typescript && module_path(a.path) == module_path(b.path);
}

std::string module_word(const std::string& path) {
  const std::string name(path::file_name(module_path(path)));
  return {name.begin(), std::find_if_not(name.begin(), name.end(), is_word_character)};
}

Program::Program(std::vector<Text> texts) : texts_(std::move(texts)), files_(texts_.size()) {
  for (std::size_t text = 0; text < texts_.size(); ++text)
    if (texts_[text].language == Language::typescript && texts_[text].is_module)
      modules_.emplace(path::file_name(module_path(texts_[text].path)), text);
}

/// A declared name follows a keyword or a type, or the receiver of an extension function.
void Program::index(std::size_t text) {
  const std::string_view content = texts_[text].content;
  const auto note = [&](std::vector<std::size_t>& texts) {
    if (texts.empty() || texts.back() != text) texts.push_back(text);
  };
  std::string_view previous;
  std::string_view before_previous;
  for (std::size_t at = 0; at < content.size(); ++at) {
    const std::size_t start = at;
    while (at < content.size() && is_word_character(content[at])) ++at;
    if (at == start) continue;
    const std::string_view word = content.substr(start, at - start);
    Occurrences& found = words_[word];
    note(found.texts);
    const char last = start > 1 && content[start - 1] == ' ' ? content[start - 2] : '\0';
    const bool follows_type = (last == '>' && start > 2 && content[start - 3] != '=') || last == '?' || last == ']';
    const bool follows_word =
        is_word_character(last) && previous != "return" && previous != "await" && previous != "new";
    if (follows_type || follows_word || before_previous == "fun") note(found.declaring);
    before_previous = std::exchange(previous, word);
  }
}

const Program::Occurrences& Program::occurrences(std::string_view word) {
  static const Occurrences none;
  if (words_.empty())
    for (std::size_t text = 0; text < texts_.size(); ++text) index(text);
  const auto found = words_.find(word);
  return found != words_.end() ? found->second : none;
}

const SourceFile& Program::load(std::size_t text) {
  if (!files_[text]) {
    files_[text] = std::make_unique<SourceFile>(texts_[text].path, texts_[text].language, texts_[text].content);
    loaded_.push_back(files_[text].get());
  }
  return *files_[text];
}

std::vector<const SourceFile*> Program::load_some(const std::vector<std::size_t>& texts) {
  std::vector<const SourceFile*> files;
  for (const std::size_t text : texts)
    if (texts.size() <= most_files_for_a_word || files_[text]) files.push_back(&load(text));
  return files;
}

/// Parsing is what costs, and the line that names a file's package rules most files out.
std::vector<const SourceFile*> Program::files_declaring(std::string_view name,
                                                        const std::vector<std::string_view>& packages) {
  std::vector<std::size_t> texts = occurrences(name).declaring;
  std::erase_if(texts, [&](std::size_t text) {
    if (packages.empty()) return false;
    const std::string_view line = package_line(texts_[text].content);
    const auto may_be_named = [&](std::string_view package) {
      return std::ranges::all_of(text::split(package, '.'),
                                 [&](std::string_view part) { return line.find(part) != std::string_view::npos; });
    };
    return !line.empty() && std::ranges::none_of(packages, may_be_named);
  });
  return load_some(texts);
}

std::vector<const SourceFile*> Program::files_with(std::string_view word) { return load_some(occurrences(word).texts); }

bool Program::is_too_common(std::string_view word) { return occurrences(word).texts.size() > most_files_for_a_word; }

const Node* Program::import_of(std::string_view name, const SourceFile& file) {
  const auto found =
      std::find_if(file.imports.begin(), file.imports.end(), [&](const Node* import) { return import->name == name; });
  return found != file.imports.end() ? *found : nullptr;
}

Nodes Program::top_level(const std::string& name, const SourceFile& from) {
  std::vector<std::string_view> packages;
  if (!from.package.empty()) {
    packages.emplace_back(from.package);
    for (const Node* import : from.imports)
      if (import->name == "*") packages.emplace_back(import->type);
  }
  Nodes found;
  for (const SourceFile* file : files_declaring(name, packages))
    for (const Node* declaration : declared_in(*file->root, name)) found.push_back(declaration);
  keep_best(found, [&](const Node* each) {
    const bool is_in_reach =
        imports_file(from, *each->file) || (!from.package.empty() && from.package == each->file->package);
    return std::pair(is_in_reach, shared_folders(from.path, each->file->path));
  });
  return found;
}

/// A path that is not relative may begin with an alias, such as `@/`, so it is matched from its end.
const SourceFile* Program::module_of(const Node& import) {
  const bool is_relative = import.type.starts_with('.');
  std::string wanted = is_relative ? path::join(path::parent(import.file->path), import.type) : import.type;
  if (language_of(wanted) || wanted.ends_with("/index")) wanted = module_path(wanted);
  const std::size_t slash = wanted.find('/');
  if (!is_relative && slash == std::string::npos) return nullptr;

  std::vector<std::size_t> found;
  for (auto [at, end] = modules_.equal_range(std::string(path::file_name(wanted))); at != end; ++at) {
    const std::string offered = module_path(texts_[at->second].path);
    if (is_relative ? offered == wanted : ("/" + offered).ends_with(wanted.substr(slash))) found.push_back(at->second);
  }
  keep_best(found, [&](std::size_t text) { return shared_folders(import.file->path, texts_[text].path); });
  return found.empty() ? nullptr : &load(found.front());
}

Nodes Program::exported(const Node& import, const std::string& name, int depth) {
  const SourceFile* module = depth < longest_chain ? module_of(import) : nullptr;
  if (module == nullptr) return {};
  if (Nodes own = declared_in(*module->root, name); !own.empty()) return own;
  if (const Node* passed_on = import_of(name, *module)) return exported(*passed_on, passed_on->label, depth + 1);
  return name == "default" ? Nodes{} : top_level(name, *module);
}

Nodes Program::imported(const Node& import) {
  if (import.file->language == Language::typescript) return exported(import, import.label);
  if (import.file->language == Language::dart) return {};
  // The path is a package, then a top-level name, then perhaps its members.
  const std::vector<std::string_view> names = text::split(import.type, '.');
  for (std::size_t top = names.size(); top-- > 0;) {
    const std::string_view package(import.type.data(), top == 0 ? import.type.data() : names[top].data() - 1);
    Nodes found;
    for (const SourceFile* file : files_declaring(names[top], {package}))
      if (file->package == package)
        for (const Node* declaration : declared_in(*file->root, names[top])) found.push_back(declaration);
    for (std::size_t inner = top + 1; inner < names.size() && !found.empty(); ++inner)
      if (names[inner] != "Companion") found = members(*found.front(), std::string(names[inner]));
    const bool may_be_in_a_type =
        top > 0 && !names[top - 1].empty() && text::to_lower(names[top - 1][0]) != names[top - 1][0];
    if (!found.empty() || !may_be_in_a_type) return found;
  }
  return {};
}

Nodes Program::resolve(const std::string& name, const Node& place) {
  const SourceFile& file = *place.file;
  if (name.empty()) return {};
  for (const Node* scope = place.scope(); scope != nullptr; scope = scope->scope()) {
    // JavaScript reaches members only through `this`.
    if (scope->is_type() && file.language == Language::typescript) continue;
    if (Nodes found = scope->is_type() ? members(*scope, name) : visible_in(*scope, name, place); !found.empty())
      return found;
  }
  if (const Node* import = import_of(name, file)) return imported(*import);
  if (file.language == Language::typescript || name == "it") return {};
  Nodes found = top_level(name, file);
  if (!file.package.empty())
    std::erase_if(found, [&](const Node* each) {
      return each->file->package != file.package && !imports_file(file, *each->file);
    });
  return found;
}

const Node* Program::type_named(std::string_view type, const Node& place) {
  for (const Node* found : resolve(std::string(bare_type(type)), place))
    if (found->form == Form::type) return found;
  // A nested type is written after the one that it lies in.
  const std::size_t dot = type.substr(0, type.find('<')).rfind('.');
  if (const Node* outer = dot != std::string_view::npos ? type_named(type.substr(0, dot), place) : nullptr)
    for (const Node* found : members(*outer, std::string(bare_type(type))))
      if (found->form == Form::type) return found;
  return nullptr;
}

const Node* Program::base_of(const Node& type) {
  const auto [entry, is_new] = bases_.try_emplace(&type, nullptr);
  if (!is_new) return entry->second;
  const Node* base = type_named(type.form == Form::extension ? type.name : type.type, type);
  // Code that does not compile may go round in a circle.
  for (const Node* above = base; above != nullptr; above = base_of(*above))
    if (above == &type) return nullptr;
  return entry->second = base;
}

Nodes Program::members(const Node& type, const std::string& name) {
  const Node* at = &type;
  for (int step = 0; at != nullptr && step < longest_chain; ++step, at = base_of(*at)) {
    Nodes found = declared_in(*at, name);
    for (const Node* constructor : declared_in(*at, ""))
      for (const Node* parameter : declared_in(*constructor, name))
        if (found.empty() && parameter->is_field) found.push_back(parameter);
    const bool has_extensions = type.file->language == Language::swift || type.file->language == Language::dart;
    if (found.empty() && has_extensions && !at->name.empty())
      for (const Node* member : members_anywhere(name))
        if (member->scope()->form == Form::extension && member->scope()->name == at->name) found.push_back(member);
    if (!found.empty()) return found;
  }
  return {};
}

Nodes Program::members_anywhere(const std::string& name) {
  const auto [entry, is_new] = members_by_name_.try_emplace(name);
  if (!is_new || name.empty()) return entry->second;
  for (const SourceFile* file : files_declaring(name, {}))
    for (auto [at, end] = file->members.equal_range(name); at != end; ++at) entry->second.push_back(at->second);
  return entry->second;
}

}  // namespace animaudit::code
