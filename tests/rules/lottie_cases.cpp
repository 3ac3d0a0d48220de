#include "tests/rules/cases.hpp"
#include "tests/support/lottie.hpp"

// The lottie family.
namespace animaudit::test {

RuleCases lottie_cases() {
  return {
      {"lottie.syntax",
       [](const Project& project, bool fails) {
         project.write("a.json", star_with(R"("fr":30)", fails ? R"("fr":0)" : R"("fr":0.5)"));
         return project.audit();
       }},
      {"lottie.reference",
       [](const Project& project, bool fails) {
         project.write("a.json", halo_with(fails ? R"("parent":2)" : R"("parent":1)"));
         return project.audit();
       }},
      {"lottie.asset",
       [](const Project& project, bool fails) {
         write_lottie_app(project, star_with_image(), fails ? "" : "view.imageAssetsFolder = \"art\"");
         project.write("app/src/main/assets/art/img_0.png", "picture");
         return project.audit();
       }},
      {"lottie.runtime",
       [](const Project& project, bool fails) {
         write_lottie_app(project, fixtures::star_lottie(), "", fails ? "2.8.0" : "3.0.0");
         return project.audit();
       }},
      {"lottie.budget",
       [](const Project& project, bool fails) {
         project.write("a.json", fixtures::star_lottie());
         project.configure(std::string("[rules]\nlottie.budget.max_keyframes = ") + (fails ? "5" : "6"));
         return project.audit();
       }},
      {"app.image-memory",
       [](const Project& project, bool fails) {
         write_lottie_app(project, star_with_image(), "");
         project.configure(std::string("[rules]\napp.image-memory.max_memory = ") + (fails ? "0" : "1"));
         return project.audit();
       }},
      {"app.waste",
       [](const Project& project, bool fails) {
         write_lottie_app(project, fixtures::star_lottie(), fails ? "" : "show(\"moon.json\")");
         project.write("app/src/main/assets/moon.json", star_with("Halo", "Ring"));
         return project.audit();
       }},
      {"lottie.contract",
       [](const Project& project, bool fails) {
         project.write("a.json", fixtures::star_lottie());
         project.configure(std::string("[rules.lottie.contract]\nmarkers = ['earn']\nkey_paths = ['") +
                           (fails ? "Ring" : "Halo") + "/**']");
         return project.audit();
       }},
      {"lottie.breaking",
       [](const Project& project, bool fails) {
         project.write("old.json", fixtures::star_lottie());
         project.write("new.json", star_with(fails ? "Halo" : "Disc", "Ring"));
         return project.audit({"diff", "old.json", "new.json"});
       }},
  };
}

}  // namespace animaudit::test
