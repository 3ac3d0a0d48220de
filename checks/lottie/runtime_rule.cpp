// The rule that the app's player can play a Lottie file as it was made.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "checks/lottie/animation_name.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/lottie/features.hpp"
#include "oracles/formats/lottie/strictness.hpp"
#include "oracles/io/path.hpp"
#include "oracles/packages.hpp"
#include "oracles/project/players/known.hpp"
#include "oracles/project/repository/build_systems.hpp"

namespace animaudit::checks {
namespace {

using lottie::Shortfall;

std::optional<Complaint> validate_version(const Setting& value) {
  if (Version::parse(value.text)) return std::nullopt;
  return Complaint{fmt::format("{} is no version, as \"6.4.1\" is", text::quoted(value.text)), value.line};
}

constexpr Option player_version{
    .key = "version",
    .type = OptionType::text,
    .doc = "Check the file against this version of lottie-android, whatever the project says.",
    .is_contract = true,
    .validate = validate_version};

struct AppPlayer {
  std::string label;  ///< "lottie-android 6.1.0 (app/build.gradle)"
  /// Nothing for the web's, which plays it all.
  std::optional<Shortfall::Lacking> lacking;
  std::optional<Version> version;  ///< of lottie-android; nothing if it is not known
};

std::string label_of(const project::Runtime& runtime) {
  const auto& [version, path, fault] = runtime.dependency;
  if (!version.empty()) return fmt::format("{} {} ({})", runtime.name, version, path);
  if (!runtime.wrapper.empty()) return fmt::format("{}, which {} uses,", runtime.name, runtime.wrapper);
  return path.empty() ? std::string(runtime.name) : fmt::format("{} ({})", runtime.name, path);
}

std::optional<AppPlayer> player_of(Context& context) {
  if (const Setting* declared = context.setting(player_version))
    return AppPlayer{"lottie-android " + declared->text, Shortfall::Lacking::android, Version::parse(declared->text)};
  const auto packaged = split_packaged(context.path());
  const project::Runtime runtime = project::find_runtime(context.memo(), project::lottie_player(),
                                                         path::parent(packaged ? packaged->first : context.path()));
  if (runtime.name.empty()) return std::nullopt;
  static const std::map<std::string_view, std::optional<Shortfall::Lacking>> lacks{
      {"lottie-android", Shortfall::Lacking::android},
      {"Flutter's lottie", Shortfall::Lacking::flutter},
      {"lottie-ios", Shortfall::Lacking::ios},
      {"the web's player", std::nullopt}};
  return AppPlayer{label_of(runtime), lacks.at(runtime.name), Version::parse(runtime.dependency.version)};
}

bool is_met_by(const Shortfall& shortfall, const AppPlayer& player) {
  return shortfall.needs ? player.version && *player.version < *shortfall.needs : *player.lacking >= shortfall.from;
}

/// One finding for each kind of shortfall, with the layers that have it.
void report_all(const std::vector<Shortfall>& shortfalls, const lottie::Animation& animation, const AppPlayer& player,
                Context& context) {
  std::map<std::pair<std::string, bool>, std::pair<const Shortfall*, std::vector<std::string>>> kinds;
  for (const Shortfall& each : shortfalls) {
    if (!is_met_by(each, player)) continue;
    auto& [first, layers] = kinds[{each.what, each.crashes}];
    first = &each;
    if (!each.layer.empty() && std::find(layers.begin(), layers.end(), each.layer) == layers.end())
      layers.push_back(each.layer);
  }
  for (const auto& [key, kind] : kinds) {
    const auto& [first, layers] = kind;
    context.report(
        about(animation,
              {.message = fmt::format("{} {} {}{}{}", player.label, first->crashes ? "crashes on" : "ignores",
                                      first->what, layers.empty() ? "" : ", in " + text::listing(layers, 2),
                                      first->needs ? fmt::format("; it takes {} or later", first->needs->text()) : ""),
               .subject = first->what,
               .severity = first->crashes ? std::nullopt : std::optional(Severity::warning),
               .parts = parts_named(layers)}));
  }
}

void check_runtime(const lottie::Document& document, Context& context) {
  const auto player = player_of(context);
  if (!player) return context.skip("no project above it names a Lottie player, and no version is declared");
  if (!player->lacking)
    return context.skip("only what the players for phones lack is known, and this is a web project");
  if (player->lacking == Shortfall::Lacking::android && !player->version)
    context.qualify("the version of lottie-android is not known, so the newest was assumed");
  for (const lottie::Animation& animation : document.animations) {
    report_all(parser_failures(animation), animation, *player, context);
    report_all(features_of(animation, document.packing), animation, *player, context);
  }
}

}  // namespace

const Rule lottie_runtime{
    .id = "lottie.runtime",
    .summary = "The app's player crashes on a Lottie file, or ignores a visible part of it.",
    .why = "A file that plays in a web preview can crash a phone, or look different there.",
    .fix =
        "Export it again without the feature, and keep any tool from sorting its JSON keys. The exporter can turn an "
        "expression into keyframes, and the app can turn merge paths on or use a later player.",
    .details =
        "The player and its version are read from the Gradle files, `package.json`, `pubspec.yaml` or Xcode project in "
        "the folders above the file. Anything that crashes that version of lottie-android is an error. A feature that "
        "the player ignores is a warning, and is reported only in a visible layer. Such features are expressions that "
        "change with time, luma mattes, effects that draw, some blend modes, and merge paths that subtract or "
        "intersect.",
    .example = "[rules]\n\"lottie.runtime\" = { version = \"6.4.1\" }\n",
    .options = {&player_version},
    .checks = {on<check_runtime>()}};

}  // namespace animaudit::checks
