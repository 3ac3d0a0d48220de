#include "oracles/gesture/touching.hpp"

namespace animaudit::gesture {
namespace {

using landmarks::Side;
using motion::Vec3;

struct Pass {
  double spread_seconds = 0;
  /// Hands and faces have a size, so this much more than the filmed gap still reads as a touch. In arms.
  double slack = 0;
};

/// The first pass shifts a path as a whole, which keeps its shape. The later ones mend the touches that still miss.
constexpr std::array passes{Pass{10, 0.2}, Pass{1.5, 0.3}, Pass{0.25, 0.35}};

/// What one frame asks of a hand.
struct Pull {
  Vec3 move;
  double touching = 0;  ///< from 0 to 1, as filmed
};

/// The mean of the moves around a frame. It fades out away from the touches, so that the hand does not jerk.
Vec3 move_in(const std::vector<Pull>& pulls, std::size_t frame, double spread) {
  const auto reach = static_cast<std::size_t>(spread);
  Vec3 sum;
  double weights = 0;
  double strongest = 0;
  for (std::size_t near = frame - std::min(frame, reach); near <= frame + reach && near < pulls.size(); ++near) {
    const double away = std::abs(static_cast<double>(near) - static_cast<double>(frame));
    const double weight = pulls[near].touching * ramp(away, spread, 0);
    sum = sum + pulls[near].move * weight;
    weights += weight;
    strongest = std::max(strongest, weight);
  }
  return weights > 0 ? sum * (strongest / weights) : Vec3{};
}

/// If not, the touch reads as it is, and a pull would only cost the path some of its shape.
bool mostly_misses(const std::vector<Pull>& pulls) {
  double balance = 0;
  for (const Pull& pull : pulls) balance += length(pull.move) > 0 ? pull.touching : -pull.touching;
  return balance > 0;
}

/// The share of a gap that is over what it may be.
double excess_share(double gap, double allowed) { return gap > allowed ? 1 - allowed / gap : 0; }

/// A planned hand, and how far each of its places has been moved.
struct Hand {
  explicit Hand(PlannedArm& planned) : arm(planned), moves(planned.plan.hands.size()) {}

  Vec3 place_in(std::size_t frame) const { return arm.plan.hands[frame] + moves[frame]; }

  Vec3 nearest_possible(Vec3 place, std::size_t frame) const {
    return arm.limb.within_reach(arm.around.kept_in_sight(place, frame));
  }

  void follow(const std::vector<Pull>& pulls, const Pass& pass) {
    if (!mostly_misses(pulls)) return;
    const double spread = std::max(1.0, pass.spread_seconds * arm.take.fps);
    for (std::size_t frame = 0; frame < pulls.size(); ++frame) {
      const Filmed& filmed = arm.take.filmed[frame];
      if (!filmed.is_seen()) continue;
      // An arm that hangs or points away has no part in a touch.
      const Vec3 move = move_in(pulls, frame, spread) * std::max(filmed.placedness(), pulls[frame].touching);
      if (length(move) > 0) moves[frame] = nearest_possible(place_in(frame) + move, frame) - arm.plan.hands[frame];
    }
  }

  void plan_again() {
    if (std::ranges::all_of(moves, [](Vec3 move) { return length(move) == 0; })) return;
    // An aim may lie out of reach, to keep the arm straight, and gives way to a move of this size.
    constexpr double clear_move = 0.1;
    Aims aims = arm.plan.aims;
    for (std::size_t frame = 0; frame < moves.size(); ++frame)
      if (auto& aim = aims[frame]; aim && length(moves[frame]) > 0)
        aim->target = mixed(aim->target, place_in(frame), ramp(length(moves[frame]), 0, clear_move));
    arm.plan = plain_plan(arm.limb, arm.take, std::move(aims));
  }

  PlannedArm& arm;
  Path moves;
};

std::vector<Pull> pulls_to_face(const Hand& hand, Vec3 mouth, double slack) {
  std::vector<Pull> pulls(hand.moves.size());
  for (std::size_t frame = 0; frame < pulls.size(); ++frame) {
    const Filmed& filmed = hand.arm.take.filmed[frame];
    if (!filmed.is_seen() || !landmarks::is_seen(filmed.mouth) || filmed.at_face == 0) continue;
    const Vec3 way = mouth - hand.place_in(frame);
    const double lacking = length(mouth - hand.nearest_possible(mouth, frame));
    pulls[frame] = {way * excess_share(length(way), length(filmed.hand() - filmed.mouth) + lacking + slack),
                    ramp(filmed.at_face, 0.4, 0.8)};
  }
  return pulls;
}

class Meeting {
 public:
  Meeting(const Hand& left, const Hand& right, const Figure& figure) : hands_{&left, &right}, figure_(figure) {}

  std::array<std::vector<Pull>, 2> pulls(double slack) const {
    constexpr double apart = 0.25;
    constexpr double touching = 0.15;
    const double longer = std::max(figure_.arms[0].value().reach(), figure_.arms[1].value().reach());
    std::array<std::vector<Pull>, 2> all;
    for (std::size_t frame = 0; const Filmed& filmed : hands_[0]->arm.take.filmed) {
      std::array<Pull, 2> pair;
      if (filmed.from_other < apart) {
        const double gap = length(drawn(landmarks::left, frame) - drawn(landmarks::right, frame)) / longer;
        const std::array<Vec3, 2> places = places_in(frame);
        for (const Side side : landmarks::both_sides)
          pair[side] = {(places[side] - hands_[side]->place_in(frame)) * excess_share(gap, filmed.from_other + slack),
                        ramp(filmed.from_other, apart, touching)};
      }
      for (const Side side : landmarks::both_sides) all[side].push_back(pair[side]);
      ++frame;
    }
    return all;
  }

 private:
  Vec3 drawn(Side side, std::size_t frame) const { return figure_.on_artboard(side, hands_[side]->place_in(frame)); }

  /// The hand that moves more goes more of the way, as it does in a clap against a still one.
  double lefts_share() const {
    std::array<double, 2> squares{};
    for (const Side side : landmarks::both_sides) {
      const Path path = path_of(hands_[side]->arm.take.filmed);
      squares[side] = std::pow(swing_of(path, path), 2);
    }
    return squares[0] + squares[1] > 0 ? squares[0] / (squares[0] + squares[1]) : 0.5;
  }

  /// Each hand in turn gets as near to the other as it can, which leads to a place that suits both.
  std::array<Vec3, 2> places_in(std::size_t frame) const {
    constexpr int rounds = 8;
    Vec3 meeting = mixed(drawn(landmarks::left, frame), drawn(landmarks::right, frame), lefts_share_);
    std::array<Vec3, 2> places;
    for (int round = 0; round < rounds; ++round) {
      for (const Side side : landmarks::both_sides) {
        places[side] = hands_[side]->nearest_possible(figure_.from_shoulder(side, meeting), frame);
        meeting = figure_.on_artboard(side, places[side]);
      }
    }
    return places;
  }

  std::array<const Hand*, 2> hands_;
  const Figure& figure_;
  double lefts_share_ = lefts_share();
};

}  // namespace

void keep_touches(std::array<std::optional<PlannedArm>, 2>& arms, const Figure& figure) {
  std::vector<Hand> hands;
  for (auto& arm : arms)
    if (arm) hands.emplace_back(*arm);
  for (const Pass& pass : passes) {
    for (Hand& hand : hands)
      if (const auto mouth = hand.arm.around.mouth) hand.follow(pulls_to_face(hand, *mouth, pass.slack), pass);
    if (hands.size() < arms.size()) continue;
    const auto pulls = Meeting(hands[landmarks::left], hands[landmarks::right], figure).pulls(pass.slack);
    for (const Side side : landmarks::both_sides) hands[side].follow(pulls[side], pass);
  }
  for (Hand& hand : hands) hand.plan_again();
}

}  // namespace animaudit::gesture
