#include "checks/app/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/app/look_up.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using project::Use;
using State = Verdict::State;

class Judge {
 public:
  Judge(const Apps& apps, const project::App& app, const Use& use) : apps_(apps), app_(app), use_(use) {}

  Verdict run() {
    switch (use_.action) {
      case Use::Action::unreadable: return fail("its names cannot be checked, since the file " + use_.name);
      case Use::Action::unchecked: return {State::unchecked, use_.name, files_of(use_)};
      case Use::Action::loads: return of_load();
      case Use::Action::misuses: return fail(use_.name);
      case Use::Action::names: return use_.targets.empty() ? of_name_in_any_file() : of_name();
      case Use::Action::supplies:
      case Use::Action::shows: break;
    }
    return {};
  }

 private:
  Verdict hold() const { return {State::holds, {}, files_}; }
  Verdict fail(std::string fault) const { return {State::fails, std::move(fault), files_}; }
  Verdict leave(std::string why) const { return {State::unchecked, std::move(why), files_}; }

  std::vector<std::string> files_of(const Use& use) const {
    std::vector<std::string> files;
    for (const project::Target& target : use.targets)
      if (const auto location = app_.locations.find(target.file); location != app_.locations.end())
        files.insert(files.end(), location->second.copies.begin(), location->second.copies.end());
    return files;
  }

  /// Whether the use's source file names that file. Nothing if it names none at all.
  std::optional<bool> is_named_here(const std::string& path) const {
    bool names_another = false;
    for (const Use& other : app_.uses) {
      const std::vector<std::string> files = other.path == use_.path ? files_of(other) : std::vector<std::string>{};
      if (std::ranges::count(files, path) > 0) return true;
      names_another |= !files.empty();
    }
    return names_another ? std::optional(false) : std::nullopt;
  }

  Verdict of_load() {
    const project::Location& location = app_.locations.at(use_.targets.front().file);
    files_ = location.copies;
    if (!location.elsewhere.empty()) return {State::unchecked, location.elsewhere};
    if (!location.missing.empty())
      return location.is_other_media && use_.may_be_other_media ? Verdict{} : fail(location.missing);
    for (const std::string& copy : location.copies)
      if (const FileSummary& file = apps_.files.at(copy); !file.loads() && !file.is_audited)
        return fail(copy + " does not load");
    for (const std::string& copy : location.copies)
      if (const FileSummary& file = apps_.files.at(copy);
          file.loads() && (file.names != nullptr) != (app_.player->kind == "rive") && !use_.may_be_other_media)
        return fail(fmt::format("{} is no {} file", copy, app_.player->name));
    return use_.doubt.empty() ? hold() : Verdict{};
  }

  /// Whether the file has the name.
  bool look_in(const std::string& path, const project::Target& target) {
    const std::string_view platform = app_.project->platform.id;
    const project::Edition* called = app_.player->edition_called(platform, use_.through);
    const auto miss =
        look_up(apps_.files.at(path), target, use_, called != nullptr ? called : app_.player->edition_for(platform));
    if (miss && !miss->is_moot && (!nearest_ || miss->nearness > nearest_->nearness))
      nearest_ = Miss{fmt::format("{} {}", path, miss->lacks), miss->nearness};
    return !miss;
  }

  /// A target has the name only if each of its copies does.
  Verdict of_name() {
    bool is_in_one = false;
    for (const project::Target& target : use_.targets) {
      const project::Location& location = app_.locations.at(target.file);
      if (!location.elsewhere.empty()) return {State::unchecked, location.elsewhere};
      if (location.copies.empty() && target.file.way == project::FileName::Way::guess) return leave(location.missing);
      bool is_in_each = !location.copies.empty();
      for (const std::string& copy : location.copies) {
        files_.push_back(copy);
        if (!apps_.files.at(copy).loads()) return leave(copy + " does not load");
        is_in_each &= look_in(copy, target);
      }
      is_in_one |= is_in_each;
    }
    if (!nearest_) return is_in_one ? hold() : Verdict{};
    return is_in_one ? leave("it is not known whether the name goes to every file, and " + nearest_->lacks)
                     : fail(nearest_->lacks);
  }

  Verdict of_name_in_any_file() {
    const std::string_view whole = app_.project->platform.unit();
    const std::string_view library = app_.player->name;
    if (app_.reachable.empty()) return leave(fmt::format("the {} has no {} file", whole, library));
    const FileSummary* broken = nullptr;
    bool has_loaded_one = false;
    for (const std::string& path : app_.reachable) {
      const FileSummary& file = apps_.files.at(path);
      has_loaded_one |= file.loads();
      if (!file.loads() && is_named_here(path) != false) broken = &file;
      if (file.loads() && look_in(path, {})) files_.push_back(path);
    }
    if (files_.size() == 1 && (app_.reachable.size() == 1 || is_named_here(files_.front()) == true)) return hold();
    if (!files_.empty())
      return leave(fmt::format("its file is not known; {} is in {} of {}", text::quoted(use_.name), files_.size(),
                               text::count_of(app_.reachable.size(), "file")));
    if (broken != nullptr && broken->is_audited) return leave(broken->path + " does not load");
    if (!has_loaded_one) return fail(fmt::format("no {} file of the {} loads", library, whole));
    if (!nearest_) return {};
    return fail(app_.reachable.size() > 1
                    ? fmt::format("no {} file of the {} fits; {}", library, whole, nearest_->lacks)
                    : nearest_->lacks);
  }

  const Apps& apps_;
  const project::App& app_;
  const Use& use_;
  std::vector<std::string> files_;
  std::optional<Miss> nearest_;
};

}  // namespace

Verdict verdict_on(const Apps& apps, const project::App& app, const Use& use) { return Judge(apps, app, use).run(); }

void for_each_use(const Apps& apps, const std::function<void(const project::App&, const Use&, const Verdict&)>& visit) {
  for (const project::App* app : apps.apps)
    for (const Use& use : app->uses) visit(*app, use, verdict_on(apps, *app, use));
  const auto is_audited = [&](const std::string& path) { return apps.files.at(path).is_audited; };
  for (const project::App* app : apps.others)
    for (const Use& use : app->uses)
      if (const Verdict verdict = use.targets.empty() ? Verdict{} : verdict_on(apps, *app, use);
          std::any_of(verdict.files.begin(), verdict.files.end(), is_audited))
        visit(*app, use, verdict);
}

}  // namespace animaudit::checks
