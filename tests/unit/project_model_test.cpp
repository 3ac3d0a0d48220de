#include <gmock/gmock.h>

#include "oracles/io/memory_source.hpp"
#include "oracles/io/text.hpp"
#include "oracles/project/players/players.hpp"
#include "oracles/project/repository/build_systems.hpp"
#include "oracles/project/repository/repository.hpp"

namespace animaudit::test {
namespace {

using project::Use;
using testing::ElementsAre;
using testing::HasSubstr;

/// The projects of a tree of files in memory, as a search of all of it would find them.
class Projects {
 public:
  explicit Projects(io::Files files) : files_(std::move(files)) {
    project::Scope scope{.working_directory = "/work", .folders = {"."}};
    project::Tree{source_}.walk(".", [&](const std::string& path, const io::Entry& entry) {
      if (project::marks_a_project(entry.name, entry.type == io::EntryType::folder)) scope.markers.push_back(path);
      if (path.ends_with(".riv")) scope.assets.push_back({path, rive});
      return true;
    });
    repository_.emplace(project::Tree{source_}, scope).read_code();
  }

  const project::App& app(std::string_view root) const {
    for (const project::App* each : repository_->apps())
      if (each->player == rive && each->project->root == root) return *each;
    throw std::runtime_error("there is no such app");
  }
  /// Where the first file that its code loads leads.
  const project::Location& loaded_by(std::string_view root) const { return app(root).locations.begin()->second; }
  project::Runtime runtime(std::string_view kind, const std::string& folder) const {
    io::Forgetful memo(source_);
    return project::find_runtime(memo, *project::player_of(kind), folder);
  }
  std::vector<const project::App*> apps() const { return repository_->apps(); }

  const project::Player* rive = project::player_of("rive");

 private:
  io::Files files_;
  io::MemorySource source_{files_};
  std::optional<project::Repository> repository_;
};

TEST(ProjectModel, AModuleShipsItsCodeWithoutItsTests) {
  const Projects projects({{"settings.gradle", "include ':app'"},
                           {"app/src/main/java/Main.kt", "fun main() {}"},
                           {"app/src/androidTest/java/MainTest.kt", "fun test() {}"},
                           {"app/src/main/res/raw/pet.riv", "RIVE"},
                           {"app/src/main/assets/logo.png", "PNG"}});
  const project::App& app = projects.app("app");
  EXPECT_THAT(app.code, ElementsAre("app/src/main/java/Main.kt"));
  EXPECT_THAT(app.animations, ElementsAre("app/src/main/res/raw/pet.riv"));
  EXPECT_THAT(app.project->media, ElementsAre("app/src/main/assets/logo.png"));
  // Each player sees the same project, which was listed once.
  ASSERT_EQ(projects.apps().size(), project::players().size());
  EXPECT_EQ(projects.apps().front()->project, projects.apps().back()->project);
}

TEST(ProjectModel, APlacementGivesTheVariantAndTheNameInThePackage) {
  const auto debug = project::placement_of("app/src/debug/res/raw/pet.riv").value();
  EXPECT_EQ(std::tie(debug.project, debug.variant, debug.name), std::tuple("app", "debug", "res/raw/pet.riv"));
  EXPECT_TRUE(debug.is_only_in_debug && !debug.is_in_every_release);
  EXPECT_TRUE(project::placement_of("app/src/main/assets/pet.riv").value().is_in_every_release);
  EXPECT_FALSE(project::placement_of("shared/src/commonMain/composeResources/files/pet.riv").value().keeps_name);
  EXPECT_FALSE(project::placement_of("art/pet.riv"));
}

TEST(ProjectModel, ABuildRefusesSomeResourceNames) {
  const Projects projects({{"app/src/main/res/raw/My Pet.riv", "RIVE"},
                           {"app/src/main/res/raw/pet.json", "{}"},
                           {"app/src/main/res/raw/pet.riv", "RIVE"}});
  std::vector<std::string> refusals;
  for (const project::Resource& resource : projects.app("app").project->resources())
    refusals.push_back(resource.refusal);
  EXPECT_THAT(refusals, ElementsAre(HasSubstr("as 'my_pet' does"), "", HasSubstr("is also that of pet.json")));
}

TEST(ProjectModel, ALayoutIsReadByThePlayersTable) {
  const Projects projects({{"app/src/main/res/raw/pet.riv", "RIVE"},
                           {"app/src/main/res/layout/main.xml",
                            R"(<x.RiveAnimationView app:riveResource="@raw/pet" app:riveStateMachine="Brain"/>)"}});
  const Use& machine = projects.app("app").uses.back();
  EXPECT_EQ(std::tie(machine.action, machine.kind, machine.name), std::tuple(Use::Action::names, "machine", "Brain"));
  EXPECT_THAT(projects.loaded_by("app").copies, ElementsAre("app/src/main/res/raw/pet.riv"));
}

TEST(ProjectModel, AFlutterAssetShipsOnlyIfThePubspecSaysSo) {
  io::Files files{
      {"pubspec.yaml", "name: pets\nflutter:\n  assets:\n    - assets/\n"},
      {"assets/pet.riv", "RIVE"},
      {"lib/main.dart", "import 'package:rive/rive.dart';\nfinal pet = RiveAnimation.asset('assets/pet.riv');\n"}};
  EXPECT_EQ(Projects(files).loaded_by(".").unbundled, "");
  files["pubspec.yaml"] = "name: pets\n";
  EXPECT_THAT(Projects(files).loaded_by(".").unbundled, HasSubstr("assets/pet.riv does not ship"));
}

TEST(ProjectModel, OneSearchFindsTheRuntimeOfEveryPlayer) {
  const Projects projects(
      {{"droid/settings.gradle", "include ':app', ':art'"},
       {"droid/gradle.properties", "riveVersion = 9.13.10"},
       {"droid/app/build.gradle",
        "implementation \"app.rive:rive-android:$riveVersion\"\nimplementation "
        "'com.airbnb.android:lottie-compose:6.1.0'"},
       {"native/package.json", R"({"dependencies": {"rive-react-native": "9", "lottie-react-native": "7"}})"},
       {"native/android/settings.gradle", ""},
       {"native/node_modules/rive-react-native/package.json", R"({"runtimeVersions": {"android": "10.2.0"}})"},
       {"flutter/pubspec.yaml", "dependencies:\n  lottie: ^3.0.0\n"}});
  EXPECT_EQ(projects.runtime("rive", "droid/art/src").dependency.version, "9.13.10");
  EXPECT_EQ(projects.runtime("lottie", "droid/art/src").dependency.version, "6.1.0");
  EXPECT_EQ(projects.runtime("rive", "native/android/app").dependency.version, "10.2.0");
  EXPECT_THAT(projects.runtime("lottie", "native/assets").dependency.fault, HasSubstr("is not installed"));
  EXPECT_EQ(projects.runtime("lottie", "native/ios/App").name, "lottie-ios");
  EXPECT_EQ(projects.runtime("lottie", "flutter/assets").name, "Flutter's lottie");
  EXPECT_EQ(projects.runtime("rive", "flutter/assets").name, "");
}

TEST(ProjectModel, ATableMayBringKindsOfNameOfItsOwn) {
  const project::CallTable table(
      "platforms\tnames\ttrust\ton\tdoes\trole\tslots\nunity\tSetTrigger\talways\t-\tgives\t-\tparameter:trigger=0/"
      "name\n");
  const project::Slot& slot = table.named("unity", "SetTrigger").at(0).slots.at(0);
  EXPECT_EQ(std::tie(slot.kind, slot.type), std::tuple("parameter", "trigger"));
  EXPECT_TRUE(table.named("web", "SetTrigger").empty());
  EXPECT_THROW(
      project::CallTable("platforms\tnames\ttrust\ton\tdoes\trole\tslots\nweb\tplay\tmostly\n").named("web", "play"),
      std::logic_error);
}

}  // namespace
}  // namespace animaudit::test
