// Whether a file of clips fits the model that it is played on.

#include <fmt/core.h>

#include <set>

#include "checks/rules.hpp"
#include "oracles/io/pattern.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/motion/compare.hpp"
#include "oracles/model/skin/rig.hpp"

namespace animaudit::checks {
namespace {

constexpr Option model_file{.key = "reference",
                            .type = OptionType::path,
                            .doc = "The model that the clips are played on.",
                            .is_contract = true};
constexpr Option length_slack_of_bone{
    .key = "max_offset",
    .unit = "S",
    .fallback = 0.005,
    .doc = "How far a bone's length may differ. S is the skeleton's size: its longest path, hand to foot."};
constexpr Option rest_turn_slack{.key = "max_turn",
                                 .unit = "°",
                                 .fallback = 1,
                                 .max = 180,
                                 .doc = "How far a bone's rest rotation may differ. A larger difference is a warning."};
constexpr Option free_bones{
    .key = "ignore", .type = OptionType::texts, .doc = "Patterns of bones that may differ, such as hair."};

class RigComparison {
 public:
  RigComparison(const skin::Character& model, const skin::Character& clips, Context& context)
      : model_(model), own_(clips), context_(context) {
    for (const std::size_t i : model.order)
      if (const auto [entry, is_new] = by_name_.emplace(model.nodes[i].name, i); !is_new && model_.is_joint[i])
        entry->second = i;
  }

  void run() {
    for (const char* setting : {"unit", "axes"}) {
      const auto due = model_.character.properties.find(setting);
      const auto own = own_.character.properties.find(setting);
      if (due != model_.character.properties.end() && own != own_.character.properties.end() &&
          due->second != own->second)
        report(setting, fmt::format("the file's {} went from {} to {}", setting, due->second, own->second));
    }
    for (const std::size_t i : own_.character.order)
      if (own_.is_joint[i] && !own_.holds_mesh[i]) compare_bone(i);
    for (const std::size_t i : model_.character.order)
      if (model_.is_joint[i] && !model_.holds_mesh[i] && !found_.contains(i)) add(lacking, model_.character.label(i));
    if (found_.empty()) return report("names", "no bone has the name of one there");
    if (const double ratio = motion::common_ratio(lengths_); ratio != 1) {
      report("size", fmt::format("every bone is {} times as long", text::figure(ratio)));
      lists_.erase(resized);
    }
    for (const auto& [fault, bones] : lists_) {
      report(bones.names.front(), fmt::format("it {} {}", fault, text::listing(bones.in_words, 4)));
      context_.findings().back().parts = parts_named(bones.names);
      // The model still plays such a clip, and engines that retarget play it well.
      if (fault == turned || fault == lacking) context_.findings().back().severity = Severity::warning;
    }
  }

 private:
  static constexpr std::string_view resized = "has another length for";
  static constexpr std::string_view turned = "has another rest rotation for";

  static constexpr std::string_view lacking = "lacks";

  struct Faulty {
    std::vector<std::string> names;
    std::vector<std::string> in_words;
  };

  void add(std::string_view fault, const std::string& bone, const std::string& detail = "") {
    if (const Setting* ignored = context_.setting(free_bones))
      for (const std::string& glob : ignored->texts())
        if (pattern::name_matches(glob, bone)) return;
    lists_[fault].names.push_back(bone);
    lists_[fault].in_words.push_back(detail.empty() ? bone : fmt::format("{} ({})", bone, detail));
  }

  void report(std::string subject, const std::string& fault) {
    context_.report({.message = fmt::format("against {}, {}", context_.setting(model_file)->text, fault),
                     .subject = std::move(subject)});
  }

  static std::size_t joint_above(const skin::Rig& rig, std::size_t node) {
    do node = parent_of(rig.character, node);
    while (node != skin::no_node && !rig.is_joint[node]);
    return node;
  }

  void compare_bone(std::size_t bone) {
    const skin::Node& node = own_.character.nodes[bone];
    const auto found = by_name_.find(node.name);
    if (found == by_name_.end()) {
      // A tip or a marker that nothing moves does no harm.
      if (own_.is_mover[bone]) add("has keys for a bone that the model lacks:", node.name);
      return;
    }
    const std::size_t partner = found->second;
    found_.insert(partner);
    const std::size_t parent = parent_of(own_.character, bone);
    const std::size_t due_parent = parent_of(model_.character, partner);
    // Nothing ties the top of the skeleton to one place.
    if (joint_above(own_, bone) == skin::no_node && joint_above(model_, partner) == skin::no_node) return;
    if (parent == skin::no_node || due_parent == skin::no_node ||
        own_.character.nodes[parent].name != model_.character.nodes[due_parent].name)
      return add("has another parent for", node.name,
                 fmt::format("{}, not {}", parent == skin::no_node ? "none" : own_.character.label(parent),
                             due_parent == skin::no_node ? "none" : model_.character.label(due_parent)));
    if (const double angle = angle_between(node.rest.rotation, model_.character.nodes[partner].rest.rotation);
        angle > context_.number(rest_turn_slack))
      add(turned, node.name, text::figure(angle) + "°");
    // The hips stand wherever the frame that was saved has them.
    if (joint_above(own_, parent) == skin::no_node) return;
    const auto [due, own] =
        lengths_.emplace_back(length(model_.shown.world[partner].origin - model_.shown.world[due_parent].origin),
                              length(own_.shown.world[bone].origin - own_.shown.world[parent].origin));
    if (std::abs(own - due) > context_.number(length_slack_of_bone) * model_.size())
      add(resized, node.name, fmt::format("{} m, not {}", text::figure(own), text::figure(due)));
  }

  skin::Rig model_;
  skin::Rig own_;
  Context& context_;
  std::map<std::string_view, std::size_t> by_name_;
  std::set<std::size_t> found_;
  std::vector<std::pair<double, double>> lengths_;
  std::map<std::string_view, Faulty> lists_;
};

void check_rig(const skin::Character& character, Context& context) {
  if (context.setting(model_file) == nullptr) return context.skip("no reference rig is declared");
  if (const auto* model = context.reference<skin::Character>(model_file))
    RigComparison(*model, character, context).run();
}

}  // namespace

const Rule skeleton_rig{
    .id = "skeleton.rig",
    .summary = "A file of clips does not fit the declared model.",
    .why =
        "An engine binds keys to bones by name and plays them as they are, so a clip from another rig leaves limbs "
        "still, stretched or turned.",
    .fix = "Export the clips from the model's own rig, with the same unit and axes.",
    .details =
        "Names, parents, bone lengths, rest rotations, the unit and the axes must agree. A missing bone is a warning. "
        "This rule is for FBX and glTF. For clips that store every frame, such as BVH, use `skeleton.topology`.",
    .example = "[[override]]\npaths = [\"Animations/**\"]\nrules.skeleton.rig.reference = \"Models/hero.fbx\"\n",
    .options = {&model_file, &length_slack_of_bone, &rest_turn_slack, &free_bones},
    .checks = {on<check_rig>()}};

}  // namespace animaudit::checks
