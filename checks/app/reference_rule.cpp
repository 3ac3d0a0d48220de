// The rules that each name in an app's code exists in its Rive files.

#include <fmt/core.h>

#include "checks/app/look_up.hpp"
#include "checks/app/summaries.hpp"
#include "checks/rules.hpp"

namespace animaudit::checks {
namespace {

using project::Use;
/// The path, the line and the message of each finding so far.
using Said = std::set<std::tuple<std::string, std::size_t, std::string>>;

class AppCheck {
 public:
  AppCheck(const Apps& apps, const project::App& app, Said& said, Context& context)
      : apps_(apps), app_(app), said_(said), context_(context) {}

  void check(const Use& use) {
    switch (use.action) {
      case Use::Action::unreadable: return report(use, "its names cannot be checked, since the file " + use.name);
      case Use::Action::unchecked: return leave(use, use.name);
      case Use::Action::loads: return check_resource(use);
      case Use::Action::misuses: return report(use, use.name);
      case Use::Action::names: return use.targets.empty() ? check_anywhere(use) : check_shown(use);
      case Use::Action::supplies:
      case Use::Action::shows: return;
    }
  }

 private:
  using Nearest = std::optional<std::pair<Miss, std::string>>;

  void add(const Use& use, std::string message, std::string subject, std::optional<Severity> severity) {
    if (said_.emplace(use.path, use.line, message).second)
      context_.report({.message = std::move(message),
                       .subject = std::move(subject),
                       .line = use.line,
                       .severity = severity,
                       .path = use.path});
  }

  void report(const Use& use, const std::string& fault) {
    const std::string call = use.called_at.empty() ? use.through : fmt::format("{} at {}", use.through, use.called_at);
    add(use,
        fmt::format("{}{}{}{}", call, call.empty() ? "" : ": ", fault,
                    use.doubt.empty() ? "" : fmt::format(" ({})", use.doubt)),
        use.within.value_or("").empty() ? use.name : fmt::format("{}/{}", *use.within, use.name),
        !use.doubt.empty()   ? std::optional(Severity::note)
        : use.fails_silently ? std::optional(Severity::warning)
                             : std::nullopt);
  }

  void leave(const Use& use, std::string_view why) {
    if (use.doubt.empty())
      add(use, fmt::format("{} is not checked: {}", use.through, why), use.through, Severity::note);
  }

  void check_resource(const Use& use) {
    const project::Location& location = app_.locations.at(use.targets.front().file);
    if (!location.missing.empty() && !(location.is_other_media && use.may_be_other_media))
      report(use, location.missing);
    for (const std::string& copy : location.copies)
      if (const FileSummary& file = apps_.files.at(copy); !file.loads() && !file.is_audited)
        report(use, copy + " does not load");
  }

  static void keep_nearer(Nearest& nearest, const Miss& miss, const std::string& path) {
    if (!miss.is_moot && (!nearest || miss.nearness > nearest->first.nearness)) nearest.emplace(miss, path);
  }

  /// One of the targets must do, and then in each of its copies.
  void check_shown(const Use& use) {
    Nearest nearest;
    for (const project::Target& target : use.targets) {
      const project::Location& location = app_.locations.at(target.file);
      if (!location.elsewhere.empty()) return leave(use, location.elsewhere);
      if (location.copies.empty() && target.file.way == project::FileName::Way::guess)
        return leave(use, location.missing);
      bool is_missed = false;
      for (const std::string& copy : location.copies) {
        const FileSummary& file = apps_.files.at(copy);
        if (!file.loads()) return leave(use, copy + " does not load");
        const auto miss = look_up(file, target, use);
        is_missed |= miss.has_value();
        if (miss) keep_nearer(nearest, *miss, copy);
      }
      if (!is_missed) return;
    }
    if (nearest) report(use, fmt::format("{} {}", nearest->second, nearest->first.lacks));
  }

  void check_anywhere(const Use& use) {
    const std::string_view whole = app_.project->platform.unit();
    const std::string_view library = app_.player->name;
    if (app_.reachable.empty()) return leave(use, fmt::format("the {} has no {} file", whole, library));
    Nearest nearest;
    const FileSummary* broken = nullptr;
    bool has_loaded_one = false;
    for (const std::string& path : app_.reachable) {
      const FileSummary& file = apps_.files.at(path);
      if (!file.loads()) {
        broken = &file;
        continue;
      }
      has_loaded_one = true;
      const auto miss = look_up(file, {}, use);
      if (!miss) return;
      keep_nearer(nearest, *miss, path);
    }
    if (broken != nullptr && broken->is_audited) return leave(use, broken->path + " does not load");
    if (!has_loaded_one) return report(use, fmt::format("no {} file of the {} loads", library, whole));
    if (!nearest) return;
    report(use, fmt::format("{}{} {}",
                            app_.reachable.size() > 1 ? fmt::format("no {} file of the {} fits; ", library, whole) : "",
                            nearest->second, nearest->first.lacks));
  }

  const Apps& apps_;
  const project::App& app_;
  Said& said_;
  Context& context_;
};

/// Checks the apps whose platform `rule` reports on. False if none of them uses a player.
bool check_references(const Rule& rule, const Apps& apps, Context& context) {
  bool has_use = false;
  Said said;
  for (const project::App* app : apps.apps) {
    if (app->project->platform.rule_family != rule.family()) continue;
    has_use |= !app->uses.empty();
    AppCheck check(apps, *app, said, context);
    for (const Use& use : app->uses) check.check(use);
  }
  return has_use;
}

void check_android_references(const Apps& apps, Context& context) {
  if (!check_references(android_reference, apps, context))
    context.skip("no layout or code passes a name to Rive or Lottie");
}

void check_app_references(const Apps& apps, Context& context) {
  if (!check_references(app_reference, apps, context))
    context.skip("no Dart, JavaScript or Swift passes a name to Rive or Lottie");
}

constexpr std::string_view reference_fix =
    "Where a name is wrong, use the one that `animaudit inspect` shows, or give the file its old name back. Declare "
    "any names that could not be checked under `rive.contract`.";

}  // namespace

const Rule android_reference{
    .id = "android.reference",
    .summary = "A layout or code names something that the Rive or Lottie file does not have.",
    .why = "A wrong name throws. Inputs are applied on the render thread, so no `try` around the call can catch it.",
    .fix = reference_fix,
    .details =
        "Layout XML, Kotlin and Java are read, in Android and Kotlin Multiplatform modules. Names are traced through "
        "the code as in `app.reference`, except that a wrong constant is reported at the call that uses it, not where "
        "it is defined.",
    .checks = {on_project<check_android_references>()}};

const Rule app_reference{
    .id = "app.reference",
    .summary = "Dart, JavaScript, TypeScript or Swift names something that the Rive or Lottie file does not have.",
    .why = "A wrong name throws, or gives a null that the next line trips over, or leaves the animation still.",
    .fix = reference_fix,
    .details =
        "It covers Flutter, React Native, iOS and the web. Each name is traced through constants, lists, enums, "
        "wrappers and callbacks. It is looked up in the file and the artboard that the code uses it with, and a wrong "
        "name is reported where it is written. If it is not known which file a call uses, some file in the project "
        "must have the name. These are notes: a name that is computed at run time, a call on an object that may not "
        "belong to the Rive or Lottie library, and code that was not understood. A wrong Lottie key path or marker is "
        "a warning if the player ignores it without throwing.",
    .checks = {on_project<check_app_references>()}};

}  // namespace animaudit::checks
