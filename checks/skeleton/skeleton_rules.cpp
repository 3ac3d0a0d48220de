// Rules on the hierarchy of a skeleton.

#include <fmt/core.h>

#include <set>

#include "checks/rules.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/compare.hpp"
#include "oracles/model/skin/character.hpp"

namespace animaudit::checks {
namespace {

void check_parent_order(const motion::Motion& motion, Context& context) {
  const std::vector<motion::Joint>& joints = motion.joints();
  for (const std::size_t j : motion::misplaced_joints(joints)) {
    const motion::Joint& joint = joints[j];
    std::string fault;
    if (joint.parent_index() >= joints.size()) {
      fault =
          fmt::format("has {}, and the joints run from 0 to {}",
                      joint.parent == INT32_MAX ? "a parent that is no index" : fmt::format("parent {}", joint.parent),
                      joints.size() - 1);
    } else if (motion::is_own_ancestor(joints, j)) {
      fault = "is its own ancestor: the parents form a cycle";
    } else {
      fault = fmt::format("comes before its parent {} (joint {})", joints[joint.parent_index()].name, joint.parent);
    }
    context.report({.message = fmt::format("{} (joint {}) {}", joint.name, j, fault),
                    .subject = joint.name,
                    .line = joint.place.line});
  }
}

/// Two characters in one file may well have the same names, so each skin is judged alone.
void check_joint_names(const skin::Character& character, Context& context) {
  std::set<std::string> shared;
  for (const skin::Skin& skin : character.skins) {
    std::map<std::string_view, std::size_t> holders;
    for (const std::size_t joint : skin.joints)
      if (const std::string& name = character.nodes[joint].name;
          !name.empty() && holders.try_emplace(name, joint).first->second != joint)
        shared.insert(name);
  }
  if (shared.empty()) return;
  context.report({.message = fmt::format("more than one joint of a skin is named {}",
                                         text::listing(std::vector(shared.begin(), shared.end()), 4)),
                  .subject = *shared.begin(),
                  .parts = parts_named(shared)});
}

constexpr Option reference{.key = "reference",
                           .type = OptionType::path,
                           .doc = "A clip or rest pose that has the expected skeleton.",
                           .is_contract = true};
constexpr Option offset_tolerance{.key = "offset_tolerance",
                                  .unit = "S",
                                  .doc =
                                      "If set, the joints' offsets must also agree, to within this distance. S is the "
                                      "skeleton's size: its longest path, hand to foot."};

void check_topology(const motion::Clip& clip, Context& context) {
  if (context.setting(reference) == nullptr) return context.skip("no reference skeleton is declared");
  const auto* model = context.reference<motion::Clip>(reference);
  if (model == nullptr) return;
  auto changes = motion::topology_changes(*model, clip);
  if (context.setting(offset_tolerance) != nullptr)
    for (auto& change : motion::offset_changes(*model, clip, context.number(offset_tolerance)))
      changes.push_back(std::move(change));
  for (const motion::StructureChange& change : changes)
    context.report({.message = fmt::format("against {}, {}", context.setting(reference)->text, change.description),
                    .subject = change.subject,
                    .line = change.line,
                    .parts = parts_named(change.joints)});
}

}  // namespace

const Rule skeleton_parent_order{
    .id = "skeleton.parent-order",
    .explains_damage = true,
    .summary = "A joint comes before its parent, or the parents form a cycle.",
    .why =
        "Joints are posed in one pass, in the order in which they are listed. Such a joint is placed before its parent "
        "has been posed.",
    .fix = "Sort the joints so that each follows its parent, and give the root the parent -1.",
    .checks = {on<check_parent_order>()}};

const Rule skeleton_duplicate_name{
    .id = "skeleton.duplicate-name",
    .severity = Severity::warning,
    .summary = "Two joints of one skin have the same name.",
    .why = "Importers and retargeting bind tracks by name, so one joint takes the other's keys or is renamed.",
    .fix = "Give each joint a name of its own.",
    .checks = {on<check_joint_names>()}};

const Rule skeleton_topology{
    .id = "skeleton.topology",
    .summary = "A skeleton differs from the declared reference.",
    .why = "A rig or a model binds to joints by name or by position, and drops or misplaces those that changed.",
    .fix = "Export from the reference rig, or retarget the clip to it.",
    .details = "Joint names, their order and their parents must agree.",
    .example = "[rules.\"skeleton.topology\"]\nreference = \"rigs/hero.bvh\"\n",
    .options = {&reference, &offset_tolerance},
    .checks = {on<check_topology>()}};

}  // namespace animaudit::checks
