// The rules that each name in an app's code exists in its Rive files.

#include <fmt/core.h>

#include <algorithm>

#include "checks/app/verdict.hpp"
#include "checks/rules.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using project::Use;

/// Whether a contract is declared for each file that the use may be of.
bool is_covered(const Apps& apps, const project::App& app, const Verdict& verdict) {
  const auto has_contract = [&](const std::string& path) { return apps.files.at(path).has_contract; };
  return verdict.files.empty()
             ? !app.reachable.empty() && std::all_of(app.reachable.begin(), app.reachable.end(), has_contract)
             : std::all_of(verdict.files.begin(), verdict.files.end(), has_contract);
}

/// A release must not rest on names that nothing checks.
Finding as_unchecked(Finding finding, const Apps& apps, const project::App& app, const Use& use, const Verdict& verdict,
                     Profile profile) {
  finding.severity = Severity::note;
  if (use.is_downloaded || app.reachable.empty()) return finding;
  const bool has_contract = is_covered(apps, app, verdict);
  if (finding.message.ends_with('?')) finding.message.resize(finding.message.rfind(';'));
  finding.message += fmt::format("; {}{} {} {}", has_contract ? "" : "declare the names under ",
                                 app.player->contract_rule, has_contract ? "covers" : "for",
                                 verdict.files.size() == 1 ? verdict.files.front() : "the files that it may show");
  if (profile == Profile::release && !has_contract) finding.severity = Severity::warning;
  return finding;
}

Finding fault_at(const Use& use, const std::string& fault) {
  const std::string call = use.called_at.empty() ? use.through : fmt::format("{} at {}", use.through, use.called_at);
  return {.message = fmt::format("{}{}{}{}", call, call.empty() ? "" : ": ", fault,
                                 use.doubt.empty() ? "" : fmt::format(" ({})", use.doubt)),
          .subject = use.within.value_or("").empty() ? use.name : fmt::format("{}/{}", *use.within, use.name),
          .severity = use.fails_silently ? std::optional(Severity::warning) : std::nullopt};
}

/// Checks the apps whose platform `rule` reports on. False if none of them uses a player.
bool check_references(const Rule& rule, const Apps& apps, Context& context) {
  bool has_use = false;
  std::set<std::tuple<std::string, std::size_t, std::string>> said;
  for_each_use(apps, [&](const project::App& app, const Use& use, const Verdict& verdict) {
    if (app.project->platform.rule_family != rule.family()) return;
    has_use = true;
    const bool is_unchecked = verdict.state == Verdict::State::unchecked && use.doubt.empty();
    if (!is_unchecked && verdict.state != Verdict::State::fails) return;
    Finding finding = is_unchecked
                          ? Finding{.message = fmt::format("{} is not checked: {}", use.through, verdict.message),
                                    .subject = use.through}
                          : fault_at(use, verdict.message);
    if (is_unchecked || !use.doubt.empty())
      finding = as_unchecked(std::move(finding), apps, app, use, verdict, context.profile());
    finding.path = use.path;
    finding.line = use.line;
    finding.held_to = verdict.files;
    if (said.emplace(use.path, use.line, finding.message).second) context.report(std::move(finding));
  });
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
    "any names that could not be checked under `rive.contract` or `lottie.contract`.";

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
        "It covers Flutter, React Native, iOS and the web, with its templates. Each name is traced through constants, "
        "lists, enums, wrappers and callbacks. It is looked up in each file and artboard that the code uses it with, "
        "and a wrong name is reported where it is written. If it is not known which file a call uses, some file in the "
        "project must have the name. A wrong event, Lottie key path or marker is a warning if the player ignores it "
        "without throwing. What could not be checked is a note, and under `release` a warning unless a contract covers "
        "its files: a name that is computed at run time, a call that is not known or may not be the player's, code "
        "that was not understood, and a file that code names and no known call loads.",
    .checks = {on_project<check_app_references>()}};

}  // namespace animaudit::checks
