#include "oracles/model/skin/deformation_report.hpp"

#include <fmt/core.h>

#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/unicode.hpp"
#include "oracles/model/skin/deformed.hpp"

namespace animaudit::skin {
namespace {

/// The worst of each figure, and when it was.
struct Worst {
  struct Extreme {
    double value = 0;
    std::optional<double> time;

    void take(double candidate, double when, bool lower_is_worse) {
      if (!time || (lower_is_worse ? candidate < value : candidate > value)) *this = {candidate, when};
    }
  };

  std::array<std::array<Extreme, 3>, 2> figures;  ///< by binding: volume, stretch, collapse
  Extreme distance;

  Json to_json(const Animation& animation) const {
    Json json;
    const auto add = [&](Json& into, const std::string& name, const Extreme& extreme) {
      into[name] = io::rounded(extreme.value, 5);
      into[name + "_frame"] = std::round(extreme.time.value_or(0) / animation.key_interval());
    };
    for (std::size_t i = 0; i < 6; ++i)
      add(json[i < 3 ? "lbs" : "one_hot"], std::array{"volume", "stretch_p99", "collapse"}[i % 3],
          figures[i / 3][i % 3]);
    add(json, "distance", distance);
    return json;
  }

  std::string row(const std::string& name, const Animation& animation) const {
    return fmt::format("{:<28}{:>7.3f}{:>8.3f}{:>8.2f}{:>8.2f}{:>10.2f}{:>9.1f}%{:>7.0f}\n",
                       unicode::printable_line(name), figures[0][0].value, figures[1][0].value, figures[0][1].value,
                       figures[1][1].value, figures[0][2].value, 100 * distance.value,
                       distance.time.value_or(0) / animation.key_interval());
  }
};

void take_poses(const Body& body, const Region& region, const std::array<Deformed, 2>& both,
                std::span<const double> times, Worst& worst) {
  for (std::size_t binding = 0; binding < both.size(); ++binding) {
    const auto figures = both[binding].measure(region);
    for (std::size_t lane = 0; lane < times.size(); ++lane) {
      worst.figures[binding][0].take(figures[lane].volume, times[lane], true);
      worst.figures[binding][1].take(figures[lane].stretch_p99, times[lane], false);
      worst.figures[binding][2].take(figures[lane].collapse, times[lane], true);
    }
  }
  for (std::size_t lane = 0; lane < times.size(); ++lane)
    for (const std::uint32_t v : region.vertices)
      worst.distance.take(length(both[0].position(v, lane) - both[1].position(v, lane)) / body.size, times[lane],
                          false);
}

}  // namespace

std::string describe_deformation(const Body& judged, const Animation& animation, std::size_t steps, Json& out) {
  const bool is_of_rigid_parts = judged.all_influences.size() == judged.vertices.size();
  const Body body(judged.character, is_of_rigid_parts ? Body::Weld::within_a_joint : Body::Weld::by_position);
  const std::vector<double> times = even_times(animation, steps);
  const std::map<std::size_t, Region> regions = body.regions();
  Worst overall;
  std::map<std::size_t, Worst> by_joint;
  in_batches(body.character, &animation, times, [&](std::size_t first, const std::vector<Pose>& poses) {
    const std::array both{Deformed(body, poses, Binding::lbs), Deformed(body, poses, Binding::one_hot)};
    const auto these = std::span(times).subspan(first, poses.size());
    take_poses(body, body.whole, both, these, overall);
    for (const auto& [node, region] : regions) take_poses(body, region, both, these, by_joint[node]);
  });
  Json& json =
      out["deformation"] = {{"animation", animation.name}, {"steps", times.size()}, {"closed", body.is_closed}};
  json.update(overall.to_json(animation));
  std::string table = fmt::format(
                          "\nThe worst of {} times in '{}'. Distance is from LBS to one-hot, as a share of the body's "
                          "size.\n{:<28}{:>15}{:>16}{:>10}{:>10}{:>7}\n{:<28}{:>7}{:>8}{:>8}{:>8}{:>10}\n",
                          times.size(), unicode::printable_line(animation.name), "", "volume", "stretch p99",
                          "collapse", "distance", "frame", "", "LBS", "one-hot", "LBS", "one-hot", "LBS") +
                      overall.row("overall", animation);
  for (const auto& [node, worst] : by_joint) {
    json["joints"]
        .emplace_back(Json{{"index", node}, {"name", body.character.label(node)}})
        .update(worst.to_json(animation));
    table += worst.row(body.character.label(node), animation);
  }
  return table;
}

}  // namespace animaudit::skin
