#include "oracles/gesture/art_survey.hpp"

#include <cmath>

#include "oracles/formats/landmarks/lift.hpp"
#include "oracles/formats/rive/look.hpp"
#include "oracles/formats/rive/outline.hpp"
#include "oracles/gesture/puppet.hpp"
#include "oracles/gesture/rig.hpp"

namespace animaudit::gesture {
namespace {

using Outline = std::vector<Point>;
using Spellings = std::initializer_list<std::string_view>;

using Box = rive::Bounds;

/// An arm that is drawn this little away from hanging looks at rest, and may not fit closer to the body.
constexpr double largest_resting_lift = 65;

double apart(Point a, Point b) { return std::hypot(a[0] - b[0], a[1] - b[1]); }

/// Also with a side run into the word, as in "larm" or "armr".
bool has_word(std::string_view name, Spellings wanted) {
  const motion::Words words(name);
  return words.has(wanted) || words.has_before_side(wanted);
}

bool is_helper(std::string_view name) {
  return has_word(name, {"ik", "ctrl", "control", "target", "shadow", "clip", "mask", "highlight", "hit", "hitbox"});
}

/// Whether a constraint or a skin may carry it along in a way that the hierarchy does not show.
bool is_rigged(const rive::Artboard& artboard, std::uint32_t node) {
  for (std::uint32_t id = 1; id < artboard.components.size(); ++id) {
    const rive::Object* object = artboard.components[id];
    if ((is_a(object, rive::Type::Constraint) && is_under(artboard, node, artboard.parent_of(id))) ||
        (is_a(object, rive::Type::Skin) && is_under(artboard, id, node)))
      return true;
  }
  return false;
}

class RoleFinder {
 public:
  explicit RoleFinder(const rive::Artboard& artboard) : artboard_(artboard), nodes_(named_nodes(artboard)) {
    // The runtime finds only the first node of a name.
    std::map<std::string_view, std::uint32_t> first;
    for (const rive::NamedNode& node : nodes_) first.emplace(node.name, node_named(artboard, node.name).value_or(0));
    std::erase_if(nodes_, [&](const rive::NamedNode& node) {
      return first.at(node.name) != node.id || is_hidden(artboard, look_, node.id);
    });
    all_nodes_ = nodes_;
    std::erase_if(nodes_, [&](const rive::NamedNode& node) {
      return is_helper(node.name) || has_word(node.name, {"closed", "open", "sad", "happy", "angry"});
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
    const auto head = best({"head"});
    // A head that is one shape beside the eyes would turn without them.
    if (head &&
        !(artboard_.components[*head]->is(rive::Type::Shape) && best({"eye", "eyes"}) && !best({"eye", "eyes"}, *head)))
      found_["head"] = *head;
    const std::vector<std::uint32_t> limbs = ids_found();
    for (const auto& [role, node] : {std::pair("face", best({"face"})), std::pair("eyes", best({"eyes"})),
                                     std::pair("brows", best({"brows", "eyebrows"}))})
      if (node && !artboard_.components[*node]->is(rive::Type::Bone)) found_[role] = *node;
    if (found_.contains("face") && artboard_.components[found_["face"]]->is(rive::Type::Shape)) found_.erase("face");
    find_mouth();
    find_trunk(limbs);
    GroupMap groups;
    for (const auto& [role, id] : found_) groups[role] = artboard_.components[id]->name();
    pass_collarbones(groups);
    add_unnamed_forearms(groups);
    return groups;
  }

 private:
  /// Two bones that start at one point lead to the shoulders, and the arms are the bones after them. Seen from the
  /// side, two upper arms start at one point too.
  void pass_collarbones(GroupMap& groups) const {
    if (!found_.contains("arm_left") || !found_.contains("arm_right")) return;
    const auto start_of = [&](const std::string& role) { return look_.world(found_.at(role)).apply(0, 0); };
    if (apart(start_of("arm_left"), start_of("arm_right")) > 1) return;
    for (const std::string role : {"arm_left", "arm_right"}) {
      const std::string arm = groups.at(role) + std::string(next_bone_ending);
      const auto next = node_named(artboard_, arm);
      const bool is_forearm = found_.contains("fore" + role) && next == found_.at("fore" + role);
      if (artboard_.components[found_.at(role)]->is(rive::Type::Bone) && next && !is_forearm) groups[role] = arm;
    }
  }

  /// The bone after an arm's is its forearm, unless it is so short that it must be the hand.
  void add_unnamed_forearms(GroupMap& groups) const {
    constexpr double least_share = 0.6;
    const auto length_of = [&](std::optional<std::uint32_t> node) {
      const bool is_bone = node && artboard_.components[*node]->is(rive::Type::Bone);
      return is_bone ? artboard_.components[*node]->number(rive::Key::Bone_length) : NAN;
    };
    for (const std::string role : {"arm_left", "arm_right"}) {
      if (!groups.contains(role)) continue;
      const std::string forearm = groups.at(role) + std::string(next_bone_ending);
      const auto next = node_named(artboard_, forearm);
      if (next && length_of(next) >= least_share * length_of(node_named(artboard_, groups.at(role))) &&
          moves_any_drawing(artboard_, look_, *next))
        groups.try_emplace("fore" + role, forearm);
    }
  }

  template <class Predicate>
  std::optional<std::uint32_t> best_where(Predicate fits) const {
    for (const rive::NamedNode& node : nodes_)
      if (fits(node) && !outline_under(artboard_, node.id).empty()) return node.id;
    return std::nullopt;
  }

  std::optional<std::uint32_t> best(Spellings words, std::uint32_t within = 0) const {
    return best_where([&](const rive::NamedNode& node) {
      return has_word(node.name, words) && node.id != within && is_under(artboard_, node.id, within);
    });
  }

  std::vector<std::uint32_t> ids_found() const {
    std::vector<std::uint32_t> ids;
    ids.reserve(found_.size());
    for (const auto& [role, id] : found_) ids.push_back(id);
    return ids;
  }

  double across(std::uint32_t id) const { return Box(outline_under(artboard_, id)).at(0.5, 0.5)[0]; }

  void find_arms() {
    std::vector<std::uint32_t> arms;
    for (const Spellings words : {Spellings{"arm", "upperarm", "bicep", "biceps", "wing", "flipper"},
                                  Spellings{"shoulder"}, Spellings{"hand"}}) {
      const auto is_another_arm = [&](const rive::NamedNode& node) {
        const auto is_kin = [&](std::uint32_t arm) {
          return is_under(artboard_, node.id, arm) || is_under(artboard_, arm, node.id);
        };
        const auto is_bone = [&](std::uint32_t id) { return artboard_.components[id]->is(rive::Type::Bone); };
        return has_word(node.name, words) && !has_word(node.name, {"fore", "forearm", "lower", "low"}) &&
               (arms.empty() || is_bone(arms.front()) == is_bone(node.id)) &&
               std::none_of(arms.begin(), arms.end(), is_kin);
      };
      for (auto arm = best_where(is_another_arm); arm && arms.size() < 2; arm = best_where(is_another_arm))
        arms.push_back(*arm);
      if (!arms.empty()) break;
    }
    const double middle = arms.size() == 2 ? (across(arms[0]) + across(arms[1])) / 2
                          : arms.empty()   ? 0
                                           : across(best({"body", "head"}).value_or(0));
    for (const std::uint32_t arm : arms) {
      const std::string role = across(arm) >= middle && !found_.contains("arm_left") ? "arm_left" : "arm_right";
      found_[role] = arm;
      if (const auto forearm = best({"forearm", "lowerarm", "elbow", "fore", "lower"}, arm);
          forearm && moves_any_drawing(artboard_, look_, *forearm))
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

  /// The body must carry the limbs, or they would stay behind when it leans.
  void find_trunk(const std::vector<std::uint32_t>& limbs) {
    const auto carries_limbs = [&](const rive::NamedNode& node) {
      return std::all_of(limbs.begin(), limbs.end(),
                         [&](std::uint32_t limb) { return limb != node.id && is_under(artboard_, limb, node.id); }) &&
             (!found_.contains("mouth") || is_under(artboard_, found_.at("mouth"), node.id) || found_.contains("head"));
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
  std::vector<rive::NamedNode> all_nodes_;
  std::map<std::string, std::uint32_t> found_;
};

class ArtMeasure {
 public:
  ArtMeasure(const rive::Artboard& artboard, const GroupMap& groups)
      : rig_(artboard, groups), manifest_{.artboard = std::string(artboard.name()), .groups = groups} {}

  Manifest run() && {
    for (const auto& [role, down] : {std::pair("body", 0.95), std::pair("head", 0.92)})
      if (const Outline outline = outline_of(role); !outline.empty())
        set_pivot(role, Box(outline).at(0.5, down), apart(Box(outline).low, Box(outline).high));
    std::vector<double> lengths;
    lengths.reserve(landmarks::both_sides.size());
    for (const landmarks::Side side : landmarks::both_sides) lengths.push_back(measure_arm(side));
    raise_neck();
    const double board_width = rig_.artboard.object->number(rive::Key::LayoutComponent_width);
    const auto& pivots = manifest_.pivots;
    // The body's own node holds the arms too, so the shoulders tell its width better.
    constexpr double widths_per_shoulders = 1.2;
    const double shoulders = pivots.contains("arm_left") && pivots.contains("arm_right")
                                 ? apart(pivots.at("arm_left"), pivots.at("arm_right"))
                                 : 0;
    const Outline body = outline_of("body");
    manifest_.body_width = std::max(1.0, std::round(shoulders > 0   ? widths_per_shoulders * shoulders
                                                    : !body.empty() ? Box(body).width()
                                                                    : board_width / 3));
    const double arm = landmarks::median_of(lengths);
    manifest_.arm_length = std::max(1.0, std::round(arm > 1 ? arm : manifest_.body_width / 2));
    keep_lowered_arms();
    return std::move(manifest_);
  }

 private:
  Outline outline_of(const std::string& role) const {
    const auto node = rig_.node_of(role);
    return node ? outline_under(rig_.artboard, *node) : Outline{};
  }

  bool is_turned_by_art(std::uint32_t node) const {
    return std::ranges::any_of(rig_.artboard.animations, [&](const rive::Animation& animation) {
      return std::ranges::any_of(animation.tracks, [&](const rive::Track& track) {
        return track.target == node && track.key == rive::Key::TransformComponent_rotation;
      });
    });
  }

  /// An artist who turns a node, or put its origin near the guess, has put that in the right place. A bone has no
  /// other.
  Point set_pivot(const std::string& role, Point guess, double size) {
    constexpr double near_share = 0.25;
    const std::uint32_t node = *rig_.node_of(role);
    const Point origin = rig_.origin_of(node);
    // Whoever turns an arm has placed its elbow too.
    const auto arm =
        role.find("arm_") != std::string::npos ? rig_.node_of(role.substr(role.find("arm_"))) : std::nullopt;
    const bool is_joint = rig_.artboard.components[node]->is(rive::Type::Bone) ||
                          apart(origin, guess) < near_share * size ||
                          (arm && (is_turned_by_art(*arm) || is_turned_by_art(node)));
    const Point pivot = is_joint ? origin : guess;
    return manifest_.pivots[role] = {std::round(10 * pivot[0]) / 10, std::round(10 * pivot[1]) / 10};
  }

  /// A beard or long hair hangs below the neck, which is no lower than the shoulders.
  void raise_neck() {
    // A head with less of its height above the shoulders is the whole body, as an owl's is.
    constexpr double face_share = 0.35;
    const auto& pivots = manifest_.pivots;
    if (!pivots.contains("head") || !pivots.contains("arm_left") || !pivots.contains("arm_right")) return;
    const Box head(outline_of("head"));
    const double shoulders = std::max(pivots.at("arm_left")[1], pivots.at("arm_right")[1]);
    if (pivots.at("head")[1] > shoulders && shoulders > head.at(0, face_share)[1])
      set_pivot("head", {head.at(0.5, 0)[0], shoulders}, apart(head.low, head.high));
  }

  /// A limb turns a little way in from the end that is nearer to what it hangs from.
  Point set_limb_pivot(const std::string& role, const Outline& outline, Point anchor) {
    constexpr double share_in = 0.12;
    Point near_end = rive::furthest_from(outline, Box(outline).at(0.5, 0.5));
    Point far_end = rive::furthest_from(outline, near_end);
    if (apart(far_end, anchor) < apart(near_end, anchor)) std::swap(near_end, far_end);
    return set_pivot(role, {std::lerp(near_end[0], far_end[0], share_in), std::lerp(near_end[1], far_end[1], share_in)},
                     apart(near_end, far_end));
  }

  Point neck_of(const Outline& arm) const {
    if (manifest_.pivots.contains("head")) return manifest_.pivots.at("head");
    const Outline body = outline_of("body");
    return {Box(body.empty() ? outline_under(rig_.artboard, 0) : body).at(0.5, 0)[0], Box(arm).low[1]};
  }

  /// Many rigs are stored in a T-pose, and their own animations lower the arms.
  void keep_lowered_arms() {
    const Rig posed(rig_.artboard, Manifest{.groups = manifest_.groups, .look = rive::look_of(rig_.artboard).values});
    const Figure figure = Puppet(posed, manifest_).at_rest();
    for (const landmarks::Side side : landmarks::both_sides) {
      const auto& arm = figure.arms[side];
      if (!arm || std::abs(landmarks::lift_of(arm->hand - arm->shoulder, side)) > largest_resting_lift) continue;
      for (const char* role : {"arm_", "forearm_"}) manifest_.rest_angles.erase(role + name_of(side));
    }
  }

  /// Gives its length, or NaN if there is none.
  double measure_arm(landmarks::Side side) {
    const std::string role = "arm_" + name_of(side);
    const Outline arm = outline_of(role);
    if (arm.empty()) return landmarks::unseen;
    const auto lift = [&](Point from, Point to) {
      return std::round(landmarks::lift_of({to[0] - from[0], to[1] - from[1], 0}, side));
    };
    const Point shoulder = set_limb_pivot(role, arm, neck_of(arm));
    const Outline forearm = outline_of("fore" + role);
    const Point elbow = forearm.empty() ? tip_of(rig_.artboard, rig_.node_of(role).value(), shoulder)
                                        : set_limb_pivot("fore" + role, forearm, shoulder);
    const Point hand = forearm.empty() ? elbow : tip_of(rig_.artboard, rig_.node_of("fore" + role).value(), elbow);
    if (std::abs(lift(shoulder, elbow)) > largest_resting_lift) manifest_.rest_angles[role] = lift(shoulder, elbow);
    if (!forearm.empty() && std::abs(lift(elbow, hand)) > largest_resting_lift)
      manifest_.rest_angles["fore" + role] = lift(elbow, hand);
    return apart(shoulder, elbow) + apart(elbow, hand);
  }

  Rig rig_;
  Manifest manifest_;
};

}  // namespace

GroupMap guess_roles(const rive::Artboard& artboard) { return RoleFinder(artboard).run(); }

std::vector<std::uint32_t> parts_left_behind(const rive::Artboard& artboard, const GroupMap& groups) {
  const Rig rig(artboard, groups);
  std::vector<std::uint32_t> arms;
  std::set<std::uint32_t> moved;
  for (const char* role : {"arm_left", "arm_right"})
    if (const auto arm = rig.node_of(role)) arms.push_back(*arm);
  if (arms.empty()) return {};
  for (const std::uint32_t arm : arms)
    for (const std::uint32_t id : rive::drawables_moved_by(artboard, arm)) moved.insert(id);
  // The artboard may have other figures.
  std::uint32_t figure = artboard.parent_of(arms.front());
  while (!is_under(artboard, arms.back(), figure)) figure = artboard.parent_of(figure);

  const rive::Pose look(artboard, rive::look_of(artboard).values);
  std::vector<std::uint32_t> parts;
  for (const rive::NamedNode& node : named_nodes(artboard)) {
    // Where there is one arm, a hand may be all that is drawn of the other.
    const bool is_part =
        has_word(node.name, {"forearm", "lowerarm"}) || (arms.size() == 2 && has_word(node.name, {"hand"}));
    const auto holds_it = [&](std::uint32_t other) { return is_under(artboard, node.id, other); };
    if (!is_part || is_helper(node.name) || !holds_it(figure) || std::ranges::any_of(arms, holds_it) ||
        std::ranges::any_of(parts, holds_it))
      continue;
    const auto is_moved = [&](std::uint32_t id) { return moved.contains(id); };
    if (moves_any_drawing(artboard, look, node.id) && !is_rigged(artboard, node.id) &&
        std::ranges::none_of(rive::drawables_moved_by(artboard, node.id), is_moved))
      parts.push_back(node.id);
  }
  return parts;
}

Manifest guess_manifest(const rive::Artboard& artboard, const GroupMap& groups) {
  return ArtMeasure(artboard, groups).run();
}

}  // namespace animaudit::gesture
