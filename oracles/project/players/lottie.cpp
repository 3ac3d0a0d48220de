// Lottie's players.

#include "oracles/formats/lottie/container.hpp"
#include "oracles/project/player.hpp"
#include "oracles/project/players/known.hpp"

namespace animaudit::embedded {
std::string_view lottie_calls();
}  // namespace animaudit::embedded

namespace animaudit::project {
namespace {

bool mentions_lottie(std::string_view text) {
  return text.find("ottie") != std::string_view::npos || text.find("LOTAnimation") != std::string_view::npos;
}

/// A path or an alias leads to the app's own code.
bool is_lottie_package(std::string_view import) {
  return mentions_lottie(import) && import.find('.') == std::string_view::npos && !import.starts_with("@/");
}

}  // namespace

const Player& lottie_player() {
  using enum Use::Action;
  using enum LayoutView::Attribute::Counts;
  static const Player player{
      .name = "Lottie",
      .kind = "lottie",
      .calls = CallTable(embedded::lottie_calls()),
      .layout = {.class_name = "LottieAnimationView",
                 .raw_resource = "lottie_rawRes",
                 .asset = "lottie_fileName",
                 .url = "lottie_url",
                 .others = {{"lottie_imageAssetsFolder", supplies, kinds::images, by_any_value},
                            {"lottie_defaultFontFileExtension", supplies, kinds::fonts, if_present},
                            {"lottie_enableMergePathsForKitKatAndAbove", supplies, kinds::merge_paths, if_true}}},
      .inspectable = "animationName",
      .editions = {{.platform = "android",
                    .name = "lottie-android",
                    .packages = {"com.airbnb.android:lottie", "com.airbnb.android:lottie-compose"},
                    .images = Edition::Images::in_named_folder,
                    .plays = Edition::Member::last},
                   {.platform = "flutter",
                    .name = "Flutter's lottie",
                    .packages = {"lottie"},
                    .images = Edition::Images::by_path,
                    .packed_images = Edition::PackedImages::by_path,
                    .plays = Edition::Member::first},
                   {.platform = "react-native",
                    .packages = {"lottie-react-native"},
                    .images = Edition::Images::in_named_folder,
                    .plays = Edition::Member::last,
                    .takes_archives_since = "6.1.0"},
                   {.platform = "ios",
                    .name = "lottie-ios",
                    .packages = {"lottie"},
                    .packed_images = Edition::PackedImages::in_own_folder,
                    .takes_endings_since = "3.4.0",
                    .markers = lottie::MarkerMatch::exact},
                   {.platform = "web",
                    .name = "lottie-web",
                    .packages = {"lottie-web", "lottie-react", "react-lottie", "lottie-player", "vue3-lottie",
                                 "ngx-lottie"},
                    .images = Edition::Images::by_address,
                    .plays = Edition::Member::none,
                    .markers = lottie::MarkerMatch::by_payload,
                    .calls = {"loadAnimation", "Lottie", "useLottie", "Player", "LottiePlayer", "lottie-player",
                              "NgLottie", "Vue3Lottie"}},
                   {.platform = "web",
                    .name = "the dotLottie player",
                    .packages = {"@lottiefiles/dotlottie-web", "@lottiefiles/dotlottie-"},
                    .images = Edition::Images::nowhere,
                    .packed_images = Edition::PackedImages::in_own_folder,
                    .plays = Edition::Member::only_listed,
                    .markers = lottie::MarkerMatch::exact,
                    .calls = {"DotLottie", "DotLottieReact", "DotLottieVue", "DotLottieSvelte", "dotlottie-wc",
                              "DotlottieWc"}}},
      .own_endings = {".lottie", ".tgs"},
      .shared_endings = {".json", ".zip", ".gz"},
      .has_content = [](const io::Source& source,
                        const std::string& path) { return lottie::is_lottie_file(source, path); },
      .is_mentioned = mentions_lottie,
      // Comments often speak of Lottie, and only the name of its package is in lower case.
      .is_used_in = [](std::string_view code) { return code.find("lottie") != std::string_view::npos; },
      .is_package = is_lottie_package,
      .own_sources = {"com/airbnb/lottie/LottieAnimationView.java", "com/airbnb/lottie/compose/LottieAnimation.kt",
                      "Public/Animation/LottieAnimationView.swift"},
      .contract_rule = "lottie.contract",
      .has_shared_views = true};
  return player;
}

}  // namespace animaudit::project
