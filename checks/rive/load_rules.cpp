// Rules on whether a runtime loads a Rive file.

#include <fmt/core.h>

#include "checks/rive/rive_rules.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/rive/releases.hpp"
#include "oracles/io/path.hpp"
#include "oracles/io/text.hpp"
#include "oracles/packages.hpp"
#include "oracles/project/players/known.hpp"
#include "oracles/project/repository/build_systems.hpp"

namespace animaudit::checks {
namespace {

using rive::Shortfall;

template <bool IsVersion>
void check_refusals(const rive::Verdict& verdict, Context& context) {
  for (const Diagnostic& refusal : verdict.all) {
    if ((refusal.kind == rive::faults::version) == IsVersion) {
      context.report({.message = fmt::format("the runtime refuses the file at byte {}: {}", *refusal.place.offset,
                                             refusal.message),
                      .offset = refusal.place.offset});
    } else if (*refusal.place.offset <= 4) {
      context.skip(IsVersion ? "it is no Rive file" : "it has another format version");
    }
  }
}

Finding finding_of(const Diagnostic& problem, std::string_view prefix, std::optional<Severity> severity) {
  return {.message = fmt::format("{}{}{}", prefix, problem.message,
                                 problem.count > 1 ? fmt::format(" ({} times)", problem.count) : ""),
          .subject = problem.subject,
          .offset = problem.place.offset,
          .severity = severity,
          .parts = {{"times", {static_cast<double>(problem.count)}}}};
}

void check_losses(const rive::Document& document, Context& context) {
  if (document.scene.artboards.empty())
    context.report({.message = "the file has no artboard, so there is nothing to show",
                    .subject = "artboards",
                    .severity = Severity::error});
  for (const Diagnostic& problem : document.scene.problems) {
    if (problem.kind == rive::faults::traps) context.report(finding_of(problem, "", Severity::error));
    if (problem.kind == rive::faults::loses) context.report(finding_of(problem, "", std::nullopt));
    if (problem.kind == rive::faults::leftover) context.report(finding_of(problem, "", Severity::warning));
  }
}

std::optional<Complaint> validate_version(const Setting& value) {
  if (Version::parse(value.text)) return std::nullopt;
  return Complaint{fmt::format("{} is no version, as \"10.1.4\" is", text::quoted(value.text)), value.line};
}

constexpr Option runtime_version{.key = "version",
                                 .type = OptionType::text,
                                 .doc = "The app's rive-android version, in place of what its Gradle files say.",
                                 .is_contract = true,
                                 .validate = validate_version};

/// The one runtime of which each release's keys are known.
constexpr std::string_view android_runtime = "rive-android";

struct AppRuntime {
  Version version;
  std::string label;
  std::string_view name = android_runtime;
};

std::optional<AppRuntime> runtime_of_app(Context& context) {
  if (const Setting* declared = context.setting(runtime_version))
    return AppRuntime{Version::parse(declared->text).value(), "rive-android " + declared->text};
  const auto packaged = split_packaged(context.path());
  const std::string folder = path::parent(packaged ? packaged->first : context.path());
  const project::Runtime runtime = project::find_runtime(context.memo(), project::rive_player(), folder);
  const project::Dependency& found = runtime.dependency;
  if (!runtime.name.empty() && runtime.name != android_runtime) {
    if (const auto version = Version::highest_of(found.version))
      return AppRuntime{*version, fmt::format("{} {} ({})", runtime.name, found.version, found.path), runtime.name};
    context.skip(fmt::format("no lock file gives the version of {}", runtime.name));
    return std::nullopt;
  }
  if (!runtime.wrapper.empty() && !found.fault.empty() && context.profile() != Profile::release) {
    context.skip(found.fault);
    return std::nullopt;
  }
  if (runtime.name.empty()) {
    if (context.profile() == Profile::release && runtime.is_in_build)
      context.report({.message = "its Rive files were not checked against rive-android, since no Gradle file names it; "
                                 "declare its version",
                      .subject = "version",
                      .severity = Severity::warning,
                      .path = found.path});
    context.skip("no project above it names a Rive runtime, and no version is declared");
    return std::nullopt;
  }
  const std::string& written = found.version;
  const auto version = written.starts_with("latest.") ? rive::newest_release()
                       : written.ends_with('+')       ? rive::newest_release(written.substr(0, written.size() - 1))
                                                      : Version::parse(written);
  if (version) return AppRuntime{*version, fmt::format("rive-android {} ({})", written, found.path)};
  context.report(
      {.message = fmt::format(
           "its Rive files were not checked against rive-android, whose version cannot be worked out{}; declare it",
           found.fault.empty() ? "" : fmt::format(" ({})", found.fault)),
       .subject = "version",
       .severity = context.profile() == Profile::release ? Severity::error : Severity::warning,
       .path = found.path});
  context.skip("the version of rive-android is not known");
  return std::nullopt;
}

/// One finding for all the shortfalls of one effect. `wording` takes the runtime and then the list.
void report_shortfalls(const std::vector<Shortfall>& all, Shortfall::Effect effect, const std::string& runtime,
                       std::string_view wording, const char* subject, std::optional<Severity> severity,
                       Context& context) {
  std::vector<std::string> names;
  std::optional<Version> needs;
  std::optional<std::size_t> offset;
  for (const Shortfall& each : all) {
    if (each.effect != effect || std::find(names.begin(), names.end(), each.what) != names.end()) continue;
    names.push_back(each.what);
    needs = std::max(needs, each.needs);
    offset = offset.value_or(each.offset);
  }
  if (names.empty()) return;
  const bool has_advice = needs && effect != Shortfall::Effect::unknown_to_us;
  context.report({.message = fmt::format(fmt::runtime(wording), runtime, text::listing(names)) +
                             (has_advice ? fmt::format("; it takes {} or later", needs->text()) : ""),
                  .subject = subject,
                  .offset = offset,
                  .severity = severity,
                  .parts = parts_named(names)});
}

void check_runtime(const rive::Document& document, Context& context) {
  const auto runtime = runtime_of_app(context);
  if (runtime && runtime->name != android_runtime) {
    const std::vector<Shortfall> all = missing_features(document.file, document.scene, runtime->name, runtime->version);
    report_shortfalls(all, Shortfall::Effect::breaks_drawing, runtime->label, "{} throws at each frame on {}",
                      "drawing", std::nullopt, context);
    report_shortfalls(all, Shortfall::Effect::loses_feature, runtime->label, "{} does not support {}", "features",
                      Severity::warning, context);
    return;
  }
  const bool is_past_the_table = runtime && runtime->version > rive::newest_release();
  for (const Diagnostic& problem : document.scene.problems)
    if (problem.kind == rive::faults::refused_on_android)
      context.report(finding_of(problem,
                                fmt::format("rive-android up to {} refuses the file at byte {}: ",
                                            rive::newest_release()->text(), *problem.place.offset),
                                is_past_the_table ? std::optional(Severity::warning) : std::nullopt));
  if (!runtime) return;
  const std::vector<Shortfall> all = rive::shortfalls(document.file, document.scene, runtime->version);
  const auto report = [&](Shortfall::Effect effect, std::string_view wording, const char* subject,
                          std::optional<Severity> severity) {
    report_shortfalls(all, effect, runtime->label, wording, subject, severity, context);
  };
  using enum Shortfall::Effect;
  report(breaks_load, "{} cannot load the file: it does not know {}, which the table of contents omits", "load",
         std::nullopt);
  report(loses_feature, "{} does not support {}", "features", std::nullopt);
  report(loses_objects, "{} drops every {}", "types", std::nullopt);
  report(loses_property, "{} ignores {}", "properties", Severity::warning);
  report(unknown_to_us,
         "{} may skip {}, which no release that animaudit knows has; a newer editor may have made the file",
         "unknown keys", is_past_the_table ? Severity::note : Severity::warning);
}

}  // namespace

const Rule rive_load{.id = "rive.load",
                     .explains_damage = true,
                     .summary = "The official runtime refuses a Rive file.",
                     .why = "The app gets an exception or an empty view, with no word of the cause.",
                     .fix = "Export it again. If the export is sound, look for a step that treats the file as text.",
                     .details =
                         "A file is reported if version 2.43.1 of Rive's web runtime would refuse it. The finding "
                         "gives the cause and the byte offset.",
                     .checks = {on<check_refusals<false>>()}};

const Rule rive_version{.id = "rive.version",
                        .explains_damage = true,
                        .summary = "A Rive file has a major format version other than 7.",
                        .why = "A runtime reads one major version and refuses every other.",
                        .fix = "Export it again from the current editor.",
                        .checks = {on<check_refusals<true>>()}};

const Rule rive_reference{
    .id = "rive.reference",
    .severity = Severity::warning,
    .release_severity = Severity::error,
    .summary = "A Rive file loads, but a broken reference in it silently disables something.",
    .why =
        "The runtime drops what it cannot resolve: a track stops playing, or a transition fires without its condition.",
    .fix = "Open the place that is named in the editor, mend or delete the link, and export again.",
    .details =
        "It covers conditions and blends that use a bad input, components and tracks that the runtime drops, data "
        "binds that do nothing, and ids that refer to nothing. Anything that crashes or hangs the runtime is an error "
        "in every profile, and so is a file with no artboard. Two cases stay warnings even in the `release` profile: a "
        "bind to a property that was deleted in the editor, and a constraint that was never given a target.",
    .checks = {on<check_losses>()}};

const Rule rive_runtime{
    .id = "rive.runtime",
    .is_on_shared_input = true,
    .summary = "A Rive file uses something that the app's version of the runtime does not support.",
    .why = "An old runtime skips what it does not know, so the file loads and a feature is missing.",
    .fix =
        "Raise the version of the app's Rive library, or take the feature out of the file. If the version is not "
        "found, install the app's packages or declare it.",
    .details =
        "The version is read from the Gradle files, catalogs and lock files in the folders above the asset, or from "
        "React Native's Rive package in `node_modules`. A version that cannot be known is one finding, on the "
        "manifest. For rive-android, the file's keys, which are the numbers that identify its object types and "
        "properties, are compared with those that this exact release knows. A property that the release ignores is a "
        "warning, and so is a key that none of animaudit's tables has. For every runtime, the file's features are "
        "compared with the minimum versions that Rive documents; on iOS, Flutter and the web, one that is missing is a "
        "warning.",
    .example = "[rules]\n\"rive.runtime\" = { version = \"10.1.4\" }\n",
    .options = {&runtime_version},
    .checks = {on<check_runtime>()}};

}  // namespace animaudit::checks
