// Whether a file of clips spells its bones as the rig that it seems to be meant for does.

#include <fmt/core.h>

#include <algorithm>

#include "checks/context.hpp"
#include "checks/rules.hpp"
#include "checks/skeleton/spellings.hpp"
#include "oracles/io/text.hpp"

namespace animaudit::checks {
namespace {

using BoneNames = std::set<std::string>;

/// The files that have the same bones.
struct SameBones {
  std::vector<const BoneSpellings::File*> files;
  const BoneSpellings::File* model = nullptr;  ///< one that does not only have clips
  std::map<std::string, std::string> by_letters;

  bool has_bare_rig() const { return std::ranges::any_of(files, &BoneSpellings::File::is_bare_rig); }
};

std::string letters_of(std::string_view name) {
  std::string letters = text::to_lower(name);
  std::erase_if(letters, [](char c) { return std::string_view(" _-.:|").find(c) != std::string_view::npos; });
  return letters;
}

/// Each bone that `rig` spells otherwise, with that spelling. Empty if it is no near match.
std::map<std::string, std::string> respelt(const BoneNames& bones, const BoneNames& rig_bones, const SameBones& rig) {
  constexpr double least_alike = 0.8;
  std::map<std::string, std::string> others;
  std::size_t same = 0;
  for (const std::string& bone : bones) {
    const auto due = rig.by_letters.find(letters_of(bone));
    if (rig_bones.contains(bone))
      ++same;
    else if (due != rig.by_letters.end())
      others[bone] = due->second;
  }
  const bool is_near =
      same > 0 && static_cast<double>(same + others.size()) >= least_alike * static_cast<double>(bones.size());
  return is_near ? others : std::map<std::string, std::string>{};
}

/// A skeleton that shares under half of its names is another rig, and no misspelling of this one.
void check_stray(const BoneSpellings::Stray& stray, Context& context) {
  const auto bare = [](const std::string& name) { return letters_of(name.substr(name.rfind(':') + 1)); };
  std::vector<std::string> names;
  std::vector<std::string> pairs;
  std::size_t alike = 0;
  for (std::size_t joint = 0; joint < std::min(stray.joints.size(), stray.usual_joints.size()); ++joint) {
    const std::string& own = stray.joints[joint];
    const std::string& usual = stray.usual_joints[joint];
    alike += bare(own) == bare(usual) ? 1U : 0U;
    // Two branches of one shape, such as the legs, may come in either order.
    if (std::ranges::count(stray.usual_joints, own) > 0) continue;
    names.push_back(own);
    pairs.push_back(fmt::format("{} for {}", text::quoted(own), text::quoted(usual)));
  }
  if (!names.empty() && 2 * alike >= stray.joints.size())
    context.report({.message = fmt::format("it has the joints of {} and the others in its folder, but spells {}",
                                           stray.usual_path, text::listing(pairs, 4)),
                    .subject = "bones",
                    .parts = parts_named(names),
                    .path = stray.path});
}

void check_spellings(const BoneSpellings& spellings, Context& context) {
  for (const BoneSpellings::Stray& stray : spellings.strays) check_stray(stray, context);
  std::map<BoneNames, SameBones> groups;
  for (const BoneSpellings::File& file : spellings.files) {
    SameBones& group = groups[file.bones];
    group.files.push_back(&file);
    if (!file.only_has_clips() && group.model == nullptr) group.model = &file;
    if (group.files.size() == 1)
      for (const std::string& bone : file.bones) group.by_letters[letters_of(bone)] = bone;
  }
  for (const auto& [bones, group] : groups) {
    const auto plays_them = [&, &own = bones](const auto& other) {
      return other.second.model != nullptr && std::ranges::includes(other.first, own);
    };
    const bool has_model = std::ranges::any_of(groups, plays_them);
    for (const auto& [rig_bones, rig] : groups) {
      if (rig.model == nullptr && rig.files.size() <= group.files.size()) continue;
      // Clips often come with a mannequin to show them on. A bare rig is still what they are meant for.
      if (has_model && (!rig.has_bare_rig() || group.has_bare_rig())) continue;
      const auto others = respelt(bones, rig_bones, rig);
      if (others.empty()) continue;
      std::vector<std::string> names;
      std::vector<std::string> pairs;
      for (const auto& [own, due] : others) {
        names.push_back(own);
        pairs.push_back(fmt::format("{} for {}", text::quoted(own), text::quoted(due)));
      }
      for (const BoneSpellings::File* file : group.files)
        if (file->has_clips)
          context.report({.message = fmt::format("it has the bones of {}, but spells {}",
                                                 (rig.model != nullptr ? rig.model : rig.files.front())->path,
                                                 text::listing(pairs, 4)),
                          .subject = "bones",
                          .parts = parts_named(names),
                          .path = file->path});
      break;
    }
  }
}

}  // namespace

const Rule skeleton_spelling{
    .id = "skeleton.spelling",
    .severity = Severity::warning,
    .summary = "A file of clips spells some bones unlike the rig that it otherwise matches.",
    .why = "An engine binds keys to bones by name, so those bones stay still.",
    .fix = "Export the clips from the model's own rig.",
    .details =
        "It judges each glTF or FBX that has clips and no skinned mesh, unless a model of the run has all its bones. "
        "Where a file has only bones, clips that come with a mesh are held to it too. The "
        "rig is a model, or a larger set of such files, that has 80% of its bones when case and separators are set "
        "aside. A BVH is held to the names that over three quarters of the first nine in its folder have, if it has "
        "their hierarchy. `skeleton.rig` holds a file to a model that you name, and checks more.",
    .checks = {on_project<check_spellings>()}};

}  // namespace animaudit::checks
