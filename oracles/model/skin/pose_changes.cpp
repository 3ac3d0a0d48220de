#include "oracles/model/skin/pose_changes.hpp"

#include <algorithm>
#include <set>

namespace animaudit::skin {
namespace {

using Aspect = Deviation::Kind;

/// One side's clip, ready to place any link at any time.
class Player {
 public:
  Player(const Character& character, const Animation& animation)
      : character_(character), channels_(character.nodes.size()) {
    for (const Channel& channel : animation.channels) channels_[channel.node].push_back(&channel);
  }

  /// `node` in the space of `above`, which is an ancestor or `no_node`.
  Affine place(std::size_t node, std::size_t above, double time) const {
    Affine result;
    for (; node != above; node = parent_of(character_, node)) {
      Trs trs = character_.nodes[node].rest;
      for (const Channel* channel : channels_[node])
        if (channel->path != Channel::Path::weights) apply(*channel, time, trs);
      result = Affine::of(trs) * result;
    }
    return result;
  }

  /// Those that drive `place`, in an order that does not depend on the file's.
  std::vector<const Channel*> channels(std::size_t node, std::size_t above) const {
    std::vector<const Channel*> all;
    for (; node != above; node = parent_of(character_, node))
      for (const Channel::Path path : {Channel::Path::translation, Channel::Path::rotation, Channel::Path::scale})
        if (const Channel* found = channel(node, path)) all.push_back(found);
    return all;
  }

  /// The last one, as players take it. Null if there is none.
  const Channel* channel(std::size_t node, Channel::Path path) const {
    const auto found = std::find_if(channels_[node].rbegin(), channels_[node].rend(),
                                    [&](const Channel* each) { return each->path == path; });
    return found == channels_[node].rend() ? nullptr : *found;
  }

 private:
  const Character& character_;
  std::vector<std::vector<const Channel*>> channels_;
};

bool have_other_times(std::span<const Channel* const> before, std::span<const Channel* const> after) {
  for (const Channel* then : before)
    for (const Channel* now : after)
      if (then->path == now->path && then->times.size() > 1 && now->times.size() > 1 && then->times != now->times)
        return true;
  return false;
}

/// The angle between two places, the distance, and the ratio of the axis whose length differs most.
struct Gap {
  Gap(const Affine& a, const Affine& b) : shift(b.origin - a.origin) {
    const bool is_seen = !a.is_singular() && !b.is_singular();
    is_reflected = is_seen && (a.determinant() < 0) != (b.determinant() < 0);
    if (is_seen && !is_reflected) turn = rotation_vector(b.decomposed().rotation * inverse(a.decomposed().rotation));
    for (std::size_t axis = 0; axis < 3; ++axis) growth[axis] = length(b.axes[axis]) - length(a.axes[axis]);
  }

  Vec3 turn;
  Vec3 shift;
  Vec3 growth;
  bool is_reflected = false;
};

/// NaN on one side alone is as large a difference as there is.
double or_huge(double size) { return std::isnan(size) ? HUGE_VAL : size; }

class ClipComparer {
 public:
  ClipComparer(const Pairing& pairing, const Animation& before, const Animation& after, Tolerance tolerance)
      : pairing_(pairing),
        before_(before),
        after_(after),
        tolerance_(tolerance),
        then_(pairing.then.character, before),
        now_(pairing.now.character, after),
        frame_(coarser_frame(before, after)) {}

  PoseChanges compare(bool is_at_rest) && {
    std::vector<Role> roles;
    roles.reserve(pairing_.links.size());
    for (const PairedNode& link : pairing_.links) roles.push_back(role_of(link, is_at_rest));
    const std::vector<double> times = moments();
    if (std::any_of(roles.begin(), roles.end(), [](const Role& role) { return role.is_judged; }))
      compare_links(roles, times);
    for (const MorphedMesh& face : pairing_.faces) compare_face(face, times, is_at_rest);
    compare_properties(times);

    for (auto& [key, deviation] : worst_) result_.causes.push_back(std::move(deviation));
    std::stable_sort(result_.causes.begin(), result_.causes.end(),
                     [](const Deviation& a, const Deviation& b) { return a.excess > b.excess; });
    result_.times.assign(changed_.begin(), changed_.end());
    return std::move(result_);
  }

 private:
  struct Role {
    bool is_judged = false;
    bool is_keyed_anew = false;
  };

  std::size_t old_above(const PairedNode& link) const {
    return link.above == no_node ? no_node : pairing_.links[link.above].then;
  }
  std::size_t new_above(const PairedNode& link) const {
    return link.above == no_node ? no_node : pairing_.links[link.above].now;
  }

  Role role_of(const PairedNode& link, bool is_at_rest) const {
    if (is_at_rest) return {true};
    // A new parent is told once, and not again in every clip that moves the parent.
    const auto before = then_.channels(
        link.then, link.has_new_parent ? parent_of(pairing_.then.character, link.then) : old_above(link));
    const auto after =
        now_.channels(link.now, link.has_new_parent ? parent_of(pairing_.now.character, link.now) : new_above(link));
    const bool has_same_keys = std::equal(before.begin(), before.end(), after.begin(), after.end(),
                                          [](const Channel* a, const Channel* b) { return a->has_keys_of(*b); });
    return {!has_same_keys, have_other_times(before, after)};
  }

  /// Every half frame, so that the way between two keys counts, and every key, so that no spike slips through.
  std::vector<double> moments() const {
    const double end = before_.duration > 0 && after_.duration > 0 ? std::min(before_.duration, after_.duration)
                                                                   : std::max(before_.duration, after_.duration);
    const double step = std::min(before_.key_interval(), after_.key_interval()) / 2;
    constexpr double most_steps = 1e6;
    const double interval = std::max(step, end / most_steps);
    std::set<double> off_grid;
    const auto add_keys = [&](const Channel& channel) {
      constexpr double near_enough = 0.02;
      for (const double key : channel.times)
        if (key < end && std::abs(key / interval - std::round(key / interval)) > near_enough) off_grid.insert(key);
    };
    for (const Animation* side : {&before_, &after_}) {
      for (const Channel& channel : side->channels) add_keys(channel);
      for (const auto& [name, channel] : side->properties) add_keys(channel);
    }
    std::vector<double> times(off_grid.begin(), off_grid.end());
    for (std::size_t i = 0; static_cast<double>(i) * interval < end - interval / 2; ++i)
      times.push_back(static_cast<double>(i) * interval);
    times.push_back(end);
    std::sort(times.begin(), times.end());
    return times;
  }

  void note(std::size_t owner, Deviation deviation, double tolerance, double allowance = 0) {
    if (deviation.size <= tolerance + allowance) return;
    deviation.excess = (deviation.size - allowance) / tolerance;
    changed_.insert(deviation.time);
    Deviation& worst = worst_[{deviation.kind, owner, deviation.name}];
    // The first of several moments that differ only by rounding is the one to name.
    if (deviation.excess > worst.excess * 1.001) worst = std::move(deviation);
  }

  /// The second differences of the old curve, over a frame and over half a frame.
  Gap bend_of(const PairedNode& link, double time, const Affine& here) const {
    Gap most(here, here);
    for (const double share : {1.0, 0.5}) {
      const Gap back(here, then_.place(link.then, old_above(link), std::max(0.0, time - share * frame_)));
      const Gap ahead(here, then_.place(link.then, old_above(link), time + share * frame_));
      for (const auto part : {&Gap::turn, &Gap::shift, &Gap::growth})
        if (const Vec3 bend = (back.*part + ahead.*part) * (1 / share); length(bend) > length(most.*part))
          most.*part = bend;
    }
    return most;
  }

  /// The new place, as the old side would write it. Where the unit changed, it is in the lengths or in a scale above.
  Affine in_old_terms(Affine place, const PairedNode& link) const {
    if (pairing_.unit == 1) return place;
    const auto grown = [&](std::size_t old_node, std::size_t new_node) {
      if (old_node == no_node) return 1.0;
      const double ratio =
          length(pairing_.now.shown.world[new_node].axes[0]) / length(pairing_.then.shown.world[old_node].axes[0]);
      return std::abs(ratio / pairing_.unit - 1) < tolerance_.ratio ? pairing_.unit : 1;
    };
    const double above = grown(old_above(link), new_above(link));
    place.origin = place.origin * (above / pairing_.unit);
    for (Vec3& axis : place.axes) axis = axis * (above / grown(link.then, link.now));
    return place;
  }

  void judge(std::size_t l, Role role, double time, const Affine& before, const Affine& after, const Affine& space) {
    const PairedNode& link = pairing_.links[l];
    const Gap gap(before, after);
    const double shift = or_huge(length(space.turn(gap.shift)) / pairing_.size);
    const Affine& rest = pairing_.then.shown.world[link.then];
    const double rest_scale =
        length(rest.axes[0]) / (link.above == no_node ? 1 : length(pairing_.then.shown.world[old_above(link)].axes[0]));
    std::size_t axis = 0;
    for (std::size_t other = 1; other < 3; ++other)
      if (std::abs(gap.growth[other]) > std::abs(gap.growth[axis])) axis = other;
    const double full_scale = std::max({length(before.axes[axis]), rest_scale, 1e-30});
    const double growth = or_huge(std::abs(gap.growth[axis]) / full_scale);
    if (length(gap.turn) <= tolerance_.turn && shift <= tolerance_.move && growth <= tolerance_.ratio &&
        !gap.is_reflected)
      return;

    const Gap bend = role.is_keyed_anew ? bend_of(link, time, before) : Gap(before, before);
    const std::string name = pairing_.now.character.label(link.now);
    constexpr double half_turn = 180;
    if (gap.is_reflected)
      note(l, {Aspect::reflection, name, half_turn, 0, time}, std::min(tolerance_.turn, half_turn / 2));
    note(l, {Aspect::turn, name, length(gap.turn), 0, time}, tolerance_.turn, length(bend.turn));
    note(l, {Aspect::move, name, shift, 0, time}, tolerance_.move, length(space.turn(bend.shift)) / pairing_.size);
    note(l, {Aspect::scale, name, growth, 0, time, length(before.axes[axis]), length(after.axes[axis])},
         tolerance_.ratio, length(bend.growth) / full_scale);
  }

  void compare_links(const std::vector<Role>& roles, const std::vector<double>& times) {
    // Small turns add up along a limb. With new keys so does what is allowed for, and then the sum is not judged.
    const bool judges_sum =
        std::none_of(roles.begin(), roles.end(), [](const Role& role) { return role.is_keyed_anew; });
    std::vector<Affine> old_world(roles.size());
    std::vector<Affine> new_world(roles.size());
    for (const double time : times) {
      for (std::size_t l = 0; l < roles.size(); ++l) {
        const PairedNode& link = pairing_.links[l];
        const Affine before = then_.place(link.then, old_above(link), time);
        const Affine after =
            roles[l].is_judged ? in_old_terms(now_.place(link.now, new_above(link), time), link) : before;
        const Affine space = link.above == no_node ? Affine{} : old_world[link.above];
        old_world[l] = space * before;
        new_world[l] = link.above == no_node ? after : new_world[link.above] * after;
        if (before != after && (is_finite(before * Vec3{1, 1, 1}) || is_finite(after * Vec3{1, 1, 1})))
          judge(l, roles[l], time, before, after, space);
        const double move = length(new_world[l].origin - old_world[l].origin) / pairing_.size;
        if (judges_sum && move > tolerance_.move) changed_.insert(time);
        if (move > result_.furthest.size * 1.001)
          result_.furthest = {Aspect::move, pairing_.now.character.label(link.now), move, move / tolerance_.move, time};
      }
    }
    if (worst_.empty() && !changed_.empty()) worst_[{}] = result_.furthest;
  }

  /// `before` and `after` give the numbers at a time, and `name` says what the one at a position is.
  template <class Before, class After, class Name>
  void compare_numbers(Aspect aspect, std::size_t owner, const std::vector<double>& times, bool is_keyed_anew,
                       Before before, After after, Name name) {
    for (const double time : times) {
      const std::vector<double> then = before(time);
      const std::vector<double> now = after(time);
      std::vector<std::vector<double>> around;
      for (std::size_t i = 0; i < then.size(); ++i) {
        const double full = std::max(1.0, std::abs(then[i]));
        const double off = std::isnan(then[i]) && std::isnan(now[i]) ? 0 : or_huge(std::abs(now[i] - then[i]) / full);
        if (off <= tolerance_.ratio || then[i] == now[i]) continue;
        if (is_keyed_anew && around.empty())
          for (const double share : {-1.0, 1.0, -0.5, 0.5})
            around.push_back(before(std::max(0.0, time + share * frame_)));
        const double bend = around.empty() ? 0
                                           : std::max(std::abs(around[0][i] + around[1][i] - 2 * then[i]),
                                                      2 * std::abs(around[2][i] + around[3][i] - 2 * then[i]));
        note(owner, {aspect, name(i), off, 0, time, then[i], now[i]}, tolerance_.ratio,
             std::isfinite(bend) ? bend / full : 0);
      }
    }
  }

  void compare_face(const MorphedMesh& face, const std::vector<double>& times, bool is_at_rest) {
    if (face.now == no_node) return;
    const Node& old_node = pairing_.then.character.nodes[face.then];
    const Node& new_node = pairing_.now.character.nodes[face.now];
    const Channel* before = then_.channel(face.then, Channel::Path::weights);
    const Channel* after = now_.channel(face.now, Channel::Path::weights);
    if (!is_at_rest && before == nullptr && after == nullptr) return;
    const bool has_both = before != nullptr && after != nullptr;
    if (has_both && before->has_keys_of(*after) && old_node.morph_names == new_node.morph_names) return;
    const auto weights = [](const Node& node, const Channel* channel, double time) {
      std::vector<double> all = channel != nullptr ? channel->at(time) : node.morph_weights;
      all.resize(node.morph_names.size());
      return all;
    };
    const auto in_old_order = [&](double time) {
      // A target that is gone is told of once, so here it keeps its weight.
      std::vector<double> all = weights(old_node, before, time);
      const std::vector<double> later = weights(new_node, after, time);
      for (std::size_t t = 0; t < all.size(); ++t)
        if (face.targets[t] != no_node) all[t] = later[face.targets[t]];
      return all;
    };
    compare_numbers(
        Aspect::weight, face.then, times, has_both && have_other_times({&before, 1}, {&after, 1}),
        [&](double time) { return weights(old_node, before, time); }, in_old_order,
        [&](std::size_t target) { return pairing_.then.character.morph_label(face.then, target); });
  }

  void compare_properties(const std::vector<double>& times) {
    for (const auto& entry : before_.properties) {
      const auto found = after_.properties.find(entry.first);
      if (found == after_.properties.end() || found->second.width() != entry.second.width() ||
          found->second.has_keys_of(entry.second))
        continue;
      const Channel* before = &entry.second;
      const Channel* after = &found->second;
      compare_numbers(
          Aspect::property, 0, times, have_other_times({&before, 1}, {&after, 1}),
          [&](double time) { return before->at(time); }, [&](double time) { return after->at(time); },
          [&](std::size_t) { return entry.first; });
    }
  }

  const Pairing& pairing_;
  const Animation& before_;
  const Animation& after_;
  Tolerance tolerance_;
  Player then_;
  Player now_;
  double frame_;
  std::map<std::tuple<Aspect, std::size_t, std::string>, Deviation> worst_;
  std::set<double> changed_;
  PoseChanges result_;
};

/// The step between keys that were baked, even at a rate too low to count as the clip's own. 0 for other keys.
double baked_step(const Animation& animation) {
  constexpr double longest_step = 1.0 / 11;
  double step = 0;
  for (const Channel& channel : animation.channels) {
    const std::vector<float>& times = channel.times;
    if (times.size() < 4) continue;
    const double first = times[1] - times[0];
    const double mean = (times[times.size() - 2] - times[0]) / static_cast<double>(times.size() - 2);
    if (first <= longest_step && std::abs(mean / first - 1) < 0.01) step = std::max(step, first);
  }
  return step;
}

}  // namespace

PoseChanges changes_at_rest(const Pairing& pairing, Tolerance tolerance) {
  const Animation none;
  return ClipComparer(pairing, none, none, tolerance).compare(true);
}

PoseChanges changes_in_clip(const Pairing& pairing, const Animation& before, const Animation& after,
                            Tolerance tolerance) {
  return ClipComparer(pairing, before, after, tolerance).compare(false);
}

bool is_keyed_anew(const Animation& before, const Animation& after) {
  const auto counts = [](const Animation& animation) {
    std::size_t most = 0;
    for (const Channel& channel : animation.channels) most = std::max(most, channel.times.size());
    return most;
  };
  return counts(before) != counts(after) || !motion::is_same_frame_time(before.key_interval(), after.key_interval());
}

double coarser_frame(const Animation& before, const Animation& after) {
  return std::max({before.key_interval(), after.key_interval(), baked_step(before), baked_step(after)});
}

}  // namespace animaudit::skin
