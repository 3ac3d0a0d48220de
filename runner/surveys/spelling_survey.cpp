// The names of each character's bones.

#include <algorithm>

#include "checks/skeleton/spellings.hpp"
#include "oracles/io/json.hpp"
#include "oracles/model/skin/rig.hpp"
#include "runner/surveys/surveys.hpp"

namespace animaudit::runner {
namespace {

class SpellingSurvey final : public Survey {
 public:
  Json note(const FoundFile& found, const LoadedFile& file, const io::Observations& /*read*/) override {
    const auto* character = find_view<skin::Character>(file.views());
    if (character == nullptr || !may_have_rig(found)) return {};
    const skin::Rig rig(*character);
    std::set<std::string> bones;
    for (std::size_t node = 0; node < character->nodes.size(); ++node)
      if (rig.is_joint[node] && !rig.holds_mesh[node]) bones.insert(character->nodes[node].name);
    if (bones.empty()) return {};
    return {{"path", found.path},
            {"bones", bones},
            {"only_has_clips", character->surfaces.empty() && !character->animations.empty()}};
  }

  /// A run that audits no character has no need to read the others.
  Views finish(Notes& notes) override {
    bool has_character = false;
    notes.for_each([](const FoundFile&) { return false; }, [&](const Json&) { has_character = true; });
    if (has_character)
      notes.for_each(may_have_rig, [&](const Json& note) {
        spellings_.files.push_back({note.at("path"), note.at("bones"), note.at("only_has_clips")});
      });
    const bool is_due = spellings_.files.size() > 1 &&
                        std::ranges::any_of(spellings_.files, &checks::BoneSpellings::File::only_has_clips);
    return is_due ? Views{View::of(spellings_)} : Views{};
  }

 private:
  static bool may_have_rig(const FoundFile& found) {
    return found.format != nullptr && (found.format->kind == "gltf" || found.format->kind == "fbx");
  }

  checks::BoneSpellings spellings_;
};

}  // namespace

const SurveyKind spelling_survey{
    .make = [](const Workspace&, const Discovery&, const std::vector<std::string>&) -> std::unique_ptr<Survey> {
      return std::make_unique<SpellingSurvey>();
    }};

}  // namespace animaudit::runner
