#include "oracles/project/repository/reading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/io/errors.hpp"
#include "oracles/io/text_file.hpp"
#include "oracles/project/calls/calls.hpp"

namespace animaudit::project {
namespace {

/// Code that a person wrote has far shorter lines, on average, than a bundle has.
bool is_minified(const std::string& code) {
  constexpr std::size_t longest_average_line = 2000;
  return code.size() / (static_cast<std::size_t>(std::count(code.begin(), code.end(), '\n')) + 1) >
         longest_average_line;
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

  void read_family(const std::vector<App*>& members) {
    markup_.views.clear();
    std::vector<code::Program::Text> texts;
    for (App* app : members) {
      app->project->read_markup(player_, [&](const std::string& path) { return text_of(path, *app); }, markup_);
      for (const std::string& path : app->project->unread_code)
        if (player_.is_mentioned(text_of(path, *app)))
          uses_.push_back({.action = Use::Action::unchecked,
                           .name = "animaudit does not read this language",
                           .through = "its code",
                           .path = path});
      for (const std::string& path : app->code) {
        if (app_of_.contains(path)) continue;
        std::string text = code::script_of(path, text_of(path, *app));
        if (is_minified(text)) continue;
        if (player_.is_used_in(text)) first_mentions_.try_emplace(app, path);
        if (code::can_parse()) texts.push_back({path, code::language_of(path).value(), std::move(text)});
      }
    }
    code::Program program(std::move(texts));
    const PlatformOf platform_of = [&](const std::string& path) -> const Platform& {
      return app_of_.at(path)->project->platform;
    };
    for (Use& use : read_calls(player_, program, markup_.views, platform_of)) uses_.push_back(std::move(use));
  }

  void say_if_nothing_was_understood(App& app, const std::string& mention) const {
    if (code::can_parse() && (!app.uses.empty() || app.animations.empty())) return;
    const std::string advice =
        player_.contract_rule.empty() ? "" : fmt::format("; cover its names with {}", player_.contract_rule);
    app.uses.push_back(
        {.action = Use::Action::unchecked,
         .name = code::can_parse()
                     ? fmt::format("it mentions {}, and no call in the project was understood{}", player_.name, advice)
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
};

}  // namespace

void read_apps(const io::Source& source, std::vector<App>& apps) {
  if (!apps.empty()) AppReader(source, apps).run();
}

}  // namespace animaudit::project
