#include "checks/context.hpp"
#include "oracles/gltf/asset.hpp"
#include "oracles/skin/gf5.hpp"

// What the readers of glTF and GF5 find.
namespace animaudit::checks {
namespace {

using FaultKind = gltf::Fault::Kind;

template <FaultKind Wanted>
void check_gltf(const gltf::Faults& faults, Context& context) {
  for (const gltf::Fault& fault : faults.all) {
    if (fault.kind == Wanted) context.report({.message = fault.message, .subject = fault.subject, .line = fault.line});
    if (fault.kind == FaultKind::undecoded && Wanted == FaultKind::accessor)
      context.report({.message = fault.message, .subject = fault.subject, .severity = Severity::warning});
    if (fault.kind == FaultKind::syntax && Wanted != FaultKind::syntax) context.skip("the file has a syntax error");
  }
}

void check_gf5(const skin::Gf5Syntax& syntax, Context& context) {
  if (!syntax.error.empty()) context.report({.message = syntax.error, .line = syntax.line});
}

}  // namespace

extern const Rule gltf_syntax{.id = "gltf.syntax",
                              .explains_damage = true,
                              .summary = "A glTF or GLB cannot be parsed, or an index in it names nothing.",
                              .why = "A loader refuses it, or crashes on the part that it reaches last.",
                              .fix = "Export it again, as glTF 2.0.",
                              .checks = {on<check_gltf<FaultKind::syntax>>()}};

extern const Rule gltf_accessor{
    .id = "gltf.accessor",
    .explains_damage = true,
    .summary = "A buffer is missing or short, or a view or an accessor does not fit it or its use.",
    .why = "Some loaders read past the end without a word, and show noise.",
    .fix = "Export it again, and keep its `.bin` files with it.",
    .details =
        "Buffers come from the file or from inside the audited tree, never from a URL. Data that is packed with "
        "version 1 of meshopt is not decoded, and is a warning.",
    .checks = {on<check_gltf<FaultKind::accessor>>()}};

extern const Rule gltf_hierarchy{.id = "gltf.hierarchy",
                                 .explains_damage = true,
                                 .summary = "A node has two parents, or is its own ancestor.",
                                 .why = "A loader recurses without end, or places the node twice.",
                                 .fix = "Mend the tool that wrote the `children` lists.",
                                 .checks = {on<check_gltf<FaultKind::hierarchy>>()}};

extern const Rule gltf_key_times{.id = "gltf.key-times",
                                 .explains_damage = true,
                                 .summary = "Key times are negative, repeated or out of order.",
                                 .why = "Players search the keys by bisection, and divide by the time between two.",
                                 .fix = "Sort the keys, drop the repeats, and start at 0.",
                                 .checks = {on<check_gltf<FaultKind::key_times>>()}};

extern const Rule gltf_unit_rotation{
    .id = "gltf.unit-rotation",
    .summary = "A rotation is not of unit length.",
    .why = "An engine that does not normalise it scales and shears the joint.",
    .fix = "Normalise the quaternions before they are written.",
    .details = "The length may be 0.00769 off, which admits rotations stored as bytes.",
    .checks = {on<check_gltf<FaultKind::unit_rotation>>()}};

extern const Rule skin_bind_matrix{
    .id = "skin.bind-matrix",
    .summary = "An inverse bind matrix is missing, singular or not affine.",
    .why = "Every vertex on that joint is flattened or thrown far away.",
    .fix = "Bind the mesh again with no joint at scale 0, and write the matrices column by column.",
    .checks = {on<check_gltf<FaultKind::bind_matrix>>()}};

extern const Rule gf5_syntax{.id = "gf5.syntax",
                             .explains_damage = true,
                             .summary = "A GF5 character or motion is malformed.",
                             .why = "The course's viewer cannot load it.",
                             .fix = "Mend the field that is named.",
                             .checks = {on<check_gf5>()}};

}  // namespace animaudit::checks
