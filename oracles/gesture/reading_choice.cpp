#include "oracles/gesture/reading_choice.hpp"

#include <cmath>
#include <set>

namespace animaudit::gesture {
namespace {

bool is_extra(const std::string& channel) {
  const std::string role = role_of(channel);
  return role == "face" || role == "brows" || role == "mouth" || role.starts_with("forearm") ||
         (role == "head" && is_length(channel));
}

/// What a bundle says of one channel, for one of its two sources.
struct StoredChannel {
  const Claims claims;
  const Magnitude* magnitude;
  bool is_from_this_source;
  bool has_keys;

  double distance_from(const Measurements& reading, const std::string& channel) const {
    const Measurement* measured =
        reading.contains(channel) && reading.at(channel).counts() ? &reading.at(channel) : nullptr;
    const double due = claims.capped(std::max(claims.of(measured), claims.at_least));
    return std::abs(due - (is_from_this_source ? magnitude->value : 0));
  }
};

bool is_read_literally(const Measured& measured, const std::string& channel, const StoredChannel& stored) {
  constexpr double half_turn = 180;
  constexpr double rounding = 1e-3;
  const Measurements& literal = *measured.literal;
  if (is_turn(channel) && literal.contains(channel) && measured.channels.contains(channel) &&
      peak_of(literal.at(channel).raw) > peak_of(measured.channels.at(channel).raw) + half_turn)
    return false;
  const double nearer_by = stored.distance_from(measured.channels, channel) - stored.distance_from(literal, channel);
  // Keys came with the robust reading, so each kind of bundle has the benefit of the doubt.
  return stored.has_keys ? stored.is_from_this_source && nearer_by > rounding : nearer_by > -rounding;
}

}  // namespace

void choose_readings(Inputs& inputs, const ByChannel<Magnitude>& schema, const ByChannel<Spec>& specs) {
  for (auto& [gesture, evidence] : inputs.evidence) {
    const bool has_keys =
        specs.contains(gesture) && std::any_of(specs.at(gesture).begin(), specs.at(gesture).end(),
                                               [](const auto& track) { return !track.second.keys.empty(); });
    for (auto* source : {&evidence.video, &evidence.mocap}) {
      if (!*source) continue;
      const Measured& measured = **source;
      std::set<std::string> channels;
      for (const auto& [channel, measurement] : measured.channels) channels.insert(channel);
      for (const auto& [channel, measurement] : measured.literal.value_or(Measurements{})) channels.insert(channel);
      Measured chosen{.take = measured.take, .body = measured.body, .fps = measured.fps};
      for (const std::string& channel : channels) {
        const Magnitude* magnitude = find(schema, gesture, channel);
        const bool names_other =
            magnitude != nullptr && magnitude->source == (source == &evidence.video ? "mocap" : "video");
        const StoredChannel stored{
            {inputs, gesture, channel}, magnitude, magnitude != nullptr && !names_other, has_keys};
        if (source == &evidence.video && measured.take && is_extra(channel) && !stored.is_from_this_source) continue;
        const Measurements& reading =
            measured.literal && is_read_literally(measured, channel, stored) ? *measured.literal : measured.channels;
        if (reading.contains(channel)) chosen.channels.emplace(channel, reading.at(channel));
      }
      *source = std::make_shared<Measured>(std::move(chosen));
    }
  }
}

}  // namespace animaudit::gesture
