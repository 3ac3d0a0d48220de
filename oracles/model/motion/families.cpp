#include "oracles/model/motion/families.hpp"

#include <fmt/core.h>

#include <set>

#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/table.hpp"
#include "oracles/model/motion/humanoid_names.hpp"

namespace animaudit::embedded {
std::string_view skeleton_families();
std::string_view rest_offsets();
}  // namespace animaudit::embedded

namespace animaudit::motion {
namespace {

std::vector<std::string> cells_of(std::string_view list) {
  const auto parts = text::split(list, ',');
  return {parts.begin(), parts.end()};
}

const std::vector<Family>& families() {
  static const std::vector<Family> all = [] {
    std::vector<Family> read;
    for (const auto& row : io::Table(embedded::skeleton_families()))
      if (row["kind"] == "retarget-family")
        read.push_back({read.size(), std::string(row["name"]), std::string(row["marker_joint"]),
                        cells_of(row["joints"]), cells_of(row["end_effectors"])});
    return read;
  }();
  return all;
}

const Family* choose_family(const std::set<std::string_view>& names) {
  const auto is_complete = [&](std::size_t index) {
    return std::all_of(families()[index].joints.begin(), families()[index].joints.end(),
                       [&](const std::string& name) { return names.contains(name); });
  };
  constexpr std::size_t no_toes = 2;
  constexpr std::size_t cmu = 3;
  constexpr std::size_t with_toes = 4;
  std::optional<std::size_t> chosen;
  for (std::size_t index = families().size(); index-- > 0;)
    if (is_complete(index)) chosen = index;
  if (is_complete(cmu)) chosen = cmu;
  if (chosen == no_toes && is_complete(with_toes)) chosen = with_toes;
  // The retargeter looks for its marker joints in this order, and the last one wins.
  for (const std::size_t index : {5U, 6U, 7U, 8U, 3U, 9U, 10U})
    if (names.contains(families()[index].marker)) chosen = index;
  return chosen ? &families()[*chosen] : nullptr;
}

}  // namespace

std::vector<Joint> known_skeleton(std::string_view name) {
  std::vector<Joint> joints;
  for (const auto& row : io::Table(embedded::skeleton_families())) {
    if (row["name"] != name) continue;
    const std::vector<std::string> parents = cells_of(row["parents"]);
    for (std::string& joint : cells_of(row["joints"]))
      joints.push_back(
          {.name = std::move(joint), .parent = std::stoi(parents[joints.size()]), .translates = joints.empty()});
  }
  for (const auto& row : io::Table(embedded::rest_offsets())) {
    const std::vector<std::string> offsets =
        row["name"] == name ? cells_of(row["offsets"]) : std::vector<std::string>{};
    for (std::size_t i = 0; i < 3 * offsets.size(); ++i)
      joints[i / 3].rest.translation[i % 3] = io::parse_number(text::split(offsets[i / 3], ' ')[i % 3]).value();
  }
  return joints;
}

std::vector<Joint> known_skeleton(std::size_t joints) {
  std::vector<Joint> found = known_skeleton(joints == 31                   ? "cmu-31"
                                            : joints == 21                 ? "cmu-21"
                                            : joints == 22 || joints == 24 ? "smpl-24"
                                                                           : "");
  found.resize(std::min(found.size(), joints));
  return found;
}

std::string_view plain_name(const Joint& joint) {
  return std::string_view(joint.name).substr(joint.name.find(':') + 1);
}

FamilyFit fit_family(const std::vector<Joint>& joints) {
  std::set<std::string_view> names;
  for (const Joint& joint : joints) names.insert(plain_name(joint));
  const auto missing_of = [&](const Family& family) {
    std::vector<std::string> missing = family.joints;
    std::erase_if(missing, [&](const std::string& name) { return names.contains(name); });
    return missing;
  };
  FamilyFit fit{.family = choose_family(names)};
  fit.nearest = fit.family != nullptr
                    ? fit.family
                    : &*std::min_element(families().begin(), families().end(), [&](const Family& a, const Family& b) {
                        return missing_of(a).size() < missing_of(b).size();
                      });
  fit.missing = missing_of(*fit.nearest);
  if (fit.family == nullptr) return fit;
  const std::vector<std::string>& kept = fit.family->joints;
  const auto is_kept = [&](const Joint& joint) {
    return std::find(kept.begin(), kept.end(), plain_name(joint)) != kept.end();
  };
  for (const Joint& joint : joints) {
    if (!is_kept(joint)) fit.dropped.push_back(joint.name);
    if (is_kept(joint) && plain_name(joint) != kept.front() && joint.parent_index() < joints.size() &&
        !is_kept(joints[joint.parent_index()]))
      fit.orphaned.push_back(joint.name);
  }
  return fit;
}

void describe_family(const std::vector<Joint>& joints, Json& out) {
  const FamilyFit fit = fit_family(joints);
  out["family"] =
      fit.family == nullptr
          ? Json()
          : Json{{"index", fit.family->index}, {"name", fit.family->name}, {"end_effectors", fit.family->end_effectors},
                 {"missing", fit.missing},     {"dropped", fit.dropped},   {"orphaned", fit.orphaned}};
}

std::string outline_family(const std::vector<Joint>& joints) {
  const FamilyFit fit = fit_family(joints);
  if (fit.family == nullptr) return fmt::format("{:<12}none that the retargeter knows\n", "family");
  return fmt::format("{:<12}{} ({}){}\n{:<12}{}\n", "family", fit.family->name, fit.family->index,
                     fit.missing.empty() ? "" : ", but for " + text::listing(fit.missing), "effectors",
                     text::join(fit.family->end_effectors, ", "));
}

std::optional<std::array<std::size_t, 4>> contact_joints(const std::vector<Joint>& joints,
                                                         const std::vector<std::size_t>& feet) {
  std::array<std::size_t, 4> found{};
  for (const std::size_t side : {0U, 1U}) {
    const auto foot = std::find_if(feet.begin(), feet.end(),
                                   [&](std::size_t j) { return Words(joints[j].name).is_on(both_sides[side]); });
    if (foot == feet.end()) return std::nullopt;
    const std::size_t above = joints[*foot].parent_index();
    found[2 * side] = above < joints.size() && Words(joints[above].name).is_foot() ? above : *foot;
    found[2 * side + 1] = *foot;
  }
  return found;
}

}  // namespace animaudit::motion
