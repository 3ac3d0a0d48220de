// The names of each character's bones, and of the joints in each folder of BVH files.

#include <algorithm>

#include "checks/skeleton/spellings.hpp"
#include "oracles/io/digest.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/path.hpp"
#include "oracles/model/motion/motion.hpp"
#include "oracles/model/skin/rig.hpp"
#include "runner/surveys/surveys.hpp"

namespace animaudit::runner {
namespace {

class SpellingSurvey final : public Survey {
 public:
  SpellingSurvey(const Workspace& workspace, const Discovery& discovery)
      : workspace_(workspace), discovery_(discovery) {}

  Json note(const FoundFile& found, const LoadedFile& file, const io::Observations& /*read*/) override {
    if (is_bvh(found)) return note_of_bvh(found.path, find_view<motion::Motion>(file.views()));
    const auto* character = find_view<skin::Character>(file.views());
    if (character == nullptr || !may_have_rig(found)) return {};
    const skin::Rig rig(*character);
    std::set<std::string> bones;
    for (std::size_t node = 0; node < character->nodes.size(); ++node)
      if (rig.is_joint[node] && !rig.holds_mesh[node]) bones.insert(character->nodes[node].name);
    if (bones.empty()) return {};
    return {{"path", found.path},
            {"bones", bones},
            {"has_clips", !character->animations.empty()},
            {"has_skin", !character->surfaces.empty()}};
  }

  /// A run that audits no character has no need to read the others.
  Views finish(Notes& notes) override {
    bool has_character = false;
    std::map<std::string, std::vector<Spelling>> by_folder;
    notes.for_each([](const FoundFile&) { return false; },
                   [&](const Json& note) {
                     has_character |= note.is_object();
                     if (note.is_array())
                       by_folder[path::parent(note.at(0).get<std::string>())].push_back(spelling_in(note));
                   });
    if (has_character)
      notes.for_each(may_have_rig, [&](const Json& note) {
        if (note.is_object())
          spellings_.files.push_back({note.at("path"), note.at("bones"), note.at("has_clips"), note.at("has_skin")});
      });
    if (!by_folder.empty()) find_strays(by_folder, notes);
    const bool is_due = spellings_.files.size() > 1 &&
                        std::ranges::any_of(spellings_.files, [](const auto& file) { return !file.has_skin; });
    return is_due || !spellings_.strays.empty() ? Views{View::of(spellings_)} : Views{};
  }

 private:
  /// A set may have many thousands of files, so a note has only digests.
  struct Spelling {
    std::string path;
    std::string hierarchy;
    std::string names;
  };

  static bool is_bvh(const FoundFile& found) { return found.format != nullptr && found.format->kind == "bvh"; }
  static Spelling spelling_in(const Json& note) { return {note.at(0), note.at(1), note.at(2)}; }

  static Json note_of_bvh(const std::string& path, const motion::Motion* motion) {
    if (motion == nullptr) return {};
    std::string parents;
    std::string names;
    for (const motion::Joint& joint : motion->joints()) {
      parents.append(std::to_string(joint.parent)).append(1, ' ');
      names.append(joint.name).append(1, '\n');
    }
    return Json::array({path, io::short_digest(parents), io::short_digest(names)});
  }

  /// The first few of a folder speak for it, so that a run on one changed clip need not read the rest.
  void find_strays(const std::map<std::string, std::vector<Spelling>>& audited, Notes& notes) {
    constexpr std::size_t most_speakers = 9;
    constexpr std::size_t fewest_alike = 4;
    std::set<std::string> speakers;
    std::map<std::string, std::size_t> counts;
    for (const FoundFile& found : discovery_.files)
      if (const std::string folder = is_bvh(found) ? path::parent(found.path) : "";
          audited.contains(folder) && ++counts[folder] <= most_speakers)
        speakers.insert(found.path);
    std::map<std::string, std::vector<Spelling>> spoken;
    notes.for_each([&](const FoundFile& found) { return speakers.contains(found.path); },
                   [&](const Json& note) {
                     if (note.is_array() && speakers.contains(note.at(0)))
                       spoken[path::parent(note.at(0).get<std::string>())].push_back(spelling_in(note));
                   });
    for (const auto& [folder, all] : spoken) {
      const auto usual = std::ranges::find_if(all, [&, &among = all](const Spelling& each) {
        const auto alike = static_cast<std::size_t>(std::ranges::count(among, each.names, &Spelling::names));
        return alike >= fewest_alike && 4 * alike > 3 * among.size();
      });
      for (const Spelling& each : audited.at(folder))
        if (usual != all.end() && each.hierarchy == usual->hierarchy && each.names != usual->names)
          spellings_.strays.push_back({each.path, usual->path, joints_of(each), joints_of(*usual)});
    }
  }

  const std::vector<std::string>& joints_of(const Spelling& spelling) {
    const auto [entry, is_new] = joints_.try_emplace(spelling.names);
    if (is_new)
      read_asset(workspace_, spelling.path, [&, &names = entry->second](const Views& views) {
        if (const auto* motion = find_view<motion::Motion>(views))
          for (const motion::Joint& joint : motion->joints()) names.push_back(joint.name);
      });
    return entry->second;
  }

  static bool may_have_rig(const FoundFile& found) {
    return found.format != nullptr && (found.format->kind == "gltf" || found.format->kind == "fbx");
  }

  const Workspace& workspace_;
  const Discovery& discovery_;
  checks::BoneSpellings spellings_;
  std::map<std::string, std::vector<std::string>> joints_;  ///< by the digest of their names
};

}  // namespace

const SurveyKind spelling_survey{.make = [](const Workspace& workspace, const Discovery& discovery,
                                            const std::vector<std::string>&) -> std::unique_ptr<Survey> {
  return std::make_unique<SpellingSurvey>(workspace, discovery);
}};

}  // namespace animaudit::runner
