// Rive's runtimes.

#include "oracles/asset/plain_formats.hpp"
#include "oracles/io/input.hpp"
#include "oracles/project/player.hpp"
#include "oracles/project/players/known.hpp"

namespace animaudit::embedded {
std::string_view rive_calls();
}  // namespace animaudit::embedded

namespace animaudit::project {
namespace {

/// "drive" and "River" do not.
bool mentions_rive(std::string_view text) {
  const auto is_small = [&](std::size_t at) { return at < text.size() && text[at] >= 'a' && text[at] <= 'z'; };
  for (std::size_t at = text.find("ive", 1); at != std::string_view::npos; at = text.find("ive", at + 1)) {
    const bool starts_word = text[at - 1] == 'R' || (text[at - 1] == 'r' && !is_small(at - 2) &&
                                                     !(at > 1 && text[at - 2] >= 'A' && text[at - 2] <= 'Z'));
    if (starts_word && (!is_small(at + 3) || text.substr(at + 3).starts_with("cmp"))) return true;
  }
  return false;
}

bool begins_as_rive(const io::Source& source, const std::string& path) {
  constexpr std::size_t head_size = 8;
  return rive::format.recognises(io::peek(source, path, head_size));
}

}  // namespace

const Player& rive_player() {
  using enum Use::Action;
  using enum LayoutView::Attribute::Counts;
  static const Player player{
      .name = "Rive",
      .kind = "rive",
      .calls = CallTable(embedded::rive_calls()),
      .layout = {.class_name = "RiveAnimationView",
                 .raw_resource = "riveResource",
                 .url = "riveUrl",
                 .scene = "riveArtboard",
                 .others = {{"riveAssetLoaderClass", supplies, kinds::loader, if_present},
                            {"riveArtboard", names, kinds::artboard, by_value},
                            {"riveAnimation", names, kinds::animation, by_value},
                            {"riveStateMachine", names, kinds::machine, by_value},
                            {"riveAutoBind", names, kinds::bound_model, if_true}}},
      .editions = {{.platform = "android", .name = "rive-android", .packages = {"app.rive:rive-android"}},
                   {.platform = "react-native",
                    .packages = {"@rive-app/react-native", "rive-react-native"},
                    .version_property = "Rive_RiveRuntimeAndroidVersion",
                    .loads_native_resources = true},
                   {.platform = "flutter", .name = "Flutter's rive", .packages = {"rive"}},
                   {.platform = "flutter", .name = "Flutter's rive_native", .packages = {"rive_native"}},
                   {.platform = "ios", .name = "rive-ios", .packages = {"rive-ios", "riveruntime"}},
                   {.platform = "web",
                    .name = "Rive's WebGL runtime",
                    .packages = {"@rive-app/webgl2", "@rive-app/react-webgl2"}},
                   {.platform = "web",
                    .name = "Rive's first WebGL runtime",
                    .packages = {"@rive-app/webgl", "@rive-app/react-webgl"}},
                   {.platform = "web",
                    .name = "Rive's lite runtime",
                    .packages = {"@rive-app/canvas-lite", "@rive-app/react-canvas-lite"}},
                   {.platform = "web",
                    .name = "Rive's canvas runtime",
                    .packages = {"@rive-app/canvas", "@rive-app/react-canvas"}}},
      .own_endings = {".riv"},
      .has_content = begins_as_rive,
      .is_mentioned = mentions_rive,
      .is_used_in = mentions_rive,
      .is_package =
          [](std::string_view import) { return import.starts_with("@rive-app/") || import.starts_with("rive-"); },
      .own_sources = {"app/rive/runtime/kotlin/RiveAnimationView.kt", "Source/RiveViewModel.swift"},
      .contract_rule = "rive.contract",
      .event_word = "RiveEvent"};
  return player;
}

}  // namespace animaudit::project
