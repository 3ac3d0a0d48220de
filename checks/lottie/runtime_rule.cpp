// The rule that the app's player can play a Lottie file as it was made.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "checks/lottie/animation_name.hpp"
#include "checks/lottie/unpacking.hpp"
#include "checks/rules.hpp"
#include "oracles/formats/lottie/features.hpp"
#include "oracles/formats/lottie/required_keys.hpp"
#include "oracles/formats/lottie/strictness.hpp"
#include "oracles/io/path.hpp"
#include "oracles/packages.hpp"
#include "oracles/project/players/known.hpp"
#include "oracles/project/repository/build_systems.hpp"

namespace animaudit::checks {
namespace {

using lottie::Feature;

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
  std::string_view name;
  std::optional<Version> version;
  std::string_view also;  ///< the player on the app's other platform
};

std::string label_of(const project::Runtime& runtime) {
  const auto& [version, path, fault] = runtime.dependency;
  if (!version.empty()) return fmt::format("{} {} ({})", runtime.name, version, path);
  if (!runtime.wrapper.empty()) return fmt::format("{}, which {} uses,", runtime.name, runtime.wrapper);
  return path.empty() ? std::string(runtime.name) : fmt::format("{} ({})", runtime.name, path);
}

std::optional<AppPlayer> player_of(Context& context) {
  if (const Setting* declared = context.setting(player_version))
    return AppPlayer{"lottie-android " + declared->text, "lottie-android", Version::parse(declared->text)};
  const auto packaged = split_packaged(context.path());
  const project::Runtime runtime = project::find_runtime(context.memo(), project::lottie_player(),
                                                         path::parent(packaged ? packaged->first : context.path()));
  if (runtime.name.empty()) return std::nullopt;
  return AppPlayer{label_of(runtime), runtime.name, Version::highest_of(runtime.dependency.version), runtime.also};
}

/// One finding for each kind of shortfall, with the layers that have it.
void report_all(const std::vector<Feature>& features, const lottie::Animation& animation, const AppPlayer& player,
                Context& context) {
  struct Kind {
    std::string player;
    std::optional<Version> needs;
    std::vector<std::string> layers;
  };
  std::map<std::pair<std::string, bool>, Kind> kinds;
  for (const Feature& each : features) {
    const auto own = shortfall_of(each, player.name, player.version);
    const auto shortfall = own || player.also.empty() ? own : shortfall_of(each, player.also, std::nullopt);
    if (!shortfall) continue;
    std::vector<std::string>& layers =
        kinds
            .try_emplace({each.what, shortfall->crashes},
                         Kind{own ? player.label : std::string(player.also), shortfall->needs})
            .first->second.layers;
    if (!each.layer.empty() && std::find(layers.begin(), layers.end(), each.layer) == layers.end())
      layers.push_back(each.layer);
  }
  for (const auto& [key, kind] : kinds) {
    const auto& [what, crashes] = key;
    context.report(about(
        animation, {.message = fmt::format("{} {} {}{}{}", kind.player, crashes ? "crashes on" : "ignores", what,
                                           kind.layers.empty() ? "" : ", in " + text::listing(kind.layers, 2),
                                           kind.needs ? fmt::format("; it takes {} or later", kind.needs->text()) : ""),
                    .subject = what,
                    .severity = crashes ? std::nullopt : std::optional(Severity::warning),
                    .parts = parts_named(kind.layers)}));
  }
}

void check_runtime(const lottie::Document& document, Context& context) {
  const auto player = player_of(context);
  if (!player) return context.skip("no project above it names a Lottie player, and no version is declared");
  if (!player->version)
    context.qualify(fmt::format("the version of {} is not known, so the newest was assumed", player->name));
  const auto place = project::placement_of(context.path());
  for (const lottie::Animation& animation : document.animations) {
    report_all(parser_failures(animation), animation, *player, context);
    report_all(missing_keys(animation), animation, *player, context);
    report_all(features_of(animation, place && place->is_inflated ? lottie::Packing::none : document.packing),
               animation, *player, context);
  }
  if (document.other_json.contains(document.last_json))
    report_all(
        {{"other JSON last",
          fmt::format("an archive whose last JSON file, {}, is no animation: it plays that one", document.last_json)}},
        document.default_animation(), *player, context);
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
        "The player and its version are read from the manifests, catalogs and lock files in "
        "the folders above the file. Anything that crashes that player or keeps it from loading the file is an error, "
        "and so is a call that cannot unpack the archive that it is given. A feature that "
        "the player ignores is a warning, and is reported only in a visible layer. Such features are expressions that "
        "change with time, luma mattes, effects that draw, some blend modes, and merge paths that subtract or "
        "intersect.",
    .example = "[rules]\n\"lottie.runtime\" = { version = \"6.4.1\" }\n",
    .options = {&player_version},
    .checks = {on<check_runtime>(), on_project<check_unpacking>()}};

}  // namespace animaudit::checks
