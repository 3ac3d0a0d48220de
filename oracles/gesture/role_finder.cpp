#include "oracles/gesture/role_finder.hpp"

#include <cmath>
#include <utility>

#include "oracles/formats/rive/look.hpp"
#include "oracles/formats/rive/outline.hpp"
#include "oracles/gesture/part_names.hpp"
#include "oracles/gesture/rig.hpp"
#include "oracles/gesture/stray_parts.hpp"

namespace animaudit::gesture {
namespace {

using Box = rive::Bounds;

/// The words that name a creature: each stands in the names of both a head and a body, and is no word of rigging.
std::set<std::string> owners_among(const std::vector<rive::NamedNode>& nodes) {
  const auto words_beside = [&](std::string_view part) {
    std::set<std::string> words;
    for (const rive::NamedNode& node : nodes)
      if (const motion::Words name(node.name); name.has({part})) words.insert(name.all().begin(), name.all().end());
    return words;
  };
  const std::set<std::string> of_bodies = words_beside("body");
  std::set<std::string> owners = words_beside("head");
  std::erase_if(owners, [&](const std::string& word) {
    constexpr std::size_t shortest_name = 3;
    return !of_bodies.contains(word) || word.size() < shortest_name || is_helper(word) ||
           has_word(word,
                    {"head", "body",  "bone",  "bones", "root", "group",  "grp",  "node", "shape", "mesh",   "png",
                     "left", "right", "front", "back",  "top",  "bottom", "main", "line", "rot",   "pasted", "copy"});
  });
  // One creature's name may be on some of its parts only.
  return owners.size() > 1 ? owners : std::set<std::string>{};
}

bool is_worn_on_head(std::string_view name) {
  return has_word(name, {"head"}) && has_word(name, {"band", "phones", "gear", "dress", "scarf"});
}

/// A head has no side, so "rightHead" is something on it, such as a tuft, and so is a "head" within that.
bool is_on_one_side_of_head(const rive::Artboard& artboard, const rive::NamedNode& node) {
  for (std::uint32_t id = has_word(node.name, {"head"}) ? node.id : 0; id != 0; id = artboard.parent_of(id))
    if (const motion::Words words(artboard.components[id]->name());
        words.has({"head"}) && (words.is_on(motion::left) || words.is_on(motion::right)))
      return true;
  return false;
}

class RoleFinder {
 public:
  explicit RoleFinder(const rive::Artboard& artboard) : artboard_(artboard), nodes_(named_nodes(artboard)) {
    std::erase_if(nodes_, [&](const rive::NamedNode& node) { return is_hidden(artboard, look_, node.id); });
    all_nodes_ = nodes_;
    std::erase_if(nodes_, [&](const rive::NamedNode& node) {
      return is_helper(node.name) || has_word(node.name, {"closed", "open", "sad", "happy", "angry"}) ||
             is_worn_on_head(node.name) || is_on_one_side_of_head(artboard, node);
    });
    // Where there are bones, they move the drawing. A group holds more of a part than a shape, and so does a higher
    // node.
    const auto rank = [&](const rive::NamedNode& node) {
      const rive::Object& object = *artboard.components[node.id];
      return std::pair(object.is(rive::Type::Bone) ? 0 : object.is(rive::Type::Drawable) ? 2 : 1, node.depth);
    };
    std::stable_sort(nodes_.begin(), nodes_.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  }

  GroupMap run() && {
    find_arms();
    keep_to_figure();
    const auto head = best({"head"});
    // A head that is one shape beside the eyes would turn without them.
    if (head &&
        !(artboard_.components[*head]->is(rive::Type::Shape) && best({"eye", "eyes"}) && !best({"eye", "eyes"}, *head)))
      found_["head"] = *head;
    if (head) drop_arm_apart_from(*head);
    const std::vector<std::uint32_t> limbs = ids_found();
    for (const auto& [role, node] : {std::pair("face", best_drawn({"face"})), std::pair("eyes", best_drawn({"eyes"})),
                                     std::pair("brows", best_drawn({"brows", "eyebrows"}))})
      if (node) found_[role] = *node;
    if (found_.contains("face") && artboard_.components[found_["face"]]->is(rive::Type::Shape)) found_.erase("face");
    find_mouth();
    find_trunk(limbs);
    GroupMap groups;
    for (const auto& [role, id] : found_)
      if (const auto address = address_of(artboard_, id)) groups[role] = *address;
    pass_collarbones(groups);
    add_unnamed_forearms(groups);
    return groups;
  }

 private:
  /// Two bones that start at one point lead to the shoulders, and the arms are the bones after them. Seen from the
  /// side, two upper arms start at one point too.
  void pass_collarbones(GroupMap& groups) const {
    if (!groups.contains("arm_left") || !groups.contains("arm_right")) return;
    const auto start_of = [&](const std::string& role) { return look_.world(found_.at(role)).apply(0, 0); };
    const auto [x, y] = start_of("arm_left");
    const auto [other_x, other_y] = start_of("arm_right");
    if (std::hypot(x - other_x, y - other_y) > 1) return;
    for (const std::string role : {"arm_left", "arm_right"}) {
      const std::string arm = groups.at(role) + std::string(next_bone_ending);
      const auto next = node_named(artboard_, arm);
      const bool is_forearm = found_.contains("fore" + role) && next == found_.at("fore" + role);
      if (artboard_.components[found_.at(role)]->is(rive::Type::Bone) && next && !is_forearm) groups[role] = arm;
    }
  }

  /// NaN for a node that is no bone.
  double length_of(std::uint32_t node) const {
    const rive::Object& object = *artboard_.components[node];
    return object.is(rive::Type::Bone) ? object.number(rive::Key::Bone_length) : NAN;
  }

  /// The bone after an arm's is its forearm, unless it is so short that it must be the hand.
  void add_unnamed_forearms(GroupMap& groups) const {
    constexpr double least_share = 0.6;
    for (const std::string role : {"arm_left", "arm_right"}) {
      if (!groups.contains(role)) continue;
      const std::string forearm = groups.at(role) + std::string(next_bone_ending);
      const auto next = node_named(artboard_, forearm);
      const auto arm = node_named(artboard_, groups.at(role));
      if (arm && next && length_of(*next) >= least_share * length_of(*arm) &&
          moves_any_drawing(artboard_, look_, *next) && !starts_at_shoulder(*next, *arm))
        groups.try_emplace("fore" + role, forearm);
    }
  }

  template <class Predicate>
  std::optional<std::uint32_t> best_where(Predicate fits) const {
    for (const rive::NamedNode& node : nodes_)
      if (fits(node) && !outline_under(artboard_, node.id).empty() && address_of(artboard_, node.id)) return node.id;
    return std::nullopt;
  }

  std::optional<std::uint32_t> best(Spellings words, std::uint32_t within = 0) const {
    return best_where([&](const rive::NamedNode& node) {
      return has_word(node.name, words) && node.id != within && is_under(artboard_, node.id, within);
    });
  }

  /// For a part that slides or is scaled, which a bone cannot do for it.
  std::optional<std::uint32_t> best_drawn(Spellings words) const {
    return best_where([&](const rive::NamedNode& node) {
      return has_word(node.name, words) && !artboard_.components[node.id]->is(rive::Type::Bone);
    });
  }

  std::vector<std::uint32_t> ids_found() const {
    std::vector<std::uint32_t> ids;
    ids.reserve(found_.size());
    for (const auto& [role, id] : found_) ids.push_back(id);
    return ids;
  }

  double across(std::uint32_t id) const { return Box(outline_under(artboard_, id)).at(0.5, 0.5)[0]; }

  /// A bone runs along the middle, and what it carries may lean to one side.
  double middle_of_trunk() const {
    const std::uint32_t trunk = best({"body", "head"}).value_or(0);
    return artboard_.components[trunk]->is(rive::Type::Bone) ? look_.world(trunk).apply(0, 0)[0] : across(trunk);
  }

  /// The words of a node's name that may say whose part it is, as "horse" does in "horse_head".
  std::vector<std::string> owner_of(std::uint32_t node) const {
    std::vector<std::string> words = motion::Words(artboard_.components[node]->name()).all();
    std::erase_if(words, [&](const std::string& word) { return !owners_.contains(word); });
    return words;
  }

  bool may_be_pair(std::uint32_t arm, std::uint32_t other) const { return owner_of(arm) == owner_of(other); }

  /// An artboard may have several figures. The other parts are looked for nearest to the arms, and not among those
  /// that are named for somebody else.
  void keep_to_figure() {
    const std::vector<std::uint32_t> arms = ids_found();
    if (arms.empty()) return;
    const std::vector<std::string> owner = owner_of(arms.front());
    const auto is_anothers = [&](const rive::NamedNode& node) {
      const std::vector<std::string> its = owner_of(node.id);
      return !its.empty() && its != owner;
    };
    std::erase_if(nodes_, is_anothers);
    std::erase_if(all_nodes_, is_anothers);

    std::uint32_t figure = artboard_.parent_of(arms.front());
    while (figure != 0 && !(is_under(artboard_, arms.back(), figure) && best({"head"}, figure)))
      figure = artboard_.parent_of(figure);
    const auto is_other_head = [&](const rive::NamedNode& node) {
      return has_word(node.name, {"head"}) && !is_under(artboard_, node.id, figure);
    };
    std::erase_if(nodes_, is_other_head);
  }

  Box shown_box_of(std::uint32_t node) const {
    const rive::Pose drawn(artboard_);
    std::vector<rive::Place> points;
    for (const std::uint32_t id : rive::drawables_moved_by(artboard_, node))
      if (!is_hidden(artboard_, look_, id))
        for (const auto& [x, y] : shown_outline_under(artboard_, look_, id))
          points.push_back((look_.world(id) * drawn.into(id)).apply(x, y));
    return Box(points);
  }

  /// A single arm that does not touch the group of the head and the body, or dwarfs it, is a picture of its own.
  void drop_arm_apart_from(std::uint32_t head) {
    constexpr double longest_arm = 3;
    if (found_.contains("arm_left") == found_.contains("arm_right")) return;
    const std::string role = found_.contains("arm_left") ? "arm_left" : "arm_right";
    std::uint32_t figure = head;
    while (!is_under(artboard_, found_.at(role), artboard_.parent_of(figure))) figure = artboard_.parent_of(figure);
    const Box trunk = shown_box_of(figure);
    const Box arm = shown_box_of(found_.at(role));
    if (!best({"body", "torso"}, figure) || (trunk.overlaps(arm) && arm.size() < longest_arm * trunk.size())) return;
    found_.erase(role);
    found_.erase("fore" + role);
  }

  /// A forearm's bone that starts where the arm's does has no elbow to bend at.
  bool starts_at_shoulder(std::uint32_t forearm, std::uint32_t arm) const {
    const auto [x, y] = look_.world(forearm).apply(0, 0);
    const auto [shoulder_x, shoulder_y] = look_.world(arm).apply(0, 0);
    return artboard_.components[forearm]->is(rive::Type::Bone) && std::hypot(x - shoulder_x, y - shoulder_y) < 1;
  }

  /// Beside the head, such a part is a detail, as the wing of a fly is. An image has no size to go by.
  bool is_speck(std::uint32_t node) const {
    constexpr double least_share_of_head = 0.15;
    const auto head = best({"head"});
    const auto size_of = [&](std::uint32_t id) { return Box(shown_outline_under(artboard_, look_, id)).size(); };
    // What a head holds may reach far past it, under a mask.
    const double largest_head = rive::bounds_of(artboard_).size() / 2;
    return head && size_of(node) > 0 && size_of(node) < least_share_of_head * std::min(size_of(*head), largest_head);
  }

  /// At most two.
  std::vector<std::uint32_t> arms_named(Spellings words) const {
    std::vector<std::uint32_t> arms;
    const auto is_another_arm = [&](const rive::NamedNode& node) {
      const auto is_kin = [&](std::uint32_t arm) {
        return is_under(artboard_, node.id, arm) || is_under(artboard_, arm, node.id);
      };
      const auto is_bone = [&](std::uint32_t id) { return artboard_.components[id]->is(rive::Type::Bone); };
      return has_word(node.name, words) && !has_word(node.name, {"fore", "forearm", "lower", "low"}) &&
             (arms.empty() || (is_bone(arms.front()) == is_bone(node.id) && may_be_pair(arms.front(), node.id))) &&
             std::none_of(arms.begin(), arms.end(), is_kin) && moves_any_drawing(artboard_, look_, node.id) &&
             !is_speck(node.id);
    };
    for (auto arm = best_where(is_another_arm); arm && arms.size() < 2; arm = best_where(is_another_arm))
      arms.push_back(*arm);
    return arms;
  }

  /// A hand may be the only part of its arm that has a name. Of the bones that carry it alone and draw more than it,
  /// these are the two in a row that are longest, the upper one first.
  std::vector<std::uint32_t> bones_carrying(std::uint32_t hand, const std::vector<std::uint32_t>& hands) const {
    if (!has_word(artboard_.components[hand]->name(), {"hand"})) return {};
    const auto head = best({"head"});
    const auto is_of_this_arm = [&](std::uint32_t id) {
      const auto carries = [&](std::uint32_t other) { return other != hand && is_under(artboard_, other, id); };
      return artboard_.components[id]->is(rive::Type::Bone) && std::ranges::none_of(hands, carries) &&
             (head ? !carries(*head) : hands.size() > 1);
    };
    std::vector<std::uint32_t> bones;
    for (std::uint32_t id = artboard_.parent_of(hand), below = 0; is_of_this_arm(id);
         below = std::exchange(id, artboard_.parent_of(id))) {
      if (below == 0)
        bones = {id};
      else if (bones.size() == 1 || length_of(id) + length_of(below) > length_of(bones[0]) + length_of(bones[1]))
        bones = {id, below};
    }
    return !bones.empty() && shown_by(bones.front()) > shown_by(hand) ? bones : std::vector<std::uint32_t>{};
  }

  void find_arms() {
    std::vector<std::uint32_t> arms;
    for (const Spellings words : {Spellings{"arm", "upperarm", "bicep", "biceps", "wing", "flipper"},
                                  Spellings{"shoulder"}, Spellings{"hand"}}) {
      const std::vector<std::uint32_t> named = arms_named(words);
      // A single "arm" within one of two "hands" is only a piece of that limb.
      const auto holds_it = [&](std::uint32_t each) { return is_under(artboard_, arms.front(), each); };
      if (arms.empty() || (arms.size() == 1 && named.size() == 2 && std::ranges::any_of(named, holds_it))) arms = named;
    }
    if (arms.empty()) return;
    const double middle = arms.size() == 2 ? (across(arms[0]) + across(arms[1])) / 2 : middle_of_trunk();
    for (const std::uint32_t arm : arms) {
      const std::string role = across(arm) >= middle && !found_.contains("arm_left") ? "arm_left" : "arm_right";
      if (const std::vector<std::uint32_t> bones = bones_carrying(arm, arms); !bones.empty()) {
        found_[role] = bones.front();
        if (bones.size() > 1) found_["fore" + role] = bones.back();
        continue;
      }
      found_[role] = arm;
      const auto is_forearm = [&](const rive::NamedNode& node) {
        return node.id != arm && is_under(artboard_, node.id, arm) &&
               (has_word(node.name, {"forearm", "lowerarm", "elbow", "fore", "lower"}) ||
                (has_word(node.name, {"arm"}) && has_word(node.name, {"bottom"})));
      };
      if (const auto forearm = best_where(is_forearm);
          forearm && moves_any_drawing(artboard_, look_, *forearm) && !starts_at_shoulder(*forearm, arm))
        found_["fore" + role] = *forearm;
    }
  }

  std::size_t shown_by(std::uint32_t node) const {
    const auto is_shown = [&](std::uint32_t id) { return !is_hidden(artboard_, look_, id); };
    return static_cast<std::size_t>(std::ranges::count_if(rive::drawables_moved_by(artboard_, node), is_shown));
  }

  /// Of the nodes that are named for it, the one that moves most of the drawing. It may be a rig's control, or be named
  /// for a mood.
  void find_mouth() {
    constexpr std::size_t most_of_a_mouth = 16;
    std::size_t most = 0;
    for (const Spellings words : {Spellings{"mouth", "beak", "lips", "boca", "bouche", "mund"},
                                  Spellings{"lip", "smile", "grin", "teeth", "jaw", "muzzle", "snout", "tongue"}}) {
      for (const rive::NamedNode& node : all_nodes_) {
        const bool is_elsewhere = found_.contains("head") && best({"mouth", "beak", "lips"}, found_.at("head")) &&
                                  !is_under(artboard_, node.id, found_.at("head"));
        if (!has_word(node.name, words) || is_elsewhere || has_word(node.name, {"clip", "clipping", "mask", "shadow"}))
          continue;
        if (const std::size_t count = shown_by(node.id); count > most && count <= most_of_a_mouth)
          std::tie(most, found_["mouth"]) = std::pair(count, node.id);
      }
      if (most > 0) return;
    }
  }

  /// The body must carry the limbs, or they would stay behind when it leans, and no scenery, which would lean too.
  void find_trunk(const std::vector<std::uint32_t>& limbs) {
    const auto carries_limbs = [&](const rive::NamedNode& node) {
      return std::all_of(limbs.begin(), limbs.end(),
                         [&](std::uint32_t limb) { return limb != node.id && is_under(artboard_, limb, node.id); }) &&
             (!found_.contains("mouth") || is_under(artboard_, found_.at("mouth"), node.id) ||
              found_.contains("head")) &&
             scenery_under(artboard_, node.id, limbs).empty();
    };
    const auto body = best_where([&](const rive::NamedNode& node) {
      return has_word(node.name, {"body", "torso", "chest", "spine", "trunk"}) && carries_limbs(node);
    });
    std::optional<std::uint32_t> root = best_where(
        [&](const rive::NamedNode& node) { return has_word(node.name, {"root", "character"}) && carries_limbs(node); });
    if (!root && !limbs.empty()) root = best_where(carries_limbs);
    if (root || body) {
      found_["root"] = root ? *root : *body;
      found_["body"] = body ? *body : *root;
    }
  }

  const rive::Artboard& artboard_;
  const rive::Pose look_{artboard_, rive::look_of(artboard_).values};
  std::vector<rive::NamedNode> nodes_;
  const std::set<std::string> owners_ = owners_among(nodes_);
  std::vector<rive::NamedNode> all_nodes_;
  std::map<std::string, std::uint32_t> found_;
};

}  // namespace

GroupMap guess_roles(const rive::Artboard& artboard) { return RoleFinder(artboard).run(); }

}  // namespace animaudit::gesture
