#include "oracles/app/reading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracles/android/layouts.hpp"
#include "oracles/app/calls.hpp"
#include "oracles/app/libraries.hpp"
#include "oracles/io/errors.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text_file.hpp"

namespace animaudit::app {
namespace {

/// Code by hand has far shorter lines, on average, than a bundle has.
bool is_minified(const std::string& code) {
  constexpr std::size_t longest_average_line = 2000;
  return code.size() / (static_cast<std::size_t>(std::count(code.begin(), code.end(), '\n')) + 1) >
         longest_average_line;
}

/// A repository may have the runtime's own source beside an app, which still calls it as a library.
bool is_runtime(const io::Source& source, const Project& project) {
  if (project.framework == Framework::flutter)
    return read_pubspec(io::text_if_any(source, path::join(project.root, "pubspec.yaml"))).name ==
           project.library->kind();
  return std::any_of(project.code.begin(), project.code.end(), [](const std::string& file) {
    return file.ends_with("app/rive/runtime/kotlin/RiveAnimationView.kt") ||
           file.ends_with("Source/RiveViewModel.swift") ||
           file.ends_with("com/airbnb/lottie/LottieAnimationView.java") ||
           file.ends_with("com/airbnb/lottie/compose/LottieAnimation.kt") ||
           file.ends_with("Public/Animation/LottieAnimationView.swift");
  });
}

class ProjectReader {
 public:
  ProjectReader(const io::Source& source, const std::vector<Project>& projects)
      : source_(source), projects_(projects) {}

  std::vector<Reading> run() && {
    std::map<Framework, std::vector<std::size_t>> families;
    for (std::size_t project = 0; project < projects_.size(); ++project) {
      const Framework framework = projects_[project].framework;
      if (!is_runtime(source_, projects_[project]))
        families[framework == Framework::web ? Framework::react_native : framework].push_back(project);
    }
    for (const auto& [family, members] : families) read_family(members);
    Locator locator(source_, projects_, resources_);
    for (const Use& use : uses_) {
      Reading& reading = readings_[project_of_.at(use.path)];
      reading.uses.push_back(use);
      for (const Target& target : use.targets)
        if (!target.file.name.empty() && !reading.locations.contains(target.file))
          reading.locations[target.file] = locator.locate(target.file, projects_[project_of_.at(target.file.from)]);
    }
    for (std::size_t project = 0; project < projects_.size(); ++project) say_if_nothing_was_understood(project);
    return std::move(readings_);
  }

 private:
  std::string text_of(const std::string& path, std::size_t project) {
    project_of_.emplace(path, project);
    try {
      return io::read_text_file(source_, path);
    } catch (const io::ReadError& error) {
      uses_.push_back({.kind = Use::Kind::unreadable, .name = error.what(), .path = path});
      return {};
    }
  }

  void leave(const std::string& path, std::string why) {
    uses_.push_back({.kind = Use::Kind::unchecked, .name = std::move(why), .through = "its code", .path = path});
  }

  void read_family(const std::vector<std::size_t>& members) {
    android::LayoutViews views;
    std::vector<code::Program::Text> texts;
    for (const std::size_t project : members) {
      android::Strings strings;
      for (const std::string& path : projects_[project].module.values)
        android::read_strings(text_of(path, project), strings);
      for (const std::string& path : projects_[project].module.layouts)
        android::read_layout(library_, path, text_of(path, project), strings, views, uses_);
      resources_.merge(strings);
      for (const std::string& path : projects_[project].other_code)
        if (library_.is_mentioned(text_of(path, project))) leave(path, "animaudit does not read this language");
      for (const std::string& path : projects_[project].code) {
        if (project_of_.contains(path)) continue;
        std::string text = code::script_of(path, text_of(path, project));
        if (is_minified(text)) continue;
        // Comments often speak of Lottie, and only the name of its package is in lower case.
        if (&library_ == &rive_library() ? library_.is_mentioned(text)
                                         : text.find(library_.kind()) != std::string::npos)
          first_mentions_.try_emplace(project, path);
        if (code::can_parse()) texts.push_back({path, code::language_of(path).value(), std::move(text)});
      }
    }
    code::Program program(std::move(texts));
    for (Use& use : read_calls(library_, program, views,
                               [&](const std::string& path) { return projects_[project_of_.at(path)].framework; }))
      uses_.push_back(std::move(use));
  }

  void say_if_nothing_was_understood(std::size_t project) {
    std::vector<Use>& uses = readings_[project].uses;
    const auto mention = first_mentions_.find(project);
    if (mention == first_mentions_.end() ||
        (code::can_parse() && (!uses.empty() || projects_[project].animations.empty())))
      return;
    uses.push_back(
        {.kind = Use::Kind::unchecked,
         .name = code::can_parse()
                     ? fmt::format("it mentions {}, and no call in the project was understood{}", library_.name(),
                                   &library_ == &rive_library() ? "; cover its names with rive.contract" : "")
                     : "this build of animaudit has no grammars",
         .through = "the code",
         .path = mention->second});
  }

  const io::Source& source_;
  const std::vector<Project>& projects_;
  const Library& library_ = *projects_.front().library;
  std::vector<Reading> readings_ = std::vector<Reading>(projects_.size());
  std::vector<Use> uses_;
  android::Strings resources_;
  std::map<std::string, std::size_t> project_of_;
  std::map<std::size_t, std::string> first_mentions_;
};

}  // namespace

std::vector<Reading> read_projects(const io::Source& source, const std::vector<Project>& projects) {
  return projects.empty() ? std::vector<Reading>{} : ProjectReader(source, projects).run();
}

}  // namespace animaudit::app
