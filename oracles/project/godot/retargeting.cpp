#include "oracles/project/godot/retargeting.hpp"

#include <algorithm>
#include <cmath>

#include "oracles/formats/godot/resource_file.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/table.hpp"

namespace animaudit::embedded {
std::string_view godot_humanoid();
}  // namespace animaudit::embedded

namespace animaudit::godot {
namespace {

using motion::Quat;
using motion::Vec3;

/// In the skeleton's space.
struct Placement {
  Vec3 place;
  Quat turn;
};

struct ProfileBone {
  std::string name;
  std::vector<std::string_view> tails;
  Placement rest;
};

std::vector<ProfileBone> read_profile() {
  const io::Table table(embedded::godot_humanoid());
  std::map<std::string_view, skin::Affine> world;
  std::vector<ProfileBone> bones;
  for (const auto& row : table) {
    std::vector<double> numbers;
    for (const std::string_view number : text::split(row["rest"], ' '))
      numbers.push_back(io::parse_number(number).value_or(0));
    const skin::Affine own = world[row["parent"]] * transform_of(numbers);
    world[row["bone"]] = own;
    bones.push_back({std::string(row["bone"]), text::split(row["tail"], ' '), {own.origin, own.decomposed().rotation}});
  }
  return bones;
}

/// Parents come first.
const std::vector<ProfileBone>& profile() {
  static const std::vector<ProfileBone> bones = read_profile();
  return bones;
}

const ProfileBone* profile_bone(std::string_view name) {
  const auto found = std::ranges::find(profile(), name, &ProfileBone::name);
  return found != profile().end() ? &*found : nullptr;
}

/// How Fix Silhouette turns the model's bones toward the profile's T-pose.
struct Silhouette {
  bool is_on = false;
  double least_degrees = 15;
  std::set<std::string> spared;
};

/// Nothing if the Rest Fixer has another setting that is not its default.
std::optional<Silhouette> silhouette_in(const Value& node) {
  constexpr std::string_view prefix = "retarget/rest_fixer/";
  static const std::map<std::string_view, std::string_view> defaults{
      {"apply_node_transforms", "true"}, {"normalize_position_tracks", "true"},
      {"overwrite_axis", "true"},        {"keep_global_rest_on_leftovers", "true"},
      {"retarget_method", "1"},          {"fix_silhouette/base_height_adjustment", "0.0"}};
  Silhouette silhouette;
  for (const Value& setting : node.items) {
    if (!setting.key.starts_with(prefix)) continue;
    const std::string_view name = std::string_view(setting.key).substr(prefix.size());
    if (name == "fix_silhouette/enable") {
      silhouette.is_on = setting.text == "true";
    } else if (name == "fix_silhouette/threshold") {
      silhouette.least_degrees = io::parse_number(setting.text).value_or(silhouette.least_degrees);
    } else if (name == "fix_silhouette/filter") {
      for (const Value& bone : setting.items) silhouette.spared.insert(bone.text);
    } else if (name != "reset_all_bone_poses_after_import" &&
               !(defaults.contains(name) && defaults.at(name) == setting.text)) {
      return std::nullopt;
    }
  }
  return silhouette;
}

std::optional<Silhouette> silhouette_of(const std::string& import) {
  for (const Section& section : read_text_sections(import))
    for (const Value& node : section.properties["_subresources"]["nodes"].items)
      if (node["retarget/bone_map"].exists()) return silhouette_in(node);
  return std::nullopt;
}

class Retargeting {
 public:
  Retargeting(const engine::Model& model, const std::map<std::string, std::string>& map)
      : bones_(model.nodes), mapped_(bones_.size()) {
    std::vector<skin::Affine> world;
    const skin::Affine upright = skin::Affine::of({.rotation = inverse(model.basis)});
    for (std::size_t at = 0; at < bones_.size(); ++at) {
      engine::Bone& bone = bones_[at];
      world.push_back((is_root(at) ? upright : world[parent_of(at)]) * skin::Affine::of(bone.rest));
      rests_.push_back({world.back().origin, world.back().decomposed().rotation});
      bone.name = as_bone(bone);
      const auto pair = std::ranges::find(map, bone.name, [](const auto& each) { return each.second; });
      if (pair != map.end() && !bone.name.empty() && by_profile_.try_emplace(pair->first, at).second) {
        mapped_[at] = profile_bone(pair->first);
        bone.name = pair->first;
      }
      bone.address = bone.name;
    }
  }

  engine::Skeleton run(const Silhouette& silhouette) && {
    if (!by_profile_.contains("Hips")) return {};
    for (const ProfileBone& bone : profile())
      if (silhouette.is_on && !silhouette.spared.contains(bone.name)) point_as(bone, silhouette.least_degrees);
    overwrite_axes();
    // Position keys are divided by the height of the hips, so that they suit a body of any size.
    const double height = std::abs(rests_[by_profile_.at("Hips")].place.y);
    for (std::size_t at = 0; at < bones_.size(); ++at) {
      const Placement above = is_root(at) ? Placement{} : rests_[parent_of(at)];
      bones_[at].rest = {rotate(inverse(above.turn), rests_[at].place - above.place),
                         inverse(above.turn) * rests_[at].turn};
      bones_[at].motion_scale = height > 0 ? height : 1;
    }
    return std::move(bones_);
  }

 private:
  bool is_root(std::size_t bone) const { return bones_[bone].parent == motion::no_parent; }
  std::size_t parent_of(std::size_t bone) const { return static_cast<std::size_t>(bones_[bone].parent); }

  void point_as(const ProfileBone& bone, double least_degrees) {
    const auto is_mapped = [&](std::string_view name) { return by_profile_.contains(name); };
    if (!is_mapped(bone.name) || !std::ranges::all_of(bone.tails, is_mapped)) return;
    const std::size_t top = by_profile_.at(bone.name);
    const Vec3 joint = rests_[top].place;
    Vec3 own;
    Vec3 due;
    for (const std::string_view tail : bone.tails) {
      own = own + rests_[by_profile_.find(tail)->second].place - joint;
      due = due + profile_bone(tail)->rest.place - bone.rest.place;
    }
    const Vec3 axis = cross(direction_of(own), direction_of(due));
    if (!(length(axis) > 0)) return;
    const Quat turn = normalised(Quat{1 + dot(direction_of(own), direction_of(due)), axis.x, axis.y, axis.z});
    if (angle_of(turn) <= least_degrees) return;
    std::vector<bool> is_carried(bones_.size());
    for (std::size_t at = top; at < bones_.size(); ++at) {
      is_carried[at] = at == top || (!is_root(at) && is_carried[parent_of(at)]);
      if (is_carried[at]) rests_[at] = {joint + rotate(turn, rests_[at].place - joint), turn * rests_[at].turn};
    }
  }

  /// A mapped bone takes the profile's axes, and a bone on the way to one takes its parent's. The rest keep their own.
  void overwrite_axes() {
    std::vector<bool> leads_to_mapped(bones_.size());
    for (std::size_t at = bones_.size(); at-- > 0;)
      if (!is_root(at) && (mapped_[at] != nullptr || leads_to_mapped[at])) leads_to_mapped[parent_of(at)] = true;
    for (std::size_t at = 0; at < bones_.size(); ++at) {
      if (mapped_[at] != nullptr) {
        rests_[at].turn = mapped_[at]->rest.turn;
      } else if (leads_to_mapped[at]) {
        rests_[at].turn = is_root(at) ? Quat{} : rests_[parent_of(at)].turn;
      }
    }
  }

  engine::Skeleton bones_;
  std::vector<const ProfileBone*> mapped_;
  std::vector<Placement> rests_;
  std::map<std::string, std::size_t, std::less<>> by_profile_;
};

}  // namespace

skin::Affine transform_of(const std::vector<double>& numbers) {
  constexpr std::size_t numbers_in_one = 12;
  if (numbers.size() != numbers_in_one) return {};
  const std::vector<double>& m = numbers;
  return {{{{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}}}, {m[9], m[10], m[11]}};
}

std::string as_bone(const engine::Bone& node) {
  std::string name = node.name;
  std::ranges::replace_if(name, [](char c) { return c == ':' || c == '/'; }, '_');
  return name;
}

engine::Skeleton retargeted(const engine::Model& model, const std::map<std::string, std::string>& map,
                            const std::string& import) {
  const bool is_humanoid =
      std::ranges::all_of(map, [](const auto& each) { return profile_bone(each.first) != nullptr; });
  const auto silhouette = is_humanoid ? silhouette_of(import) : std::nullopt;
  return silhouette ? Retargeting(model, map).run(*silhouette) : engine::Skeleton{};
}

}  // namespace animaudit::godot
