#include "checks/skin/skin_changes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/residue_changes.hpp"
#include "checks/rules.hpp"
#include "checks/skin/character_pair.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/skin/look_changes.hpp"
#include "oracles/model/skin/surface_changes.hpp"

namespace animaudit::checks {
namespace {

struct MeshComparison {
  skin::SurfaceChanges changes;
  double tolerance = 0;
};

const MeshComparison& meshes_compared(const skin::Character& before, const skin::Character& after, Context& context) {
  return context.once<MeshComparison>([&] {
    auto result = std::make_shared<MeshComparison>();
    result->tolerance = number_of(context.values_of(golden_pose), move_tolerance);
    result->changes = surface_changes(pairing_of(before, after, context), result->tolerance);
    return result;
  });
}

bool has_moved(const skin::MeshChange& mesh) { return mesh.lost > 0 && mesh.gained > 0; }

/// Some of its triangles may still lie on other meshes, as teeth do on lips.
bool is_gone(const skin::MeshChange& mesh) {
  return mesh.lost == mesh.old_faces || (mesh.new_faces == 0 && 2 * mesh.lost > mesh.old_faces);
}

void report_node_residue(const skin::Pairing& pairing, Context& context) {
  const skin::Character& before = pairing.then.character;
  const skin::Character& after = pairing.now.character;
  const auto place = [](const std::string& label) { return fmt::format("node {}:", text::quoted(label)); };
  Residue then;
  Residue now;
  for (std::size_t node = 0; node < before.nodes.size(); ++node) {
    const std::size_t heir = pairing.became[node];
    // The loss of a name is told with the nodes.
    if (heir == skin::no_node && !before.nodes[node].name.empty()) continue;
    const std::string owner = heir == skin::no_node ? "a node:" : place(before.label(node));
    then.absorb(owner, before.nodes[node].residue);
    if (heir != skin::no_node) now.absorb(owner, after.nodes[heir].residue);
  }
  for (std::size_t node = 0; node < after.nodes.size(); ++node)
    if (pairing.was[node] == skin::no_node && after.nodes[node].name.empty())
      now.absorb("a node:", after.nodes[node].residue);
  report_residue_changes(then, now, context);
}

}  // namespace

void report_mesh_changes(const skin::Character& before, const skin::Character& after, Context& context) {
  const MeshComparison& compared = meshes_compared(before, after, context);
  const auto report = [&](const std::string& name, const std::string& change) {
    context.report({.message = fmt::format("the mesh {} {}", name, change), .subject = name, .weight = rank_of_a_loss});
  };
  if (compared.changes.are_too_large)
    context.report(
        {.message = "the meshes or their nodes differ as stored, and have too many vertices to be compared by place",
         .subject = "meshes",
         .weight = rank_of_a_loss});
  for (const auto& [name, mesh] : compared.changes.meshes) {
    const char* parts = mesh.has_triangles ? "triangles" : "vertices";
    if (mesh.lost > 0 && !has_moved(mesh)) {
      report(name,
             is_gone(mesh) ? "is gone" : fmt::format("has lost {} of its {} {}", mesh.lost, mesh.old_faces, parts));
      if (is_gone(mesh)) continue;
    }
    // A name that is simply gone is told with the nodes. This one is still there, on something else.
    if (mesh.new_faces > 0 && 2 * mesh.renamed > mesh.old_faces)
      report(name, fmt::format("is now named {}, and its own name is on another mesh", mesh.new_name));
    if (mesh.gained > 0 && !has_moved(mesh))
      report(name, mesh.gained == mesh.new_faces ? "is new"
                                                 : fmt::format("has {} {} where there were none", mesh.gained, parts));
    if (mesh.flipped > 0 && !has_moved(mesh))
      report(name, fmt::format("is inside out in {} of its {} triangles", mesh.flipped, mesh.old_faces));
    if (mesh.recoloured > 0 && !has_moved(mesh))
      report(name, fmt::format("{}, in {} of its {} triangles", mesh.new_material, mesh.recoloured, mesh.old_faces));
  }
}

void report_look_changes(const skin::Looks& before, const skin::Looks& after, Context& context) {
  const MeshComparison& compared = meshes_compared(*before.character, *after.character, context);
  const skin::Pairing& pairing = pairing_of(*before.character, *after.character, context);
  report_node_residue(pairing, context);
  if (compared.changes.are_too_large) return;
  for (skin::LookChange& change : look_changes(pairing, compared.tolerance)) {
    // What was told of the mesh itself is the cause.
    if (const auto mesh = compared.changes.meshes.find(change.mesh); mesh != compared.changes.meshes.end())
      if (mesh->second.lost + mesh->second.gained + mesh->second.flipped + mesh->second.recoloured > 0) continue;
    context.report({.message = std::move(change.message),
                    .subject = std::move(change.subject),
                    .severity = change.is_only_spare ? std::optional(Severity::note) : std::nullopt,
                    .weight = change.is_only_spare ? 0 : rank_of_a_loss});
  }
}

void report_skin_changes(const skin::Character& before, const skin::Character& after, Context& context) {
  const MeshComparison& compared = meshes_compared(before, after, context);
  const auto report = [&](const std::string& name, const std::string& change, double size) {
    context.report({.message = fmt::format("in {}, {}", name, change),
                    .subject = name,
                    .measured = size,
                    .limit = compared.tolerance,
                    .unit = "sizes",
                    .weight = std::max(size / compared.tolerance, 1.0)});
  };
  const auto moved = [](double size) {
    return fmt::format("the surface moved up to {}% of the body's size", text::figure(100 * size, 2));
  };
  for (const auto& [name, mesh] : compared.changes.meshes) {
    if (has_moved(mesh)) {
      // Its vertices now lie by chance on others, whose weights say nothing.
      report(name, moved(std::max(mesh.moved, compared.tolerance)) + ", at rest",
             std::max(mesh.moved, compared.tolerance));
      continue;
    }
    if (is_gone(mesh)) continue;
    constexpr double least_swing = 1e-5;
    if (mesh.reweighted > 0)
      report(name,
             fmt::format(
                 "the weights of {} vertices changed, by up to {} on {}{}", mesh.reweighted,
                 text::figure(mesh.weight_change, 2), mesh.weight_node,
                 mesh.swing > least_swing ? fmt::format(", and {}, {}", moved(mesh.swing), mesh.swing_moment) : ""),
             mesh.swing);
    std::vector<std::string> targets;
    double furthest = 0;
    for (const auto& [target, miss] : mesh.reshaped) {
      targets.insert(miss > furthest ? targets.begin() : targets.end(), target);
      furthest = std::max(furthest, miss);
    }
    if (!targets.empty())
      report(name,
             fmt::format("the shape of {} changed by up to {}% of the body's size: {}",
                         text::count_of(targets.size(), "morph target"), text::figure(100 * furthest, 2),
                         text::listing(targets, 3)),
             furthest);
  }
}

}  // namespace animaudit::checks
