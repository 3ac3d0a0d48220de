#pragma once

#include "fixtures/star.hpp"
#include "tests/support/project.hpp"

namespace animaudit::test {

inline std::string star_with(std::string_view from, std::string_view to) {
  return replaced(fixtures::star_lottie(), from, to);
}

/// `keys` go into the layer Halo.
inline std::string halo_with(const std::string& keys) { return star_with(R"("ind":2,)", R"("ind":2,)" + keys + ","); }

inline std::string star_with_layer(const std::string& layer, const std::string& assets = "",
                                   const std::string& more = "") {
  return star_with(R"("assets":[],"layers":[)", more + R"("assets":[)" + assets + R"(],"layers":[)" + layer + ",");
}

inline std::string star_with_image() {
  return star_with_layer(R"({"ty":2,"nm":"Photo","refId":"i","ip":0,"op":60,"ks":{}})",
                         R"({"id":"i","w":8,"h":8,"u":"images/","p":"img_0.png"})");
}

inline std::string star_with_text(const std::string& more = "") {
  return star_with_layer(R"({"ty":5,"nm":"Title","ks":{},"t":{"d":{"k":[{"t":0,"s":{"t":"Hi","f":"Demo-Bold"}}]}}})",
                         "", more + R"("fonts":{"list":[{"fName":"Demo-Bold","fFamily":"Demo","fStyle":"Bold"}]},)");
}

inline constexpr const char* star_in_app = "app/src/main/res/raw/star.json";
inline constexpr const char* lottie_screen = "app/src/main/java/Screen.kt";

/// An Android app whose one view loads `file` and then runs `code`.
inline void write_lottie_app(const Project& project, const std::string& file, const std::string& code = "",
                             const std::string& version = "6.7.1") {
  project.write("settings.gradle", "include ':app'");
  project.write("app/build.gradle", "dependencies { implementation 'com.airbnb.android:lottie:" + version + "' }");
  project.write(star_in_app, file);
  project.write(
      lottie_screen,
      "import com.airbnb.lottie.*\nfun show(view: LottieAnimationView) {\n  view.setAnimation(R.raw.star)\n  " + code +
          "\n}");
}

}  // namespace animaudit::test
