#include "oracles/project/repository/reading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/code/components.hpp"
#include "oracles/code/strings.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/calls/calls.hpp"

namespace animaudit::project {
namespace {

/// Code that a person wrote has few statements on a line, however long one of its strings is.
bool is_minified(const std::string& code) {
  constexpr std::ptrdiff_t most_marks_on_a_line = 40;
  const auto marks = std::count_if(code.begin(), code.end(), [](char c) { return c == '(' || c == '{'; });
  return marks > most_marks_on_a_line * (std::count(code.begin(), code.end(), '\n') + 10);
}

class AppReader {
 public:
  AppReader(const io::Source& source, std::vector<App>& apps) : source_(source), apps_(apps) {}

  void run() && {
    std::map<std::string_view, std::vector<App*>> families;
    for (App& app : apps_)
      if (!app.project->is_source_of(player_)) families[app.project->platform.code_family].push_back(&app);
    for (const auto& [family, members] : families) read_family(members);

    const FileIndex index(apps_, std::move(markup_.aliases));
    for (Use& use : uses_) {
      App& app = *app_of_.at(use.path);
      for (const Target& target : use.targets) {
        if (target.file.name.empty() || app.locations.contains(target.file)) continue;
        // The name is resolved by the project that writes it, which need not be the one that uses it.
        const App& namer = *app_of_.at(target.file.from);
        app.locations[target.file] = namer.project->locate(target.file, namer, index);
      }
      app.uses.push_back(std::move(use));
    }
    note_unloaded_files();
    for (const auto& [app, path] : first_mentions_) say_if_nothing_was_understood(*app, path);
  }

 private:
  std::string text_of(const std::string& path, App& app) {
    app_of_.emplace(path, &app);
    try {
      return io::read_text_file(source_, path);
    } catch (const io::ReadError& error) {
      uses_.push_back({.action = Use::Action::unreadable, .name = error.what(), .path = path});
      return {};
    }
  }

  void leave_unread(const std::string& path) {
    uses_.push_back({.action = Use::Action::unchecked,
                     .name = "animaudit does not read this language",
                     .through = "its code",
                     .path = path});
  }

  void read_family(const std::vector<App*>& members) {
    markup_.views.clear();
    std::vector<code::Program::Text> texts;
    for (App* app : members) {
      app->project->read_markup(player_, [&](const std::string& path) { return text_of(path, *app); }, markup_);
      for (const std::string& path : app->project->unread_code)
        if (player_.is_mentioned(text_of(path, *app))) leave_unread(path);
      for (const std::string& path : app->code) {
        if (app_of_.contains(path)) continue;
        std::string text = code::script_of(path, text_of(path, *app));
        if (code::is_own_page(text)) continue;
        if (std::ranges::count(app->project->manifests, path) == 0) written_.emplace_back(path, text);
        if (code::has_foreign_template(path, text) && player_.is_mentioned(text)) leave_unread(path);
        if (is_minified(text)) continue;
        if (player_.is_used_in(text)) first_mentions_.try_emplace(app, path);
        if (code::can_parse()) texts.push_back({path, code::language_of(path).value(), std::move(text)});
      }
    }
    code::rewrite_components(texts);
    code::Program program(std::move(texts));
    const PlatformOf platform_of = [&](const std::string& path) -> const Platform& {
      return app_of_.at(path)->project->platform;
    };
    for (Use& use : read_calls(player_, program, markup_.views, platform_of)) uses_.push_back(std::move(use));
  }

  /// A file that the code names, and that no call was seen to load, is loaded in a way that was not understood.
  void note_unloaded_files() {
    std::set<std::string> loaded;
    for (const App& app : apps_)
      for (const Use& use : app.uses)
        if (use.action == Use::Action::loads &&
            (use.doubt.empty() || use.targets.front().file.way != FileName::Way::guess))
          for (const std::string& copy : app.locations.at(use.targets.front().file).copies) loaded.insert(copy);
    const bool computes_names = std::any_of(apps_.begin(), apps_.end(), [](const App& app) {
      return std::any_of(app.uses.begin(), app.uses.end(),
                         [](const Use& use) { return use.action == Use::Action::unchecked && !use.is_downloaded; });
    });
    for (App& app : apps_)
      for (const std::string& file : app.animations)
        if (loaded.contains(file) || (!computes_names && !app.code.empty() && code::can_parse()))
          (loaded.contains(file) ? app.loaded : app.unnamed).insert(file);
    std::map<std::string, std::vector<FileIndex::File>, std::less<>> unloaded;  // by stem and by name
    for (const App& app : apps_)
      for (const std::string& file : app.animations)
        for (const std::string_view name : {path::stem(file), path::file_name(file)})
          if (!loaded.contains(file)) unloaded[std::string(name)].push_back({&app, file});
    const auto key_of = [&](std::string_view string) {
      return player_.is_path(string) ? path::file_name(string) : string;
    };
    const auto is_wanted = [&](std::string_view string) { return unloaded.contains(key_of(string)); };
    for (std::size_t next = 0; !unloaded.empty() && next < written_.size(); ++next) {
      const auto& [path, text] = written_[next];
      App& app = *app_of_.at(path);
      std::vector<code::WrittenString> strings = code::strings_in(path, text, is_wanted);
      for (const code::WrittenString& string : strings)
        for (App& each : apps_)
          for (const FileIndex::File& file : unloaded.find(key_of(string.text))->second) each.unnamed.erase(file.path);
      // A bare word counts only as a resource's name, or in code that has to do with the player.
      std::erase_if(strings, [&](const code::WrittenString& each) {
        const bool is_resource = each.offset > 0 && text[each.offset - 1] == '.';
        const auto is_its_load = [&](const Use& use) {
          return use.action == Use::Action::loads && use.doubt.empty() &&
                 use.written_at == fmt::format("{}:{}", path, each.line);
        };
        return (!is_resource && !player_.is_path(each.text) && !player_.is_mentioned(text)) ||
               std::any_of(app.uses.begin(), app.uses.end(), is_its_load);
      });
      code::drop_spent_strings(path, text, strings);
      for (const code::WrittenString& string : strings)
        for (const auto& [owner, file] : unloaded.find(key_of(string.text))->second)
          if ((owner == &app || app.animations.empty()) && loaded.insert(file).second) {
            const FileName name{FileName::Way::guess, file, path};
            app.locations[name] = {.copies = {file}};
            app.uses.push_back({.action = Use::Action::unchecked,
                                .name = fmt::format("no call that loads {} was understood", file),
                                .targets = {{name}},
                                .through = "the name " + text::quoted(string.text),
                                .path = path,
                                .line = string.line});
          }
    }
  }

  void say_if_nothing_was_understood(App& app, const std::string& mention) const {
    if (code::can_parse() && (!app.uses.empty() || app.animations.empty())) return;
    app.uses.push_back(
        {.action = Use::Action::unchecked,
         .name = code::can_parse()
                     ? fmt::format("it mentions {}, and no call in the project was understood", player_.name)
                     : "this build of animaudit has no grammars",
         .through = "the code",
         .path = mention});
  }

  const io::Source& source_;
  std::vector<App>& apps_;
  const Player& player_ = *apps_.front().player;
  Markup markup_;
  std::vector<Use>& uses_ = markup_.uses;  ///< those of the code join those of the markup
  std::map<std::string, App*> app_of_;     ///< by source file
  std::map<App*, std::string> first_mentions_;
  std::vector<std::pair<std::string, std::string>>
      written_;  ///< the path and the text of the code that may name a file
};

}  // namespace

void read_apps(const io::Source& source, std::vector<App>& apps) {
  if (!apps.empty()) AppReader(source, apps).run();
}

}  // namespace animaudit::project
